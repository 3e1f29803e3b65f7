"""Plumbing that knows nothing of the game: HTTP, the database, timers and threads."""
