"""The expansions in compiled code, with the same effect as `rules/expansions/`.

A game with any expansion has a larger position and more actions, so that the base game pays nothing
for them. These modules replace those kernels of the base game that are marked `overridable`.
"""
