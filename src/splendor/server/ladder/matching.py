"""Chooses a bot's next rival, and who starts. Nothing that a bot sends affects either."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from splendor.server.ladder.results import ANCHORS, History

ANCHOR_EVERY = 5
"""At least one in this many games of a bot is against an anchor, as is its first."""

# Each of these counts against a rival as much as a difference of so many Elo does.
_EACH_MEETING, _SAME_OWNER, _ANCHOR, _CHANCE = 100, 150, 200, 100
_REMEMBERED_GAMES = 20
_TOLERANCE, _TOLERANCE_A_SECOND = 150, 500
"""A bot takes a free rival that is this much worse than the best busy one, and more as it waits."""


class Entrant(NamedTuple):
    id: str
    rating: float
    owner: str | None = None
    is_free: bool = True
    """This is false while the bot plays a ladder game."""


_ANCHORS = [Entrant(level, rating) for level, rating in ANCHORS.items()]


def rival_for(
    bot: Entrant, online: Sequence[Entrant], history: History, waited: float, rng: Random
) -> str | None:
    """Returns a rival of about the bot's strength that it has not met much lately.

    It returns None if the bot had better wait for one that is busy. Otherwise two bots that finish
    a game would often be the only free ones, and meet again.
    """
    meetings = Counter(game.rival_of(bot.id) for game in history.last(bot.id, _REMEMBERED_GAMES))
    others = [] if _needs_anchor(bot.id, history) else [one for one in online if one.id != bot.id]

    def cost(rival: Entrant) -> float:
        kind = _ANCHOR if rival.id in ANCHORS else _SAME_OWNER * (rival.owner == bot.owner)
        distance = abs(rival.rating - bot.rating) + rng.uniform(0, _CHANCE)
        return distance + kind + _EACH_MEETING * meetings[rival.id]

    ranked = sorted((cost(rival), rival) for rival in (*_ANCHORS, *others))
    acceptable = ranked[0][0] + _TOLERANCE + _TOLERANCE_A_SECOND * waited
    for each, rival in ranked:
        if each > acceptable:
            break
        if rival.id in ANCHORS or (rival.is_free and not _needs_anchor(rival.id, history)):
            return rival.id
    return None


def _needs_anchor(bot: str, history: History) -> bool:
    return not any(game.rival_of(bot) in ANCHORS for game in history.last(bot, ANCHOR_EVERY - 1))


def in_turn_order(bot: str, rival: str, history: History, rng: Random) -> tuple[str, str]:
    """Two bots take turns to start, and draw lots for their first game."""
    for game in reversed(history.latest.get(bot, ())):
        if game.rival_of(bot) == rival:
            return game.second, game.first
    return rng.choice([(bot, rival), (rival, bot)])
