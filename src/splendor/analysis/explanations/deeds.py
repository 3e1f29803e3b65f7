"""A move put into words."""

from typing import NamedTuple

from splendor.analysis.explanations.reasons import reason_for
from splendor.analysis.explanations.visible_cards import VisibleCards
from splendor.analysis.explanations.voice import Voice
from splendor.rules.moves import Box, Buy, ChooseNoble, Move, Reserve, ReserveBlind, Return, Take
from splendor.rules.pieces import NOBLES
from splendor.rules.state import View
from splendor.rules.words import SINGULAR, describe


class Advice(NamedTuple):
    move: Move
    deed: str
    """As an order: "box onyx"."""
    reason: str


def explain(view: View, move: Move, ids: bool = False, voice: Voice | None = None) -> Advice:
    """For a legal move of the viewing seat. `ids` names cards by their numbers."""
    return advice_from(VisibleCards(view, ids, voice), move)


def advice_from(visible: VisibleCards, move: Move) -> Advice:
    return Advice(move, _instruction(visible, move), reason_for(visible, move))


def _instruction(visible: VisibleCards, move: Move) -> str:
    match move:
        case Take(tokens):
            return f"take {describe(tokens)}"
        case Return(tokens):
            return f"return {describe(tokens)}"
        case Buy(card, payment):
            return f"buy {visible.name(card)}" + (f" with {describe(payment)}" if payment else "")
        case Reserve(card):
            return f"reserve {visible.name(card)}"
        case ReserveBlind(level):
            return f"reserve from the level {level} deck"
        case ChooseNoble(noble):
            return f"choose the noble who asks for {describe(NOBLES[noble].needs)}"
        case Box(colour):
            return f"box 1 {SINGULAR[colour]}"
    return "pass"
