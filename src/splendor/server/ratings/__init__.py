"""Ratings and the club's standings."""
