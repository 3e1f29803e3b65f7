"""The expansions in compiled code, with the same effect as `rules/expansions/`.

A game with any expansion has a larger position and more actions, so that the base game pays nothing
for them. The search and the network serve both: these modules replace the kernels that are marked
`overridable`, and `engine/layouts.py` imports them all.
"""
