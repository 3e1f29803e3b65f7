"""Compares a player's reviewed moves with those of the club. It gives figures, and no verdict."""

import math
from collections.abc import Callable, Iterable, Sequence
from statistics import median, quantiles

from msgspec import Struct
from typing_extensions import TypedDict

from splendor.analysis.reviews.decision import GradedStep
from splendor.analysis.reviews.report import accuracy
from splendor.analysis.student_t import t_quantile
from splendor.rules.game import Game
from splendor.rules.handovers import player_of

LEAST_GAMES, LEAST_MOVES, LEAST_PLAYERS = 5, 80, 5
"""A player has figures from this many games and moves on, and the club from this many players."""
MOST_MOVES = 600
"""The figures come from as many of a player's latest games as it takes to count this many moves.

A limit on games would let a player push their real games out with very short ones.
"""
_LEAST_TIMED_MOVES = 40
_DECIDED = 0.1
"""A game is decided for a mover whose chance is this close to 1, or with two players to 0."""
_LONGEST_LIVE_MOVE = 600
"""A game with a longer move than this was not played in one sitting, so its times say nothing."""
_Z = 1.96


class Played(Struct, array_like=True):
    """Sums up the moves that count of one player in one game."""

    moves: int
    agreed: int
    accuracy: float
    seconds: list[float]


class Range(TypedDict):
    low: float
    high: float


class Measure(TypedDict):
    value: float
    interval: Range
    """For accuracy and agreement, the 95% interval. For time, the middle half of the moves."""
    usual: Range | None
    """The range of the middle 80% of the other players. It is null if there are too few."""


class Measures(TypedDict):
    accuracy: Measure
    """It runs from 0 to 100, as in a review."""
    agreement: Measure
    """The percentage of the moves at which the review found no better one."""
    seconds: Measure | None
    """The median time of a move, in games played in one sitting. It is null if there are few."""


class Comparison(TypedDict):
    games: int
    moves: int
    """The moves that count: those with a choice, in a game that was still open."""
    measures: Measures | None
    """It is null until there are `least_games` games and `least_moves` moves."""
    others: int
    """How many other players have enough games to make up the usual range."""
    least_games: int
    least_moves: int
    least_others: int


def played_by(seat: int, game: Game, review: Sequence[GradedStep]) -> Played | None:
    """Returns None if no move counts. Those of a bot that took over the seat never do."""
    own = [
        at
        for at, step in enumerate(review)
        if step["seat"] == seat and not player_of(game, seat, at)[1]
    ]
    counted = {at: review[at] for at in own if _counts(review[at])}
    if not counted:
        return None
    # The first round includes the wait for a player who has yet to come to the table.
    timed = [at for at in own if at in game.move_times and game.turn_at(at) >= len(game.names)]
    is_live = all(game.move_times[at] <= _LONGEST_LIVE_MOVE for at in timed)
    return Played(
        moves=len(counted),
        agreed=sum(step["mark"] == "best" for step in counted.values()),
        accuracy=accuracy([*counted.values()]) or 0,
        seconds=[game.move_times[at] for at in timed if is_live and at in counted],
    )


def _counts(step: GradedStep) -> bool:
    least = 2 * _DECIDED / len(step["chances"])
    return step["mark"] != "forced" and least <= step["win"] <= 1 - _DECIDED


def compare(games: Sequence[Played], others: Iterable[Sequence[Played]]) -> Comparison:
    """Compares a player's games with those of each of the other players."""
    club = [theirs for theirs in others if _is_enough(theirs)]
    return {
        "games": len(games),
        "moves": sum(game.moves for game in games),
        "measures": _measures(games, club) if _is_enough(games) else None,
        "others": len(club),
        "least_games": LEAST_GAMES,
        "least_moves": LEAST_MOVES,
        "least_others": LEAST_PLAYERS,
    }


def agreement_in(game: Played) -> float:
    return 100 * game.agreed / game.moves


def _is_enough(games: Sequence[Played]) -> bool:
    return len(games) >= LEAST_GAMES and sum(game.moves for game in games) >= LEAST_MOVES


def _measures(games: Sequence[Played], club: Sequence[Sequence[Played]]) -> Measures:
    def measure(figure: Callable[[Played], float], at_least: Sequence[float] = ()) -> Measure:
        mean, margin = _mean(games, figure), _margin(games, figure)
        ends = [max(0, mean - margin), min(100, mean + margin), *at_least]
        usual = _usual([_mean(theirs, figure) for theirs in club])
        return {"value": round(mean, 1), "interval": _range(min(ends), max(ends)), "usual": usual}

    # A few games can be alike by chance, so the interval is never narrower than single moves allow.
    by_moves = _wilson(sum(game.agreed for game in games), sum(game.moves for game in games))
    return {
        "accuracy": measure(lambda game: game.accuracy),
        "agreement": measure(agreement_in, by_moves),
        "seconds": _pace(games, club),
    }


def _mean(games: Sequence[Played], figure: Callable[[Played], float]) -> float:
    return sum(game.moves * figure(game) for game in games) / sum(game.moves for game in games)


def _margin(games: Sequence[Played], figure: Callable[[Played], float]) -> float:
    """Takes whole games as the samples, because the moves of one game are not independent."""
    mean, count, moves = _mean(games, figure), len(games), sum(game.moves for game in games)
    squares = sum((game.moves * (figure(game) - mean)) ** 2 for game in games)
    return t_quantile(count - 1, 0.975) * math.sqrt(squares * count / (count - 1)) / moves


def _wilson(hits: int, tries: int) -> tuple[float, float]:
    """Returns Wilson's 95% interval for a share, in percent."""
    middle = (hits + _Z**2 / 2) / (tries + _Z**2)
    margin = _Z * math.sqrt(hits * (tries - hits) / tries + _Z**2 / 4) / (tries + _Z**2)
    return 100 * (middle - margin), 100 * (middle + margin)


def _pace(games: Sequence[Played], club: Sequence[Sequence[Played]]) -> Measure | None:
    own, *others = ([one for game in each for one in game.seconds] for each in (games, *club))
    if len(own) < _LEAST_TIMED_MOVES:
        return None
    low, middle, high = quantiles(own, n=4)
    usual = _usual([median(theirs) for theirs in others if len(theirs) >= _LEAST_TIMED_MOVES])
    return {"value": round(middle, 1), "interval": _range(low, high), "usual": usual}


def _usual(figures: Sequence[float]) -> Range | None:
    if len(figures) < LEAST_PLAYERS:
        return None
    low, *_, high = quantiles(figures, n=10, method="inclusive")
    return _range(low, high)


def _range(low: float, high: float) -> Range:
    return {"low": round(low, 1), "high": round(high, 1)}
