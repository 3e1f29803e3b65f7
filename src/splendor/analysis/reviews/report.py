"""A review as plain data, and what it adds up to. Nothing here needs the engine."""

import math
from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypedDict

Mark = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
FAULTS = ("inaccuracy", "mistake", "blunder")
MOMENTS = 3
_HALF_MARKS_AT = 0.07
"""The chance given up that halves a move's accuracy."""
_NOTICEABLE = 0.02


class Decision(TypedDict):
    turn: int
    """Its number in the record."""
    seat: int
    move: str
    best: str
    win: float
    """The mover's chance with the best move."""
    loss: float
    """The chance given up."""
    mark: Mark
    advice: str | None
    """For an inaccuracy or worse: the better move, and why."""
    chances: list[float]
    """Each seat's chance after the move, before any card that it draws is seen."""
    luck: list[float]
    """What that card then added to each seat's chance."""


class SeatReport(TypedDict):
    accuracy: float | None
    """0 to 100; None for a seat that had no choice to make."""
    inaccuracies: int
    mistakes: int
    blunders: int
    given_up: float
    luck: float
    """The sum over all drawn cards."""
    moments: list[int]
    """Places among the decisions: this seat's three costliest, in order of play."""
    slipped: int | None
    """For a seat that lost, the place where its game slipped."""
    story: str | None
    """What happened there."""


def seat_reports(
    decisions: Sequence[Decision], names: Sequence[str], winners: Sequence[int]
) -> list[SeatReport]:
    return [_seat_report(decisions, names, seat, seat in winners) for seat in range(len(names))]


def key_moments(decisions: Sequence[Decision], seat: int | None = None) -> list[int]:
    """The decisions that gave up most, of one seat or of all, in order of play."""
    places = [n for n, d in enumerate(decisions) if d["loss"] > 0 and seat in (None, d["seat"])]
    return sorted(sorted(places, key=lambda place: -decisions[place]["loss"])[:MOMENTS])


def accuracy(decisions: Sequence[Decision]) -> float | None:
    """Each move counts by how open the game was: in a decided one, no move gives anything up."""
    chosen = [decision for decision in decisions if decision["mark"] != "forced"]
    stakes = [0.02 + 4 * d["win"] * (1 - d["win"] + d["loss"]) for d in chosen]
    marks = [100 * math.exp2(-decision["loss"] / _HALF_MARKS_AT) for decision in chosen]
    return round(sum(s * m for s, m in zip(stakes, marks)) / sum(stakes), 1) if chosen else None


def _seat_report(
    decisions: Sequence[Decision], names: Sequence[str], seat: int, won: bool
) -> SeatReport:
    own = [decision for decision in decisions if decision["seat"] == seat]
    marks = [decision["mark"] for decision in own]
    slipped, story = (None, None) if won or not own else _slip(decisions, names, seat)
    return {
        "accuracy": accuracy(own),
        "inaccuracies": marks.count("inaccuracy"),
        "mistakes": marks.count("mistake"),
        "blunders": marks.count("blunder"),
        "given_up": round(sum(decision["loss"] for decision in own), 4),
        "luck": round(sum(decision["luck"][seat] for decision in decisions), 4),
        "moments": key_moments(decisions, seat),
        "slipped": slipped,
        "story": story,
    }


def _slip(decisions: Sequence[Decision], names: Sequence[str], seat: int) -> tuple[int, str]:
    """The step at which the seat's chance fell furthest, and what made it fall."""
    after = [min(1, max(0, d["chances"][seat] + d["luck"][seat])) for d in decisions]
    first = decisions[0]
    before = [first["win"] if first["seat"] == seat else first["chances"][seat], *after]
    # A fall that was later made good is not where the game went.
    lasting = [before[n] - max(after[n:]) for n in range(len(after))]
    place = max(range(len(after)), key=lasting.__getitem__)
    decision = decisions[place]
    if lasting[place] < _NOTICEABLE:
        if after[-1] > _NOTICEABLE:
            return len(after) - 1, f"The game ended early, with the chance at {after[-1]:.0%}."
        return place, f"No one step lost it: the chance was never above {max(before):.0%}."
    fall, bad_luck = before[place] - after[place], -decision["luck"][seat]
    own_fault = decision["loss"] * (decision["seat"] == seat)
    if bad_luck > max(own_fault, fall / 3):
        cause = f"{'mostly' if bad_luck > fall / 2 else 'partly'} by the card that was drawn"
    elif own_fault > fall / 3:
        cause = "with a move that had a better alternative"
    elif decision["seat"] == seat:
        cause = "though no clearly better move was found there"
    else:
        cause = f"after the move of {names[decision['seat']]}"
    change = f"from {before[place]:.0%} to {after[place]:.0%}"
    return place, f"It slipped at turn {decision['turn']}: the chance fell {change}, {cause}."
