"""Plays matches and tournaments between bots, and estimates their strengths.

`schedule` lists the games as jobs, `referee` plays one job, `pool` or `cluster` runs many jobs at
once, `results` adds up the outcomes, and `folder` saves them. `tournament` has what only
tournaments need.
"""
