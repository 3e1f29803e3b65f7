"""Adds up a review for each player: accuracy, faults, luck and key moments."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from typing_extensions import TypedDict

from splendor.analysis.explanations.voice import Reader
from splendor.analysis.reviews.decision import GradedStep, costliest, oversights, worded
from splendor.analysis.reviews.story import story_of
from splendor.rules.game import Game
from splendor.rules.handovers import LEAVING, bot_named, player_of

MOMENTS = 3
_HALF_MARKS_AT = 0.07
"""A move that gives up this much of the chance to win has an accuracy of 50."""


class SeatReport(TypedDict):
    """Sums up one player's own moves. A step is an index into the review's decisions."""

    seat: int
    name: str
    bot: str | None
    steps: list[int]
    """The steps that this player made."""
    accuracy: float | None
    """This runs from 0 to 100. It is None if the player never had a choice."""
    inaccuracies: int
    mistakes: int
    blunders: int
    oversights: list[int]
    """The costliest step of each oversight, in order of play."""
    given_up: float
    luck: float
    """The sum of this seat's luck while the player sat there."""
    moments: list[int]
    """This player's three costliest steps, in order of play."""
    slipped: int | None
    """For a player who lost, this is the step at which their game slipped."""
    story: str | None
    """This tells what happened at that step. `code` and `params` say it as data."""
    code: str | None
    params: dict[str, Any] | None


class _Player(NamedTuple):
    seat: int
    name: str
    is_bot: bool


def seat_reports(
    decisions: Sequence[GradedStep], game: Game, reader: Reader | None = None
) -> list[SeatReport]:
    """Reports on whoever played each seat last. While the game goes on, nobody has lost it."""
    players = [_player(game, seat, game.step_count) for seat in range(len(game.names))]
    lost = {player: game.over and player.seat not in game.winners for player in players}
    return [_report(decisions, game, player, lost[player], reader) for player in players]


def earlier_reports(
    decisions: Sequence[GradedStep], game: Game, reader: Reader | None = None
) -> list[SeatReport]:
    """Reports on those who had a seat before its last player. Whoever left a seat has lost."""
    lost = {
        _Player(handover.seat, handover.name, handover.was_bot): handover.cause in LEAVING
        for handover in game.handovers
    }
    return [
        _report(decisions, game, player, has_lost, reader)
        for player, has_lost in lost.items()
        if player != _player(game, player.seat, game.step_count)
    ]


def key_moments(decisions: Sequence[GradedStep], among: Sequence[int] | None = None) -> list[int]:
    """Returns the steps that gave up most, among the given steps or all, in order of play.

    An oversight that was repeated counts once.
    """
    among = range(len(decisions)) if among is None else among
    groups = oversights(decisions, among)
    repeats = {step for group in groups for step in group if step != costliest(decisions, group)}
    steps = [step for step in among if decisions[step]["loss"] > 0 and step not in repeats]
    return sorted(sorted(steps, key=lambda step: -decisions[step]["loss"])[:MOMENTS])


def accuracy(decisions: Sequence[GradedStep]) -> float | None:
    """Returns 0 to 100. Moves in a decided game weigh little, since they can lose nothing."""
    chosen = [decision for decision in decisions if decision["mark"] != "forced"]
    stakes = [0.02 + 4 * d["win"] * (1 - d["win"] + d["loss"]) for d in chosen]
    marks = [100 * math.exp2(-decision["loss"] / _HALF_MARKS_AT) for decision in chosen]
    return round(sum(s * m for s, m in zip(stakes, marks)) / sum(stakes), 1) if chosen else None


def _player(game: Game, seat: int, step: int) -> _Player:
    name, is_bot = player_of(game, seat, step)
    return _Player(seat, name, is_bot)


def _report(
    decisions: Sequence[GradedStep], game: Game, player: _Player, lost: bool, reader: Reader | None
) -> SeatReport:
    seat = player.seat
    seated = [step for step in range(len(decisions)) if _player(game, seat, step) == player]
    steps = [step for step in seated if decisions[step]["seat"] == seat]
    own = [decisions[step] for step in steps]
    marks = [decision["mark"] for decision in own]
    span = range(seated[0], seated[-1] + 1) if own and lost else None
    moments = key_moments(decisions, steps)
    slipped, story = (
        story_of(decisions, game, seat, span, steps, moments, reader) if span else (None, None)
    )
    text, code, params = worded(story)
    return {
        "seat": seat,
        "name": player.name,
        "bot": bot_named(player.name) if player.is_bot else None,
        "steps": steps,
        "accuracy": accuracy(own),
        "inaccuracies": marks.count("inaccuracy"),
        "mistakes": marks.count("mistake"),
        "blunders": marks.count("blunder"),
        "oversights": sorted(costliest(decisions, group) for group in oversights(decisions, steps)),
        "given_up": round(sum(decision["loss"] for decision in own), 4),
        "luck": round(sum(decisions[step]["luck"][seat] for step in seated), 4),
        "moments": moments,
        "slipped": slipped,
        "story": text,
        "code": code,
        "params": params,
    }
