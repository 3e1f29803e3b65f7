"""The settings of the search. `benchmarks/search_tuning.py` tests other settings against them."""

from splendor.engine.game.layouts import BASE, EXPANDED, Layout
from splendor.engine.network.weights import Network, shipped
from splendor.engine.search.tree import SearchConfig


def default_network(players: int, layout: Layout = BASE) -> Network:
    if layout is EXPANDED:
        return shipped("expansions")
    return shipped({1: "solo", 4: "multiplayer"}.get(players, "table"))


def default_config(players: int, layout: Layout = BASE) -> SearchConfig:
    return config_for(players, default_network(players, layout))


def ladder_config(players: int, layout: Layout = BASE) -> SearchConfig:
    """Returns the settings of the levels below `master`. They stay fixed, as do the levels."""
    name = "expansions-ladder" if layout is EXPANDED else "dealer" if players == 1 else "ladder"
    return config_for(players, shipped(name))._replace(
        recency=0.0, guesses=16 if players == 1 else 8
    )


def config_for(players: int, weights: Network | None) -> SearchConfig:
    if weights is None:
        return SearchConfig()
    config = SearchConfig(weights, exploration=0.35, fpu_reduction=0.05, recency=0.75, guesses=32)
    if players > 2:  # A round is long, and fewer guesses leave each a deeper tree.
        return config._replace(recency=0.0, guesses=8)
    return config._replace(exploration=0.15, fpu_reduction=0.02) if players == 1 else config
