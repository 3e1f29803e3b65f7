"""The law of the game, in the standard library alone.

To check it against the rulebook, read `deal`, `legal` and `turn`, in that order. They work on
the plain data of `position`; `state` and `game` wrap them as the public classes.
"""
