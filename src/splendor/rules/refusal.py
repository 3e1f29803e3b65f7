"""Checking a move, and saying why it is refused. What is legal is decided in `moves`, not here."""

from collections.abc import Sequence

from splendor.messages import Listing, Message, all_of, one_of
from splendor.rules import nouns
from splendor.rules.errors import IllegalMove
from splendor.rules.expansion_refusal import expansion_refusal
from splendor.rules.moves import (
    Box,
    Buy,
    ChooseNoble,
    Move,
    Pass,
    Reserve,
    ReserveBlind,
    Return,
    Take,
    eligible_nobles,
)
from splendor.rules.notation import parse_move
from splendor.rules.payments import shortfall, usual_payment
from splendor.rules.pieces import DECKS, GEMS, GOLD, NOBLES, ORIENT_DECKS, Tokens, lacking
from splendor.rules.position import AnyPosition, Player, for_sale
from splendor.rules.turn import legal_moves
from splendor.rules.variant import HAND_LIMIT, PILE_FOR_TWO, TOKEN_LIMIT


def checked(position: AnyPosition, move: Move | str, legal: Sequence[Move] = ()) -> Move:
    """Returns a move in its canonical form, or raises `IllegalMove`.

    A caller that already has the legal moves may pass them.
    """
    if isinstance(move, str):
        move = parse_move(move, position)
    elif not isinstance(move, Move):
        raise IllegalMove(Message("rules.not_a_move", type=type(move).__name__))
    if id(move) in map(id, legal):  # This is much quicker than comparing moves.
        return move
    move = move.canonical(position)
    if not move.is_for(position.step) or move not in (legal or move.legal(position)):
        raise IllegalMove(refusal(position, move))
    return move


def refusal(position: AnyPosition, move: Move) -> Message:
    """Says why an illegal move is illegal, without revealing any hidden card."""
    if position.over:
        return Message("rules.game_over")
    if reason := expansion_refusal(position, move):
        return reason
    if not move.is_for(position.step):
        return _wrong_step(position, move)
    player = position.player
    match move:
        case Take(tokens):
            return take_refusal(position.bank, tokens)
        case Reserve() | ReserveBlind() if len(player.reserved) >= HAND_LIMIT:
            return Message("rules.hand_full", limit=HAND_LIMIT)
        case Reserve(card):
            return Message("rules.not_face_up", card=card)
        case ReserveBlind(deck) if DECKS.get(deck) in ORIENT_DECKS:
            return Message("rules.orient_deck_empty", level=DECKS[deck].level)
        case ReserveBlind(deck):
            return Message("rules.deck_empty", deck=deck)
        case Buy(card) if card not in for_sale(position):
            return Message("rules.not_for_sale", card=card)
        case Buy(card, payment):
            return _bad_payment(player, card, payment)
        case Pass():
            return Message("rules.need_not_pass", example=str(legal_moves(position)[0]))
        case Return(tokens) if sum(tokens) != sum(player.tokens) - TOKEN_LIMIT:
            return Message("rules.return_count", given=sum(tokens), **_excess(player))
        case Return(tokens):
            return _not_held(player, tokens)
        case ChooseNoble(noble) if noble in position.nobles:
            short = nouns.tokens(lacking(NOBLES[noble].needs, player.card_counts))
            is_doubled = player.card_counts != player.bonuses
            code = "rules.noble_unmet_cards" if is_doubled else "rules.noble_unmet"
            return Message(code, noble=noble, short=short, choices=_nobles(position))
        case ChooseNoble(noble):
            return Message("rules.noble_absent", noble=noble, choices=_nobles(position))
        case Box(colour) if any(position.bank):
            return Message("rules.box_from_bank", gems=nouns.gems(colour))
        case Box(colour):
            return Message("rules.box_own", gems=nouns.gems(colour))
    return _not_now(position, move)


def _wrong_step(position: AnyPosition, move: Move) -> Message:
    match position.step, move.step:
        case _, "box" if not position.rules.solo:
            return Message("rules.box_only_solo")
        case "return", _:
            return Message("rules.return_first", **_excess(position.player))
        case "noble", _:
            return Message("rules.noble_first", choices=_nobles(position))
        case "box", _:
            return Message("rules.box_first", example=str(legal_moves(position)[0]))
        case "action", "return":
            held = sum(position.player.tokens)
            return Message("rules.return_not_due", limit=TOKEN_LIMIT, held=held)
        case "action", "noble":
            return Message("rules.noble_not_due")
        case "action", "box":
            return Message("rules.box_not_due")
    return _not_now(position, move)


def _not_now(position: AnyPosition, move: Move) -> Message:
    """This serves any kind of move that has no better explanation."""
    return Message("rules.not_now", move=str(move), example=str(legal_moves(position)[0]))


def take_refusal(bank: Tokens, tokens: Tokens) -> Message:
    """Says why these tokens cannot be taken from this bank."""
    if tokens[GOLD]:
        return Message("rules.take_gold")
    if sum(tokens) == max(tokens) == 2:
        gem = tokens.index(2)
        return Message("rules.take_two", gems=nouns.gems(gem), least=PILE_FOR_TWO, pile=bank[gem])
    if max(tokens) > 1 or sum(tokens) > 3:
        return Message("rules.take_shape", tokens=nouns.tokens(tokens))
    if empty := [nouns.gems(gem) for gem in GEMS if tokens[gem] > bank[gem]]:
        return Message("rules.take_empty", gems=one_of(empty))
    left = [nouns.gem(gem) for gem in GEMS if bank[gem]]
    if len(left) == 2:
        return Message("rules.take_what_is_left", gems=all_of(left))
    return Message("rules.take_three", given=sum(tokens), colours=len(left))


def _bad_payment(player: Player, card: int, payment: Tokens | None) -> Message:
    if shortfall(player, card) or payment is None:
        missing, gold = nouns.tokens(player.missing(card)), player.tokens[GOLD]
        if gold:
            return Message("rules.too_dear_with_gold", card=card, missing=missing, gold=gold)
        return Message("rules.too_dear", card=card, missing=missing)
    if any(lacking(payment, player.tokens)):
        return _not_held(player, payment)
    price, usual = nouns.tokens(player.price(card)), nouns.tokens(usual_payment(player, card))
    given = nouns.tokens(payment)
    return Message("rules.pay_exactly", card=card, price=price, usual=usual, given=given)


def _nobles(position: AnyPosition) -> Listing:
    return one_of(map(nouns.numbered_noble, eligible_nobles(position.nobles, position.player)))


def _excess(player: Player) -> dict[str, int]:
    held = sum(player.tokens)
    return {"held": held, "limit": TOKEN_LIMIT, "count": held - TOKEN_LIMIT}


def _not_held(player: Player, tokens: Tokens) -> Message:
    return Message("rules.not_held", given=nouns.tokens(tokens), held=nouns.tokens(player.tokens))
