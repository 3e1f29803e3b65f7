"""A graded move as plain data, the advice on it, and the oversights that faults add up to."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from splendor.analysis.explanations.explainer import Explainer
from splendor.messages import Message
from splendor.rules.moves import Move
from splendor.rules.notation import parse_move

Mark = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
FAULTS = ("inaccuracy", "mistake", "blunder")


class GradedStep(TypedDict):
    """What a review found for one step. It holds no words, so it is the same for every reader."""

    turn: int
    """The number of the turn in the record."""
    seat: int
    move: str
    best: str
    win: float
    """The mover's chance to win with the best move."""
    loss: float
    """The chance that the move gave up."""
    mark: Mark
    chances: list[float]
    """Each seat's chance after the move, before any card that it draws is seen."""
    luck: list[float]
    """Each seat's chance with the card that was drawn, less its mean over the cards that could have
    come. It is zero if the step drew no card."""
    revision: NotRequired[list[float]]
    """What the next position's search changes besides, since it looks further and its mover may
    know other blind reserves. `chances`, `luck` and this add up to that position's chances."""
    wins_in: NotRequired[int | None]
    """The best move is proven to win within this many of the mover's turns, counting this one."""
    played_wins_in: NotRequired[int | None]
    """This is the same for the move played."""
    best_line: NotRequired[list[str]]
    """For a fault, this is the better move followed by the steps expected after it."""
    played_line: NotRequired[list[str]]
    """For a fault, this is the move played followed by the steps expected after it."""


class Decision(GradedStep):
    """A graded step with its advice, worded for one reader."""

    advice: str | None
    """For a fault, this says which move was better and why. `code` and `params` say it as data."""
    code: str | None
    params: dict[str, Any] | None


def chance_after(graded: GradedStep, seat: int) -> float:
    """Returns a seat's chance in the position after a step, which is what the graphs show."""
    revision = graded["revision"][seat] if "revision" in graded else 0
    return min(1, max(0, graded["chances"][seat] + graded["luck"][seat] + revision))


def lines_of(graded: GradedStep) -> tuple[list[Move], list[Move]]:
    """Returns the better line and the line played. Only a fault's lines go beyond one move."""
    better = graded.get("best_line") or [graded["best"]]
    played = graded.get("played_line") or [graded["move"]]
    return list(map(parse_move, better)), list(map(parse_move, played))


def with_advice(graded: GradedStep, explainer: Explainer) -> Decision:
    """Adds the advice for a fault. The explainer must be for the position before the move."""
    advice = None
    if graded["mark"] in FAULTS:
        advice = explainer.advise(*lines_of(graded), wins_in=graded.get("wins_in"))
    text, code, params = worded(advice)
    return {**graded, "advice": text, "code": code, "params": params}


def worded(message: Message | None) -> tuple[str | None, str | None, dict[str, Any] | None]:
    """Returns the English, the code and the parameters of a message that may be absent."""
    if message is None:
        return None, None, None
    return str(message), message.code, message.to_json()["params"]


def oversights(
    decisions: Sequence[GradedStep] | Mapping[int, GradedStep], steps: Iterable[int]
) -> list[list[int]]:
    """Groups the faults among these steps. Steps and groups are in order of play.

    A good card that a player leaves on the table is faulted again on every turn, yet there is only
    one thing to learn. So a player's faults are one oversight if the better move would have bought
    or reserved the same card from the same place, or is the same move on consecutive turns.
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


def costliest(decisions: Sequence[GradedStep], steps: Iterable[int]) -> int:
    """Returns the step that stands for an oversight."""
    return max(steps, key=lambda step: decisions[step]["loss"])


def _card_in(move: str) -> str | None:
    match move.split():
        case ["buy" | "reserve" | "free", card, *_] if card.isdigit():
            return card
    return None


def _follows(earlier: GradedStep, later: GradedStep) -> bool:
    seats = len(later["chances"])
    return later["turn"] - earlier["turn"] <= seats
