"""Hints, lessons, puzzles, exercises and progress."""
