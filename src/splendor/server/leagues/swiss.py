"""Pairs a round of a Swiss league at tables of two."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import combinations, islice, product
from typing import NamedTuple

from splendor.server.leagues.league import League
from splendor.server.leagues.scoring import total_scores

BYE = -1
"""Stands for the rival of a player who sits out."""

_FIRST, _SECOND = 1, -1
# Penalties for pairing two players. Each outweighs all the smaller penalties of a whole round.
_REPEAT, _THIRD_TIME, _THIRD_TIME_PLAYED = 10**12, 10**10, 10**8
_NEWCOMERS_BYE, _SCORE_GAP, _SAME_SEAT_DUE = 10**7, 100, 1
# These limits keep pairing quick in a league in which nearly everybody meets.
_MOST_ROUNDS_AHEAD, _MOST_STEPS, _MOST_MATCHINGS, _MOST_TRIED = 6, 5_000, 1_000, 30


Pairs = list[tuple[int, int]]


def _seat_after(seats: tuple[int, ...]) -> int:
    """Returns the seat that must follow two games in the other one, or else 0."""
    return -seats[-1] if seats[-2:] in ((_FIRST, _FIRST), (_SECOND, _SECOND)) else 0


class _Player(NamedTuple):
    unmet: frozenset[int]
    seats: tuple[int, ...]
    """Holds the player's seat in each game so far. A bye has none, and ends no run of one seat."""
    owed_seat: int = 0
    """The seat (`_FIRST` or `_SECOND`) that the player needs next to avoid the same seat three
    times running, or 0 if either will do. Unlike `forced_seat`, it ignores unplayed games."""

    @property
    def forced_seat(self) -> int:
        return _seat_after(self.seats)

    @property
    def claim_to_start(self) -> tuple[int, ...]:
        """Of two players, the one with the greater claim should start."""
        return self.forced_seat, self.owed_seat, -sum(self.seats), -sum(self.seats[-1:])

    @property
    def due_seat(self) -> int:
        claim = next(filter(None, self.claim_to_start), 0)
        return (claim > 0) - (claim < 0)


_Field = Mapping[int, _Player]


def swiss_pairs(league: League) -> Pairs:
    """Returns the next round's pairs, the leaders first. The first of a pair starts."""
    field, scores = _field(league), total_scores(league)
    half_points = {one: int(2 * scores[one]) for one in league.active} | {BYE: -2}
    meetings = {one: _rivals(league, one) for one in league.active}
    costs = {}
    for one, other in combinations(field, 2):  # `BYE` is last, so it is never `one`.
        a, b = field[one], field[other]
        costs[one, other] = costs[other, one] = (
            _REPEAT * meetings[one].count(other)
            + _THIRD_TIME * (a.forced_seat * b.forced_seat > 0)
            + _THIRD_TIME_PLAYED * (a.owed_seat * b.owed_seat > 0)
            + _NEWCOMERS_BYE * (other == BYE and not meetings[one])
            + _SCORE_GAP * (half_points[one] - half_points[other]) ** 2
            + _SAME_SEAT_DUE * (a.due_seat * b.due_seat > 0)
        )
    pairs = _best_round(field, costs, league.round_count - len(league.rounds))
    return sorted(pairs, key=lambda pair: (-max(half_points[one] for one in pair), pair))


def _rivals(league: League, entrant: int) -> list[int]:
    games = (pairing.players for pairing in league.pairings_of(entrant))
    return [next((one for one in players if one != entrant), BYE) for players in games]


def _field(league: League) -> _Field:
    everyone = frozenset(league.active + [BYE] * (len(league.active) % 2))
    field = {}
    for one in league.active:
        games = [pairing for pairing in league.pairings_of(one) if not pairing.is_bye]
        seats = tuple(_FIRST if game.players[0] == one else _SECOND for game in games)
        played = tuple(seat for seat, game in zip(seats, games) if game.is_played)
        field[one] = _Player(everyone - {one, *_rivals(league, one)}, seats, _seat_after(played))
    if BYE in everyone:
        field[BYE] = _Player(frozenset(one for one in field if BYE in field[one].unmet), ())
    return field


