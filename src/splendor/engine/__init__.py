"""A second implementation of the game, compiled by Numba, and the search that runs on it.

`rules/` defines the game, and tests check that this copy agrees with it. Start with `position`,
`actions`, `legal` and `turn` in `game/`. There, `convert` translates to and from `rules/`.
"""
