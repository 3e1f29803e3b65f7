"""Plays and reviews games in the terminal."""
