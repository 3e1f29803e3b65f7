"""The settings of the search. `benchmarks/search_tuning.py` tests others for the table."""

from typing import Any

from splendor.engine.network.weights import shipped
from splendor.engine.search.tree import Style


def playing_style(players: int) -> Style:
    return style_for(players, shipped("solo" if players == 1 else "table"))


def style_for(players: int, weights: Any) -> Style:
    if weights is None:
        return Style()
    if players == 1:
        return Style(weights, exploration=0.15, wariness=0.02, guesses=16)
    return Style(weights, exploration=0.35, wariness=0.05, guesses=8)
