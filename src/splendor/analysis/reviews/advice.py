"""What there is to say about a graded move. Nothing here needs the engine."""

from collections.abc import Set
from typing import Literal

from splendor.analysis.explanations import advice_for
from splendor.analysis.explanations.differences import Kind, difference
from splendor.analysis.explanations.one_move import advice_without_lines
from splendor.analysis.explanations.voice import Voice
from splendor.analysis.reviews.decision import FAULTS, Decision
from splendor.rules.moves import Move
from splendor.rules.notation import parse_move
from splendor.rules.state import State

MistakeKind = Kind | Literal["unclear"]


def lines_of(decision: Decision) -> tuple[list[Move], list[Move]]:
    """The better and the played. Of a review that was stored without them, their first moves."""
    better = decision.get("best_line") or [decision["best"]]
    played = decision.get("played_line") or [decision["move"]]
    return list(map(parse_move, better)), list(map(parse_move, played))


def advice_on(
    decision: Decision,
    before: State,
    voice: Voice,
    ids: bool = False,
    unknown: Set[int] = frozenset(),
) -> str | None:
    if decision["mark"] not in FAULTS:
        return None
    view, (better, played) = before.view(before.mover), lines_of(decision)
    if "best_line" not in decision:
        return advice_without_lines(view, better[0], played[0], ids, unknown, voice)
    return advice_for(view, better, played, decision["loss"], ids, unknown, voice)


def kind_of(decision: Decision, before: State) -> MistakeKind:
    found = difference(before.view(before.mover), *lines_of(decision))
    return found.kind if found else "unclear"
