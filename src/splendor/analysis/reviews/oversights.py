"""Telling a new fault from one that repeats an oversight.

A good card that a player leaves on the table is faulted again on every turn. Each of those moves
keeps its mark, but there is only one thing to learn, and the chance was there to be lost only once.
"""

from collections.abc import Iterable, Mapping, Sequence

from splendor.analysis.reviews.decision import FAULTS, Decision


def oversights(
    decisions: Sequence[Decision] | Mapping[int, Decision], steps: Iterable[int]
) -> list[list[int]]:
    """Groups the faults among these steps. Steps and groups are in order of play.

    A player's faults are one oversight if the better move would have bought or reserved the same
    card from the same place, or if it is the same move on turns that follow each other.
    """
    groups: list[list[int]] = []
    latest: dict[tuple[int, str], list[int]] = {}
    for step in sorted(steps):
        decision = decisions[step]
        seat, card = decision["seat"], _card_in(decision["best"])
        if decision["mark"] in FAULTS:
            missed = seat, card or decision["best"]
            group = latest.get(missed)
            if not group or not (card or _follows(decisions[group[-1]], decision)):
                groups.append(group := [])
            group.append(step)
            latest[missed] = group
        # Failing to buy a card from the hand is another matter than leaving it on the table.
        if taken := _card_in(decision["move"]):
            latest.pop((seat, taken), None)
    return groups


def costliest(decisions: Sequence[Decision], steps: Iterable[int]) -> int:
    """Returns the step that stands for an oversight."""
    return max(steps, key=lambda step: decisions[step]["loss"])


def _card_in(move: str) -> str | None:
    match move.split():
        case ["buy" | "reserve", card, *_] if card.isdigit():
            return card
    return None


def _follows(earlier: Decision, later: Decision) -> bool:
    seats = len(later["chances"])
    return later["turn"] - earlier["turn"] <= seats
