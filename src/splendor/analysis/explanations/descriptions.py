"""Words a move as an instruction, such as "Take 2 rubies"."""

from splendor.analysis.explanations.voice import Wording
from splendor.messages import Message, Param
from splendor.rules import nouns
from splendor.rules.expansions.orient import Copy, TakeFree
from splendor.rules.expansions.posts import Keep, TakeGem, TakePost
from splendor.rules.expansions.strongholds import (
    Decline,
    MoveStronghold,
    PlaceStronghold,
    RemoveStronghold,
)
from splendor.rules.moves import Box, Buy, ChooseNoble, Move, Reserve, ReserveBlind, Return, Take
from splendor.rules.pieces import DECKS, ORIENT_DECKS


def describe(words: Wording, move: Move) -> Message:
    match move:
        case Take(tokens):
            return Message("reason.move.take", tokens=nouns.tokens(tokens))
        case Return(tokens):
            return Message("reason.move.return", tokens=nouns.tokens(tokens))
        case Buy():
            return _purchase(words, move)
        case Reserve(card):
            return Message("reason.move.reserve", card=words.card(card))
        case ReserveBlind(deck) if DECKS[deck] in ORIENT_DECKS:
            return Message("reason.move.reserve_blind_orient", level=DECKS[deck].level)
        case ReserveBlind(deck):
            return Message("reason.move.reserve_blind", level=DECKS[deck].level)
        case ChooseNoble(noble):
            return Message("reason.move.noble", noble=words.noble(noble))
        case Box(colour):
            return Message("reason.move.box", token=nouns.counted_gems(colour, 1))
        case TakePost(post):
            return Message("reason.move.post", post=nouns.post(post))
        case TakeGem(colour):
            return Message("reason.move.take", tokens=nouns.counted_gems(colour, 1))
        case Keep(card) if card < 0:
            return Message("reason.move.keep_unnamed")
        case Keep(card):
            return Message("reason.move.keep", card=words.card(card))
        case Copy(colour):
            return Message("reason.move.copy", gem=nouns.gem(colour))
        case TakeFree(card):
            return Message("reason.move.free", card=words.card(card))
        case PlaceStronghold(card):
            return Message("reason.move.place", card=words.card(card))
        case MoveStronghold(source, card):
            return Message("reason.move.move", source=words.card(source), card=words.card(card))
        case RemoveStronghold(card):
            return Message("reason.move.remove", card=words.card(card))
        case Decline():
            return Message("reason.move.decline")
    return Message("reason.move.pass")


def _purchase(words: Wording, move: Buy) -> Message:
    """Names the tokens if they are not the usual ones, and always names the cards given up."""
    code = "reason.move.conquer" if words.view.step == "conquest" else "reason.move.buy"
    params: dict[str, Param] = {"card": words.card(move.card)}
    if move.payment and any(move.payment):
        code, params["payment"] = code + "_with", nouns.tokens(move.payment)
    if discard := move.in_full(words.view.player).discard:
        code, params["cards"] = code + "_giving_up", words.cards_given_up(discard)
    return Message(code, **params)
