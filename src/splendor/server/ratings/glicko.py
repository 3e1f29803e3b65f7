"""Ratings on Elo's scale, by Glickman's Glicko system with one game as each rating period.

A game of three or four counts as a game against each rival. Three rules are added to Glicko:

- A player who leaves a game gains nothing from it.
- Anybody can open new browsers and beat them, so an *easy* result, a win or a tie against a
  rival who has never won, neither establishes a rating nor makes it high.
- In a series between the same players, steps shrink faster. Each game moves all of their ratings,
  and with Glicko's steps the last few games would outweigh all the earlier ones.
"""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from splendor.server.players.identity import Visitor

START, START_DEVIATION = 1500.0, 250.0
"""A newcomer is taken for any member of a club, whose strengths are spread at most this widely."""
DRIFT = 4.0
"""The standard deviation of the change in a player's strength from one game to the next."""
EASY_CEILING = 1600.0
"""Easy results cannot lift a rating above this."""
ESTABLISHED_DEVIATION = 57.0
"""A rating is provisional until its deviation has fallen to this."""
MANY_GAMES, DEVIATION_AFTER_MANY_GAMES = 60, 120.0
"""A wider deviation is enough after this many games. The strongest and the weakest of a club
learn little from each game, and would otherwise stay provisional for hundreds."""

_LOG_ODDS = math.log(10) / 400
"""What one point adds to the logarithm of the odds of winning: 400 points are ten to one."""


class Standing(NamedTuple):
    rating: float = START
    deviation: float = START_DEVIATION
    """The standard deviation of the rating's error. Easy results do not lower it."""
    games: int = 0
    wins: int = 0
    step_deviation: float = START_DEVIATION
    """The deviation that sets how far a game moves the rating. Every result lowers it."""
    series: int = 0
    """How many of the latest games in a row were between the same players."""
    series_players: str = ""

    @property
    def is_provisional(self) -> bool:
        has_many = self.games >= MANY_GAMES
        return self.deviation > (DEVIATION_AFTER_MANY_GAMES if has_many else ESTABLISHED_DEVIATION)

    @property
    def rank_key(self) -> tuple[bool, float]:
        """Sorts established ratings first, and provisional ones by the least they might be."""
        return self.is_provisional, 3 * self.deviation * self.is_provisional - self.rating


class Finish(NamedTuple):
    visitor: Visitor
    place: int
    won: bool
    left: bool = False
    """Whether the player resigned, ran out of time or deleted the game before its end."""


class _Evidence(NamedTuple):
    """What a result against one rival says about a rating."""

    surprise: float
    """The slope of the result's log likelihood: positive if it was better than expected."""
    information: float
    is_easy: bool


def after_game(
    before: Mapping[Visitor, Standing], finishes: Iterable[Finish]
) -> dict[Visitor, Standing]:
    """Returns the new standings of a game's players.

    If two of them have since become one player, that player has the worse of their places.
    """
    last = {finish.visitor: finish for finish in sorted(finishes, key=lambda one: one.place)}
    if len(last) < 2:
        return {}
    old, players = {one: before.get(one, Standing()) for one in last}, " ".join(sorted(last))
    series = 1 + min(was.series * (was.series_players == players) for was in old.values())
    share_in_series = series / (1 + max(was.games for was in old.values()))
    # Among n players who meet only each other, a game tells n / (n - 1) times as much about
    # their gaps as it does about one rating alone.
    series_factor = 1 + share_in_series / (len(last) - 1)
    # One finish decides all of a player's results, so they are not independent. This weight
    # gives their sum the variance that a place among equal players has.
    weight = 3 / (len(last) + 1)
    after = {}
    for visitor, own in last.items():
        was = old[visitor]
        evidence = [
            _evidence(was, old[rival.visitor], _score(own, rival), weight)
            for rival in last.values()
            if rival is not own and (not own.left or own.place > rival.place)
        ]
        after[visitor] = _updated(was, evidence, series_factor)._replace(
            games=was.games + 1, wins=was.wins + own.won, series=series, series_players=players
        )
    return after


def _score(own: Finish, rival: Finish) -> float:
    return 0.5 if own.place == rival.place else float(own.place < rival.place)


def _evidence(player: Standing, rival: Standing, score: float, weight: float) -> _Evidence:
    slope = _LOG_ODDS / math.sqrt(1 + 3 * (_LOG_ODDS * rival.step_deviation / math.pi) ** 2)
    expected = 1 / (1 + math.exp(slope * (rival.rating - player.rating)))
    return _Evidence(
        surprise=weight * slope * (score - expected),
        information=weight * slope**2 * expected * (1 - expected),
        is_easy=score > 0 and not rival.wins,
    )


def _updated(player: Standing, evidence: list[_Evidence], series_factor: float) -> Standing:
    earned = [one for one in evidence if not one.is_easy]
    step_deviation = _narrowed(player.step_deviation, evidence, series_factor)

    def moved_by(results: list[_Evidence]) -> float:
        return player.rating + step_deviation**2 * sum(one.surprise for one in results)

    return player._replace(
        rating=min(moved_by(evidence), max(moved_by(earned), EASY_CEILING)),
        deviation=_narrowed(player.deviation, earned),
        step_deviation=step_deviation,
    )


def _narrowed(deviation: float, evidence: list[_Evidence], factor: float = 1) -> float:
    if not evidence:
        return deviation
    information = factor * sum(one.information for one in evidence)
    return 1 / math.sqrt(1 / (deviation**2 + DRIFT**2) + information)
