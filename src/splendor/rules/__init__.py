"""The rules of the game, written to be read. The engine has a second, faster copy.

To check them against the rule book, read `deal`, `moves` and `turn`, in that order. Those work on
the plain data of `position`, and `state` and `game` wrap them as the public classes.
"""
