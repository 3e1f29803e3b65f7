"""Rates the bots by their latest games, with the anchors' ratings held fixed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from splendor.server.ladder.results import ANCHORS, PRIOR_DEVIATION, Result

_Z_95 = 1.96


class Rating(NamedTuple):
    """A rating in Elo, with its 95% interval."""

    rating: float
    low: float
    high: float


UNRATED = Rating(0, -_Z_95 * PRIOR_DEVIATION, _Z_95 * PRIOR_DEVIATION)
FIXED = {level: Rating(elo, elo, elo) for level, elo in ANCHORS.items()}


def ratings_of(
    latest: Mapping[str, Sequence[Result]], owners: Mapping[str, str]
) -> dict[str, Rating]:
    """Returns the rating of each bot in `owners`, from the `latest` results of each.

    An owner could let one bot lose to another on purpose. So no rating exceeds the top of the
    interval that the bot has without the games between bots of one owner.
    """
    rated = {bot: {result.id for result in latest.get(bot, ())} for bot in owners}
    unique = {result.id: result for bot in owners for result in latest.get(bot, ())}
    games = sorted(unique.values(), key=lambda game: game.ended)
    ratings = _fit(games, rated)
    apart = [game for game in games if not _have_one_owner(game.first, game.second, owners)]
    if len(apart) < len(games):
        for bot, without in _fit(apart, rated).items():
            excess = max(0, ratings[bot].rating - without.high)
            ratings[bot] = Rating(*(value - excess for value in ratings[bot]))
    return ratings


def _have_one_owner(first: str, second: str, owners: Mapping[str, str]) -> bool:
    """A deleted bot has no known owner, so it may have had the same one as any other."""
    if first in ANCHORS or second in ANCHORS:
        return False
    return first not in owners or second not in owners or owners[first] == owners[second]


def _fit(games: Sequence[Result], rated: Mapping[str, set[str]]) -> dict[str, Rating]:
    from splendor.server.ladder.periods import fit  # It loads NumPy.

    return {
        bot: Rating(elo, elo - _Z_95 * error, elo + _Z_95 * error)
        for bot, (elo, error) in fit(games, rated).items()
    }
