"""Checking a move: read it, look it up in the legal list, or say why not."""

from splendor.rules.errors import IllegalMove
from splendor.rules.legal import usual_payment
from splendor.rules.moves import Buy, Move
from splendor.rules.notation import parse_move
from splendor.rules.pieces import CARDS
from splendor.rules.position import Position
from splendor.rules.refusal import why_refused


def checked(state: Position, move: Move | str, legal: list[Move]) -> Move:
    """The move as the legal list holds it."""
    for listed in legal:
        if listed is move:  # Most often so, and comparing by value is far slower.
            return listed
    if not isinstance(move, Move):
        if not isinstance(move, str):
            raise IllegalMove(f"a move is a Move or its text, not {type(move).__name__}")
        move = parse_move(move, state)
    if isinstance(move, Buy) and move.payment and move.card in CARDS:
        usual = usual_payment(state.players[state.mover], move.card)
        move = Buy(move.card) if move.payment == usual else move
    kind = type(move)
    if move not in [other for other in legal if type(other) is kind]:
        raise IllegalMove(why_refused(state, move))
    return move
