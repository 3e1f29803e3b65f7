"""Exporting all of a player's data as one file, and importing it on another device or server."""
