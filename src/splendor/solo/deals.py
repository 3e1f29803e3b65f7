"""The dealer, which makes deals that are proven to be winnable.

A seed or a day gives the same deal on any machine and in every release. So the dealer has a
network of its own that is never retrained, and none of the numbers here may change.
"""

import datetime
import secrets
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from splendor.engine.game import convert
from splendor.engine.game.rng import new_rng
from splendor.engine.network.weights import shipped
from splendor.engine.precompile import warm_up_solver
from splendor.engine.search.beam_kernels import Workspace, evaluate_all, improve_deal, new_workspace
from splendor.messages import InvalidValue, Message
from splendor.rules.deal import Deal, SplitMix64, set_up, shuffle_deal, shuffled
from splendor.rules.moves import Move
from splendor.rules.pieces import CARDS_BY_LEVEL
from splendor.rules.variant import FACE_UP, Rules
from splendor.solo.beam import beam, replayed
from splendor.solo.daily import SHUFFLES, daily_seed

SCREEN = 40, 0.08
"""A deal counts as winnable if a beam with this width and least prior wins it."""
PAR = 200, 0.04
"""This wider beam then looks for a shorter win."""
SWAPS = 100
OFFERED = 10, 3, 2
"""How many cards of each deck may be swapped in. With all of them, the same few always would be."""
PROMISING = 0.18
"""If the network rates the arranged cards lower than this, they are not searched."""
ARRANGEMENTS = 1500


class Winnable(NamedTuple):
    deal: Deal
    line: tuple[Move, ...]
    par: int
    """The number of turns in the line. A shorter win may exist."""
    arranged: bool


def winnable_deal(rules: Rules, seed: int | None = None) -> Winnable:
    if not rules.solo:
        raise InvalidValue(Message("solo.deal_needs_solo"))
    warm_up_solver()
    # Nobody can ask again for a deal with no seed, so it may round as is quickest here.
    workspace = new_workspace(shipped("dealer"), exact=seed is not None)
    draws = SplitMix64(secrets.randbits(64) if seed is None else seed)
    for deal, actions, arranged in _candidates(workspace, rules, draws):
        start = set_up(rules, 1, deal)
        wider = beam(workspace, convert.pack(start), *PAR).actions
        lines = [replayed(start, found) for found in (actions, wider) if found]
        line, end = min(lines, key=lambda played: played[1].turn)
        if end.winners:
            return Winnable(deal, line, end.turn, arranged)
    raise InvalidValue(Message("solo.none_winnable", level=rules.solo, target=rules.target))


@lru_cache(maxsize=32)
def daily_deal(level: str, day: datetime.date) -> Winnable:
    return winnable_deal(Rules(level, "points"), daily_seed(level, day))


def _candidates(
    workspace: Workspace, rules: Rules, draws: SplitMix64
) -> Iterator[tuple[Deal, list[int], bool]]:
    """Yields deals with the actions that win them, and whether each was arranged."""
    shuffles_fail = rules.solo == "insane" and rules.needs_points and rules.target > 10
    for _ in range(0 if shuffles_fail else SHUFFLES):
        deal = shuffle_deal(1, draws.next())
        if actions := beam(workspace, _packed(rules, deal), *SCREEN).actions:
            yield deal, actions, False
    for _ in range(ARRANGEMENTS if rules.needs_points else 0):
        yield from _arrangements(workspace, rules, draws)


def _arrangements(
    workspace: Workspace, rules: Rules, draws: SplitMix64
) -> Iterator[tuple[Deal, list[int], bool]]:
    """Yields deals whose twelve face-up cards are enough for the points, whatever is drawn."""
    for_points = replace(rules, goal="points")
    table = _packed(for_points, shuffle_deal(1, draws.next()))
    table["left"] = OFFERED
    improve_deal(workspace, table, new_rng(draws.next()), SWAPS)
    table["left"] = 0
    value = np.zeros(1)
    evaluate_all(workspace, np.array([table], table.dtype), value)
    route = beam(workspace, table, *SCREEN).actions if value[0] >= PROMISING else None
    for _ in range(SHUFFLES if route else 0):
        deal = _deal_from_table(table, draws)
        actions = (
            beam(workspace, _packed(rules, deal), *SCREEN).actions if rules.needs_bonuses else route
        )
        if actions:
            yield deal, actions, True


def _deal_from_table(table: Any, draws: SplitMix64) -> Deal:
    """Returns a deal with this position's face-up cards and nobles, and shuffled decks."""
    rows = table["market"].reshape(-1, FACE_UP).tolist()
    decks = (
        (*row, *shuffled((card for card in cards if card not in row), draws.below))
        for row, cards in zip(rows, CARDS_BY_LEVEL)
    )
    return Deal(tuple(decks), tuple(noble for noble in table["nobles"].tolist() if noble))


def _packed(rules: Rules, deal: Deal) -> Any:
    return convert.pack(set_up(rules, 1, deal))
