"""The ledger's rows, and what they add up to. A row outlives its table and never changes."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from splendor.rules.variant import GOALS, SOLO_LEVELS, Rules
from splendor.server.players.identity import Visitor
from splendor.server.schemas import responses

Origin = Literal["shuffle", "retry", "record"]
"""Whether the player can have seen the deal before. Any that is new to them is a "shuffle"."""


class Result(Struct, frozen=True):
    table: str
    seat: int
    visitor: Visitor
    players: int
    rules: Rules
    origin: Origin
    assisted: bool
    day: str | None
    """Of a daily deal."""
    won: bool
    points: int
    turns: int

    @property
    def is_first_attempt(self) -> bool:
        return self.origin == "shuffle" and not self.assisted


def solo_results(results: Iterable[Result]) -> list[responses.SoloResults]:
    games = defaultdict(list)
    for result in results:
        games[result.rules.solo, result.rules.goal].append(result)
    return [
        _tally(level, goal, games[level, goal])
        for level in SOLO_LEVELS
        for goal in GOALS
        if (level, goal) in games
    ]


def _tally(level: str, goal: str, games: list[Result]) -> responses.SoloResults:
    firsts = [game for game in games if game.is_first_attempt]
    wins = [game.turns for game in firsts if game.won]
    return {
        "level": level,
        "goal": goal,
        "played": len(firsts),
        "won": len(wins),
        "fewest_turns": min(wins, default=None),
        "other_played": len(games) - len(firsts),
        "other_won": sum(game.won for game in games) - len(wins),
    }
