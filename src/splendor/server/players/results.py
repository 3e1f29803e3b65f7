"""The ledger's rows, and what they add up to. A row outlives its table and never changes."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import Literal

from msgspec import Struct
from typing_extensions import TypedDict

from splendor.rules.variant import GOALS, SOLO_LEVELS, STANDARD_TARGET, Rules
from splendor.server.players.identity import Visitor
from splendor.server.schemas import Goal, SoloLevel, Takes


class SoloResults(TypedDict):
    """The caller's finished solo games at a level and goal, under the standard rules."""

    level: SoloLevel
    goal: Goal
    played: int
    """First attempts without help."""
    won: int
    fewest_turns: int | None
    other_played: int
    """Retries and assisted games."""
    other_won: int


class HouseResults(SoloResults):
    """The same for one set of house rules."""

    target: int
    takes: Takes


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
    left: str | None = None
    """As of a seat, or "deleted" for a daily game that was deleted unfinished."""
    rivals: tuple[str | None, ...] = ()
    """For each other seat, the bot that it was set up for, or None for a person."""
    place: int | None = None
    """In a rated game, from 1."""

    @property
    def is_finished(self) -> bool:
        return self.left != "deleted"

    @property
    def is_first_attempt(self) -> bool:
        return self.origin == "shuffle" and not self.assisted


def standard_results(results: Iterable[Result]) -> list[SoloResults]:
    return [tally for rules, tally in _by_rules(results) if _is_standard(rules)]


def house_results(results: Iterable[Result]) -> list[HouseResults]:
    return [
        {**tally, "target": rules.target, "takes": rules.takes}
        for rules, tally in _by_rules(results)
        if not _is_standard(rules)
    ]


def _is_standard(rules: Rules) -> bool:
    return rules == Rules(rules.solo, rules.goal)


def _by_rules(results: Iterable[Result]) -> list[tuple[Rules, SoloResults]]:
    games = defaultdict(list)
    for result in (result for result in results if result.is_finished):
        rules = result.rules  # The goal `cards` has no use for a target.
        games[rules if rules.needs_points else replace(rules, target=STANDARD_TARGET)].append(
            result
        )
    return [
        (rules, _tally(level, goal, games[rules]))
        for level, goal in product(SOLO_LEVELS, GOALS)
        for rules in sorted(games, key=lambda rules: (rules.target, rules.takes))
        if (rules.solo, rules.goal) == (level, goal)
    ]


def _tally(level: str, goal: str, games: list[Result]) -> SoloResults:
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
