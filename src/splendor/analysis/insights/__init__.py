"""Finds what one player's games have in common.

`summary` boils each reviewed game down to a few sums, `report` compares those across games, and
`estimates` says how sure each figure is. Only `own_moves` needs the engine.
"""
