"""Leagues of two-player games: who meets whom, and how they stand. No I/O and no sentences."""
