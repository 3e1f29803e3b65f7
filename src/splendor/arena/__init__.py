"""Matches between bots, and what they prove.

A `match` lists jobs, `referee.play` turns one job into an outcome, `pool` does that on several
cores, and `standings` adds the outcomes up.
"""
