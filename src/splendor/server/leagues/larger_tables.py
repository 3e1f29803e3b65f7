"""Pairs a round of a Swiss league at tables of three or four."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, islice, permutations
from random import Random
from typing import NamedTuple

from splendor.server.leagues.league import League
from splendor.server.leagues.scoring import total_scores

_LARGEST_TABLE = 4
_TWELFTHS = 12
"""Every score is a whole number of twelfths."""
_REPEAT = 10**9
"""This penalty for a second meeting outweighs all the score gaps of a round."""
_OTHER_SIZE_AGAIN = _TWELFTHS**2
"""Another game at a table that is not of the league's size costs as much as a gap of one point."""
_SWAPS_PER_PLAYER, _MOST_SWAPS = 12, 300
_TABU_SWAPS = range(3, 10)


class _Seat(NamedTuple):
    number: int
    table_size: int

    @property
    def lead(self) -> int:
        """Runs from 6 for the player who starts to -6 for the last, at a table of any size."""
        return 6 - 12 * self.number // (self.table_size - 1)


def table_sizes(players: int, wanted: int) -> list[int]:
    """Seats everybody at tables of three and four. Only two or five players need one of two."""
    fewest = math.ceil(players / _LARGEST_TABLE)
    tables = max(fewest, players // wanted)
    return [players // tables + (table < players % tables) for table in range(tables)]


def swiss_tables(league: League) -> list[tuple[int, ...]]:
    """Returns the next round's tables, the leaders first. Each has its players in turn order."""
    scores = [int(score * _TWELFTHS) for score in total_scores(league)]
    field = sorted(league.active, key=lambda one: -scores[one])
    meetings, seats = Counter(league.meetings()), _seats_so_far(league)
    costs: dict[int, dict[int, int]] = {one: {one: 0} for one in field}
    for one, other in combinations(sorted(field), 2):
        gap = scores[one] - scores[other]
        costs[one][other] = costs[other][one] = _REPEAT * meetings[one, other] ** 2 + gap**2

    def size_cost(one: int, size: int) -> int:
        times = sum(seat.table_size == size for seat in seats[one])
        return _OTHER_SIZE_AGAIN * times * (size != league.table_size)

    sizes, by_score = table_sizes(len(field), league.table_size), iter(field)
    tables = [list(islice(by_score, size)) for size in sizes]
    size_costs = {one: [size_cost(one, size) for size in sizes] for one in field}
    tables = _cheapest(tables, costs, size_costs, Random(len(league.rounds)))
    tables.sort(key=lambda table: sorted(-scores[one] for one in table))
    return [_in_turn_order(sorted(table), seats) for table in tables]


def _seats_so_far(league: League) -> list[list[_Seat]]:
    seats: list[list[_Seat]] = [[] for _ in league.entrants]
    for pairing in league.pairings:
        for number, one in enumerate(pairing.seated):
            seats[one].append(_Seat(number, len(pairing.seated)))
    return seats


def _cheapest(
    tables: list[list[int]],
    costs: Mapping[int, Mapping[int, int]],
    size_costs: Mapping[int, Sequence[int]],
    rng: Random,
) -> list[list[int]]:
    """Improves the tables by tabu search, and returns the cheapest that it comes upon.

    Each step makes the best swap of two players, even if that costs more. A player may not go back
    to a table for a few steps, which keeps the search from undoing that swap.
    """
    table_of = {one: number for number, table in enumerate(tables) for one in table}
    cost_at = {
        one: [
            size_costs[one][number] + sum(costs[one][other] for other in table)
            for number, table in enumerate(tables)
        ]
        for one in table_of
    }
    barred_until = {one: [0] * len(tables) for one in table_of}
    best, best_cost, cost = table_of.copy(), 0, 0
    for step in range(min(_MOST_SWAPS, _SWAPS_PER_PLAYER * len(table_of))):
        swaps = []
        for (a, at), (b, bt) in combinations(table_of.items(), 2):
            if at != bt:
                moves = cost_at[a][bt] - cost_at[a][at] + cost_at[b][at] - cost_at[b][bt]
                change = moves - 2 * costs[a][b]
                is_free = barred_until[a][bt] <= step and barred_until[b][at] <= step
                if is_free or cost + change < best_cost:
                    swaps.append((change, a, b))
        if not swaps:
            continue
        change, a, b = min(swaps)
        at, bt = table_of[a], table_of[b]
        for one, row in cost_at.items():
            row[at] += costs[one][b] - costs[one][a]
            row[bt] += costs[one][a] - costs[one][b]
        table_of[a], table_of[b], cost = bt, at, cost + change
        barred_until[a][at] = step + rng.choice(_TABU_SWAPS)
        barred_until[b][bt] = step + rng.choice(_TABU_SWAPS)
        if cost < best_cost:
            best, best_cost = table_of.copy(), cost
    return [[one for one in best if best[one] == number] for number in range(len(tables))]


def _in_turn_order(table: list[int], seats: Sequence[Sequence[_Seat]]) -> tuple[int, ...]:
    """Avoids a seat three times running, then a seat had before, then a lead in early seats."""

    def unfairness(order: tuple[int, ...]) -> tuple[int, int, int]:
        third_times = repeats = leads = 0
        for number, one in enumerate(order):
            earlier = [seat.number for seat in seats[one]]
            third_times += earlier[-2:] == [number, number]
            repeats += earlier.count(number)
            leads += sum(seat.lead for seat in [*seats[one], _Seat(number, len(order))]) ** 2
        return third_times, repeats, leads

    return min(permutations(table), key=unfairness)
