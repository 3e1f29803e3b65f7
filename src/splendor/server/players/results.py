"""A player's result in one game, and the tallies of their solo results."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import Literal

from msgspec import Struct
from typing_extensions import TypedDict

from splendor.rules.variant import GOALS, HOUSE_RULES, SOLO_LEVELS, STANDARD_TARGET, Rules
from splendor.server import schemas
from splendor.server.players.identity import Visitor
from splendor.server.schemas import Goal, SoloLevel, Takes


class SoloResults(TypedDict):
    """The caller's finished solo games at a level and goal, under the standard rules."""

    level: SoloLevel
    goal: Goal
    played: int
    """This counts only first attempts without help."""
    won: int
    fewest_turns: int | None
    other_played: int
    """This counts retries and assisted games."""
    other_won: int


class HouseResults(SoloResults):
    """The caller's finished solo games at a level and goal, under one set of house rules."""

    target: int
    takes: Takes
    rules: schemas.Rules


class Ruling(TypedDict):
    """The host has voided a game, or corrected its result."""

    places: list[int] | None
    """The place of each seat, from 1. Seats may share a place. It is null if the game is void."""
    reason: str
    time: float


Origin = Literal["shuffle", "retry", "record"]
"""Says where a deal came from. It is a "shuffle" if the player cannot have seen it before."""


class Result(Struct, frozen=True):
    table: str
    seat: int
    visitor: Visitor
    players: int
    rules: Rules
    origin: Origin
    assisted: bool
    day: str | None
    """This is the date, if the game was on a daily deal."""
    won: bool
    points: int
    turns: int
    left: str | None = None
    """Says how the player left, if they did. It is "deleted" if they deleted an unfinished game."""
    rivals: tuple[str | None, ...] = ()
    """Names the bot that each other seat was set up for, with None for a person."""
    place: int | None = None
    """The winner of a rated game has place 1. An unrated game has no places."""

    @property
    def is_finished(self) -> bool:
        return self.left != "deleted"

    @property
    def is_first_attempt(self) -> bool:
        return self.origin == "shuffle" and not self.assisted


def standard_results(results: Iterable[Result]) -> list[SoloResults]:
    return [tally for rules, tally in _by_rules(results) if not rules.house_rules]


def house_results(results: Iterable[Result]) -> list[HouseResults]:
    return [
        {**tally, "target": rules.target, "takes": rules.takes, "rules": rules.to_json()}
        for rules, tally in _by_rules(results)
        if rules.house_rules
    ]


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
        for rules in sorted(
            games, key=lambda rules: [getattr(rules, one.name) for one in HOUSE_RULES]
        )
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
