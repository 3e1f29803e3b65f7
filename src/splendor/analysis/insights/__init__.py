"""Finds what one player's games have in common.

`summary` reduces each reviewed game to a few sums, `report` compares those across games, and
`estimates` says how sure each figure is. Only `own_moves` needs the engine.
"""
