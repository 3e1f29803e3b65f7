"""The reasons for the moves that a search favours."""

from collections.abc import Sequence, Set

from splendor.analysis.explanations.contrast import when, worded
from splendor.analysis.explanations.course import Course
from splendor.analysis.explanations.deeds import Advice, advice_from
from splendor.analysis.explanations.differences import difference
from splendor.analysis.explanations.visible_cards import VisibleCards
from splendor.analysis.explanations.voice import Voice
from splendor.analysis.lines import Line
from splendor.analysis.position import analyse
from splendor.rules.pieces import CARDS
from splendor.rules.state import View

SIMULATIONS = 18_000
_CLEAR_EDGE = 0.02


def hint(view: View, ids: bool = False) -> Advice:
    return advise(view, analyse(view, simulations=SIMULATIONS, lines=4), ids)[0]


def advise(
    view: View,
    lines: Sequence[Line],
    ids: bool = False,
    voice: Voice | None = None,
    unknown: Set[int] = frozenset(),
) -> list[Advice]:
    """For each line, best first. The first is compared with the second, if it is clearly better."""
    visible, advice = VisibleCards(view, ids, voice, unknown), []
    for line in lines:
        plain, why = advice_from(visible, line.move), ""
        if line is lines[0] and lines[1:]:
            found = difference(view, line.moves, lines[1].moves)
            is_decisive = found is not None and found.kind in ("win", "threat")
            if is_decisive or line.value - lines[1].value >= _CLEAR_EDGE:
                why = worded(visible, found, line.move, "the next best move")
        advice.append(plain._replace(reason=why or _plan(visible, line) or plain.reason))
    return advice


def _plan(visible: VisibleCards, line: Line) -> str:
    course, seat = Course(visible.view, line.moves), visible.view.mover
    later = [event for event in course.purchases(seat) if event.turn]
    if not later:
        return ""
    turn, _, card, _ = max(later, key=lambda event: CARDS[event.piece].points)
    name = "that card" if card == getattr(line.move, "card", None) else visible.name(card)
    return f"it should lead to buying {name} {when(visible, turn)}"