def _best_round(field: _Field, costs: Mapping[tuple[int, int], int], rounds_left: int) -> Pairs:
    """Returns the cheapest round that leaves the later rounds possible without a repeat.

    After withdrawals or late entries that may not exist. The same seat is then allowed three times
    running, and if that is not enough, a second meeting is put off for as long as it can be.
    """
    import networkx

    graph = networkx.Graph((*pair, {"weight": cost}) for pair, cost in costs.items())
    cheapest = sorted(networkx.min_weight_matching(graph))
    for rounds in range(min(rounds_left, _MOST_ROUNDS_AHEAD), 0, -1):
        for minds_seats in (True, False):
            search = _Search(field, rounds, minds_seats)
            if seated := search.first_round([cheapest]):
                return seated
            if fallback := search.first_round(search.matchings(field)):
                others = sorted(search.some_matchings(), key=lambda m: sum(costs[p] for p in m))
                tries = (search.first_round([matching]) for matching in others[:_MOST_TRIED])
                return next(filter(None, tries), fallback)
    return [_by_claim(field, pair) for pair in cheapest]


def _by_claim(field: _Field, pair: tuple[int, int]) -> tuple[int, int]:
    first, second = sorted(sorted(pair), key=lambda one: field[one].claim_to_start, reverse=True)
    return first, second


class _OutOfSteps(Exception):
    pass


class _Search:
    """A depth-first search for a schedule of some rounds with no second meeting or second bye,
    and, if it minds seats, with no seat three times running. Results do not matter to it."""

    def __init__(self, field: _Field, rounds: int, minds_seats: bool) -> None:
        self._field, self._rounds, self._minds_seats = field, rounds, minds_seats
        self._steps = 0

    def first_round(self, matchings: Iterable[Pairs]) -> Pairs | None:
        """Returns the first of these matchings that starts a schedule, with its seats."""
        self._steps = 0
        with suppress(_OutOfSteps):
            return self._schedule(self._field, self._rounds, matchings)
        return None

    def some_matchings(self) -> list[Pairs]:
        """Returns the matchings that the first round allows, or many of them."""
        self._steps = 0
        found: list[Pairs] = []
        with suppress(_OutOfSteps):
            found.extend(islice(self.matchings(self._field), _MOST_MATCHINGS))
        return found

    def matchings(self, field: _Field) -> Iterator[Pairs]:
        rivals = {
            one: {other for other in player.unmet if self._may_meet(field, one, other)}
            for one, player in field.items()
        }

        def among(free: set[int]) -> Iterator[Pairs]:
            if not free:
                yield []
                return
            self._step()
            one = min(free, key=lambda one: len(rivals[one] & free))  # Dead ends show early.
            for other in sorted(rivals[one] & free):
                yield from ([(one, other), *rest] for rest in among(free - {one, other}))

        return among(set(field))

    def _schedule(self, field: _Field, rounds: int, matchings: Iterable[Pairs]) -> Pairs | None:
        for matching in matchings:
            for seated in product(*(self._seatings(field, pair) for pair in matching)):
                self._step()
                after = _after(field, seated)
                if rounds == 1 or self._schedule(after, rounds - 1, self.matchings(after)):
                    return list(seated)
        return None

    def _may_meet(self, field: _Field, one: int, other: int) -> bool:
        clash = self._minds_seats and field[one].forced_seat * field[other].forced_seat > 0
        return other in field[one].unmet and not clash

    def _seatings(self, field: _Field, pair: tuple[int, int]) -> Pairs:
        """Returns the ways to seat a pair, the fairer one first."""
        if not self._may_meet(field, *pair):
            return []
        fair = _by_claim(field, pair)
        is_free = BYE not in pair and not any(field[one].forced_seat for one in pair)
        return [fair, fair[::-1]] if is_free and self._minds_seats else [fair]

    def _step(self) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise _OutOfSteps


def _after(field: _Field, pairs: Iterable[tuple[int, int]]) -> _Field:
    after = {}
    for pair in pairs:
        for one, rival, seat in zip(pair, pair[::-1], (_FIRST, _SECOND)):
            unmet, seats, _ = field[one]
            after[one] = _Player(unmet - {rival}, seats if BYE in pair else (*seats, seat))
    return after
