"""Leagues: pairings, rounds and standings."""
