"""Insights: what a player's reviewed games have in common, and exercises made from that."""
