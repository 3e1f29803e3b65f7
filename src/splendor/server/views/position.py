"""Positions and moves spelled out for the page, which holds no rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from splendor.display.log_text import step_phrases
from splendor.rules.game import Game
from splendor.rules.legal import usual_payment
from splendor.rules.moves import (
    Box,
    Buy,
    ChooseNoble,
    Move,
    Reserve,
    ReserveBlind,
    Return,
    Take,
    spell,
)
from splendor.rules.pieces import COLOURS, GEMS, GOLD, LETTERS, NO_TOKENS, ONE, Tokens, plus
from splendor.rules.refusal import why_refused
from splendor.rules.state import State
from splendor.rules.turn import is_last_round
from splendor.rules.variant import HAND_LIMIT, Rules
from splendor.rules.view import View
from splendor.server.errors import sentence
from splendor.server.schemas import responses
from splendor.server.schemas.responses import LogEntry, Position

_TAKE_TWO = {f"take {LETTERS[gem] * 2}": Take(plus(ONE[gem], ONE[gem])) for gem in GEMS}
_spelled = lru_cache(maxsize=4096)(spell)


def position_of(view: View) -> Position:
    """It is made from the view alone, so it cannot show more than the view does."""
    legal = [move_json(view, move) for move in view.legal_moves()]
    return {
        "view": cast(responses.View, view.to_json()),
        "legal": legal,
        "bonuses": [dict(zip(LETTERS, player.bonuses)) for player in view.players],
        "missing": _missing(view),
        "refusals": _refusals(view, legal) if legal and view.step == "action" else {},
        "last_round": not view.over and is_last_round(view.rules, view.players),
    }


def viewing_seat(state: State, mine: Sequence[int]) -> int | None:
    """People who share a device see only the hand of the one whose turn it is."""
    if len(mine) == 1:
        return mine[0]
    return state.to_move if state.to_move in mine else None


def rules_json(rules: Rules) -> responses.Rules:
    return {"solo": rules.solo, "goal": rules.goal, "target": rules.target, "takes": rules.takes}


def move_json(view: View, move: Move) -> responses.Move:
    return _parts(move, _tokens_moved(view, move)).copy()


def states_of(game: Game) -> list[State]:
    """Before each step, and now."""
    return [*(before for before, _, _ in game.steps()), game.state]


def log_of(game: Game) -> list[LogEntry]:
    return [log_entry(*step) for step in game.steps()]


def log_entry(before: State, move: Move, after: State) -> LogEntry:
    """Public facts only."""
    seat = before.mover
    visitors = after.players[seat].nobles[len(before.players[seat].nobles) :]
    return {
        **_parts(move, _tokens_moved(before, move)),
        "noble": visitors[0] if visitors else None,
        "turn": before.turn,
        "seat": seat,
        "text": ", and ".join(step_phrases(before, move, after, ids=False)),
    }


@lru_cache(maxsize=4096)
def _parts(move: Move, tokens: Tokens) -> responses.Move:
    text, card, noble = str(move), None, None
    match move:
        case Reserve() | Buy():
            card = move.card
        case ReserveBlind():
            card = -move.level
        case ChooseNoble():
            noble = move.noble
    verb = cast(responses.Verb, text.partition(" ")[0])
    return {"move": text, "verb": verb, "card": card, "tokens": _spelled(tokens), "noble": noble}


def _tokens_moved(position: State | View, move: Move) -> Tokens:
    match move:
        case Take(tokens) | Return(tokens):
            return tokens
        case Reserve() | ReserveBlind() if position.bank[GOLD]:
            return ONE[GOLD]
        case Buy(card, payment):
            return payment or usual_payment(position.players[position.mover], card)
        case Box(colour):
            return ONE[colour]
    return NO_TOKENS


def _missing(view: View) -> dict[str, str]:
    if view.seat is None:
        return {}
    me = view.players[view.seat]
    face_up = [card for row in view.market for card in row if card]
    return {str(card): _spelled(me.missing(card)) for card in (*face_up, *me.reserved)}


def _refusals(view: View, legal: list[responses.Move]) -> dict[str, str]:
    allowed = {move["move"] for move in legal}
    refused: dict[str, Move] = {key: take for key, take in _TAKE_TWO.items() if key not in allowed}
    for colour in COLOURS:
        if colour == GOLD or not view.bank[colour]:
            refused[f"take {LETTERS[colour]}"] = Take(ONE[colour])
    if len(view.players[view.mover].reserved) >= HAND_LIMIT:
        refused["reserve"] = ReserveBlind(1)
    state = cast(State, view)  # These reasons read only what a view holds too.
    return {key: sentence(why_refused(state, move)) for key, move in refused.items()}
