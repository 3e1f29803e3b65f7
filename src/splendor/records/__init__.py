"""Reads and writes records: games as text files that a person can read and type."""
