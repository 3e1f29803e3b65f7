"""The game again, packed for speed and compiled by Numba, and the search that runs on it.

`rules/` is the law; tests hold this copy equal to it. In `game/`, read `position`, `actions`,
`legal` and `turn` first; `convert` goes to and from the objects of `rules/`.
"""
