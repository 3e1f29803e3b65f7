"""The settings of the search. `benchmarks/search_tuning.py` tests other settings against them."""

from splendor.engine.game.layouts import BASE, EXPANDED, Layout
from splendor.engine.network.weights import Network, shipped
from splendor.engine.search.tree import SearchConfig

_SETTINGS = {
    1: SearchConfig(exploration=0.15, fpu_reduction=0.02, recency=0.75, guesses=32),
    2: SearchConfig(exploration=0.35, fpu_reduction=0.03, recency=0.75, guesses=16),
    3: SearchConfig(exploration=0.35, early_exploration=0.5, fpu_reduction=0.035, guesses=8),
    4: SearchConfig(exploration=0.35, early_exploration=0.35, fpu_reduction=0.03, guesses=8),
}
"""A longer round needs a deeper tree, which less early exploration and fewer guesses give."""
_SOLO_LADDER = SearchConfig(exploration=0.15, fpu_reduction=0.02, recency=0.0, guesses=16)
_TABLE_LADDER = SearchConfig(exploration=0.35, fpu_reduction=0.05, recency=0.0, guesses=8)


def default_network(players: int, layout: Layout = BASE) -> Network:
    if layout is EXPANDED:
        return shipped("expansions")
    return shipped({1: "solo", 2: "table"}.get(players, "multiplayer"))


def default_config(players: int, layout: Layout = BASE) -> SearchConfig:
    return config_for(players, default_network(players, layout))


def ladder_config(players: int, layout: Layout = BASE) -> SearchConfig:
    """Returns the settings of the levels below `master`. They stay fixed, as do the levels."""
    name = "expansions-ladder" if layout is EXPANDED else "dealer" if players == 1 else "ladder"
    return (_SOLO_LADDER if players == 1 else _TABLE_LADDER)._replace(weights=shipped(name))


def config_for(players: int, weights: Network | None) -> SearchConfig:
    return SearchConfig() if weights is None else _SETTINGS[players]._replace(weights=weights)
