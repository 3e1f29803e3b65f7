"""A review as plain data, and what it adds up to. Nothing here needs the engine."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from splendor.analysis.explanations.voice import Reader
from splendor.analysis.reviews.decision import Decision
from splendor.analysis.reviews.oversights import costliest, oversights
from splendor.analysis.reviews.story import story_of
from splendor.display.names import public_name
from splendor.rules.game import Game
from splendor.rules.handovers import LEAVING, bot_named, player_of

MOMENTS = 3
_HALF_MARKS_AT = 0.07
"""The chance given up that halves a move's accuracy."""


class SeatReport(TypedDict):
    """Of one player's own moves."""

    seat: int
    name: str
    bot: str | None
    steps: list[int]
    """Places among the decisions: those that this player made."""
    accuracy: float | None
    """0 to 100; None for a seat that had no choice to make."""
    inaccuracies: int
    mistakes: int
    blunders: int
    oversights: list[int]
    """Places among the decisions, in order of play: the costliest move of each oversight."""
    given_up: float
    luck: float
    """The sum over all drawn cards."""
    moments: list[int]
    """Places among the decisions: this player's three costliest, in order of play."""
    slipped: int | None
    """For a player who lost, the place where their game slipped."""
    story: str | None
    """What happened there."""


class _Player(NamedTuple):
    seat: int
    name: str
    is_bot: bool


def seat_reports(
    decisions: Sequence[Decision], game: Game, reader: Reader | None = None
) -> list[SeatReport]:
    """For each seat, of whoever played it last. While the game goes on, nobody has lost it."""
    return [
        _report(
            decisions,
            game,
            _player(game, seat, game.step_count),
            game.over and seat not in game.winners,
            reader,
        )
        for seat in range(len(game.names))
    ]


def earlier_reports(
    decisions: Sequence[Decision], game: Game, reader: Reader | None = None
) -> list[SeatReport]:
    """Of the others who had a seat. Those who left it have lost."""
    lost = {
        _Player(handover.seat, public_name(handover.name), handover.was_bot): handover.cause
        in LEAVING
        for handover in game.handovers
    }
    return [
        _report(decisions, game, player, has_lost, reader)
        for player, has_lost in lost.items()
        if player != _player(game, player.seat, game.step_count)
    ]


def key_moments(decisions: Sequence[Decision], among: Sequence[int] | None = None) -> list[int]:
    """The decisions that gave up most, of these places or of all, in order of play.

    An oversight that was repeated counts once.
    """
    among = range(len(decisions)) if among is None else among
    groups = oversights(decisions, among)
    repeats = {step for group in groups for step in group if step != costliest(decisions, group)}
    places = [place for place in among if decisions[place]["loss"] > 0 and place not in repeats]
    return sorted(sorted(places, key=lambda place: -decisions[place]["loss"])[:MOMENTS])


def accuracy(decisions: Sequence[Decision]) -> float | None:
    """Each move counts by how open the game was: in a decided one, no move gives anything up."""
    chosen = [decision for decision in decisions if decision["mark"] != "forced"]
    stakes = [0.02 + 4 * d["win"] * (1 - d["win"] + d["loss"]) for d in chosen]
    marks = [100 * math.exp2(-decision["loss"] / _HALF_MARKS_AT) for decision in chosen]
    return round(sum(s * m for s, m in zip(stakes, marks)) / sum(stakes), 1) if chosen else None


def _player(game: Game, seat: int, step: int) -> _Player:
    name, is_bot = player_of(game, seat, step)
    return _Player(seat, public_name(name), is_bot)


def _report(
    decisions: Sequence[Decision], game: Game, player: _Player, lost: bool, reader: Reader | None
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
        "story": story,
    }
