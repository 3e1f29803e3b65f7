"""Seats the bots of a tournament at tables, deal by deal.

A table plays its deal once for each seat, and its bots move up one seat between the games. So each
bot has every seat equally often. After n deals, each pair of bots has shared at least n tables.

Tables that have played are kept, and new ones are added only for pairs that are still short of
that number. The same rule therefore starts a tournament, resumes it, takes a late entry and
replaces the tables of a bot that has left.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, permutations

import numpy as np
from numpy.typing import NDArray

from splendor.arena.tournament.settings import Seating

Table = tuple[int, ...]
"""A table lists its bots in their order around it, starting with the lowest number."""

_FIRST = 1e6
"""In the choice of a bot, this weight puts the pairs that are short before all else."""


def opponents(bots: int, gauntlet: bool) -> NDArray[np.bool_]:
    """Returns a matrix that says which pairs must meet. In a gauntlet, those are the first's."""
    must_meet = ~np.eye(bots, dtype=bool)
    if gauntlet:
        must_meet[1:, 1:] = False
    return must_meet


def games_by_deal(
    bots: Sequence[int], players: int, gauntlet: bool, played: Iterable[Seating]
) -> Iterator[list[Seating]]:
    """Yields all the games of each deal, without end. Those that were played are among them."""
    places = {bot: place for place, bot in enumerate(bots)}
    kept = defaultdict[int, dict[Table, None]](dict)
    for deal, seats in played:
        if all(bot in places for bot in seats):
            table = min(_rotations(tuple(places[bot] for bot in seats)))
            if table[0] == 0 or not gauntlet:
                kept[deal][table] = None
    must_meet = opponents(len(bots), gauntlet)
    pairs = [tuple(pair) for pair in np.argwhere(np.triu(must_meet)).tolist()]
    met = np.zeros(must_meet.shape, int)
    for deal in count():
        tables = pairs if players == 2 else _tables(deal, list(kept[deal]), met, must_meet, players)
        yield [
            Seating(deal, tuple(bots[place] for place in order))
            for table in tables
            for order in _rotations(table)
        ]


def _rotations(table: Table) -> list[Table]:
    return [table[shift:] + table[:shift] for shift in range(len(table))]


def _tables(
    deal: int, tables: list[Table], met: NDArray[np.int_], must_meet: NDArray[np.bool_], size: int
) -> list[Table]:
    """Adds tables until no pair is short of meetings, and counts the deal's meetings in `met`."""
    for table in tables:
        met[np.ix_(table, table)] += 1
    while (short := must_meet & (met <= deal)).any():
        # Chance depends only on the table's place, so a resumed run chooses the same tables.
        rng = np.random.default_rng((deal, len(tables)))
        first, *others = sorted(_neediest(short, met, size, rng))
        # The order around the table matters too, so it changes from table to table.
        orders = list(permutations(others))
        tables.append(table := (first, *orders[(deal + len(tables)) % len(orders)]))
        met[np.ix_(table, table)] += 1
    return tables


def _neediest(
    short: NDArray[np.bool_], met: NDArray[np.int_], size: int, rng: np.random.Generator
) -> list[int]:
    """Chooses bots for one table: as many short pairs as it can, and else pairs that met least.

    It starts with the bot that is short of the most opponents, tries each of those as the second,
    and fills the other seats greedily.
    """
    bots = len(met)
    need = short.sum(1) + rng.random(bots)
    first = int(need.argmax())
    gains = _FIRST * short - met + need / (bots * size**2)
    np.fill_diagonal(gains, -np.inf)
    seconds = np.flatnonzero(short[first])
    chosen, totals, offers = [seconds], gains[first, seconds], gains[first] + gains[seconds]
    for _ in range(size - 2):
        chosen.append(offers.argmax(1))
        totals, offers = totals + offers.max(1), offers + gains[chosen[-1]]
    return [first, *(int(seat[totals.argmax()]) for seat in chosen)]
