"""Plays tournaments, which bots may enter late, and which go on without a bot that is broken.

`settings` holds what is saved, `entries` matches a command's bots with the saved ones, `seating`
lists the games, `benching` decides when a bot is taken out, and `ratings` fits the ratings.
`standings` puts these together, and `folder` saves them.
"""
