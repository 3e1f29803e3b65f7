"""Showing a game to people: the board as text or as a picture, and the log in words."""
