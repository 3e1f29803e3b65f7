"""Positions as text, for the terminal and the environments."""
