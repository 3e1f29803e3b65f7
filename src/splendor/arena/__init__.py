"""Matches between bots, and what they prove.

A `match` or a `tournament` lists jobs, `referee.play` turns one job into an outcome, `pool` does
that on several cores, and `standings` or `ratings` adds the outcomes up.
"""
