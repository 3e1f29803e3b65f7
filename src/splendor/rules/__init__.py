"""The law of the game, in the standard library alone.

To check it against the rulebook, read `deal`, `legal` and `turn`, in that order.
"""
