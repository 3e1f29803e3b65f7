"""The server behind the page, with one folder for each feature.

`app.py` gathers the features' routes, and `services.py` builds the objects that those routes use.
`infra/` holds the plumbing that knows nothing of the game.
"""
