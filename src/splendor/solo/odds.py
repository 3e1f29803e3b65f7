"""Reads how often solo is won from `odds.csv`, which `benchmarks/solo_odds.py` writes."""

import csv
from importlib.resources import files
from typing import NamedTuple


class Odds(NamedTuple):
    solver: float
    """The share of deals in which the solver, seeing the decks, finds a win."""
    bot: float
    """The share that `master` wins without seeing them."""
    deals: int


ODDS: dict[tuple[str, str], dict[str, Odds]] = {}
"""The odds by level and goal, and then by the kind of deal: `shuffle` or `winnable`."""

for _row in csv.DictReader((files("splendor.solo") / "odds.csv").read_text("utf-8").splitlines()):
    _deals = int(_row["deals"])
    _odds = Odds(int(_row["solver"]) / _deals, int(_row["bot"]) / _deals, _deals)
    ODDS.setdefault((_row["level"], _row["goal"]), {})[_row["kind"]] = _odds
