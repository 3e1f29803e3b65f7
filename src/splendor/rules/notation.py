"""Reading moves as people type them. A verb starts each step, and the words after it say what."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from splendor.messages import Message, one_of
from splendor.rules import expansion_words
from splendor.rules.errors import IllegalMove
from splendor.rules.expansions.orient import TakeFree, gold_cards
from splendor.rules.expansions.posts import Keep, TakeGem
from splendor.rules.expansions.strongholds import MoveStronghold
from splendor.rules.faces import (
    ROMAN,
    SORTS,
    card_named,
    id_among,
    noble_named,
    post_named,
    without_points,
)
from splendor.rules.moves import ALL_KINDS, KINDS, Buy, Move, Reserve, ReserveBlind, Take
from splendor.rules.pieces import CARDS, DECKS, GOLD, LEVELS, NOBLES, ONE, ORIENT_DECKS
from splendor.rules.position import AnyPosition, face_up, for_sale
from splendor.rules.spelling import (
    COUNTS,
    VERBS,
    fold,
    is_colour,
    plain_text,
    tokens_in,
    words_of,
)

_PAYING = ("pay", "with", "for", "using")
_STARTS = (*VERBS, *map(str.upper, expansion_words.VERBS))


class Phrase(NamedTuple):
    """One step as it was typed. A record also has the verbs `draw` and `resign`."""

    verb: str
    words: tuple[str, ...]


def parse_move(text: str, position: AnyPosition | None = None) -> Move:
    """Returns the move that a text means, or raises `IllegalMove`. It may not be legal.

    With a position, a card's description need only tell it from the others that the mover sees.
    The words of the base game come first, unless the position has expansions.
    """
    if position and position.rules.expansions:
        return _one_move(text, position, has_expansions=True)
    try:
        return _one_move(text, position, has_expansions=False)
    except IllegalMove as error:
        if position and position.rules.solo:  # There "remove" can only be meant as a box.
            raise
        with suppress(IllegalMove):
            return _one_move(text, position, has_expansions=True)
        if position or error.message.code != "notation.no_move":
            raise
    return _one_move(text, position, has_expansions=True)


def _one_move(text: str, position: AnyPosition | None, has_expansions: bool) -> Move:
    first, *others = phrases(text, has_expansions)
    if others:
        raise IllegalMove(Message("notation.several_moves", text=text, moves=len(others) + 1))
    return move_of(first, position)


def words_in(text: str, has_expansions: bool = False) -> list[str]:
    """Returns the plain words of a text. Those of the expansions are in capitals."""
    plain = plain_text(text)
    return words_of(expansion_words.marked(plain) if has_expansions else plain)


@lru_cache(maxsize=4096)
def phrases(text: str, has_expansions: bool = False) -> tuple[Phrase, ...]:
    """Splits a text into steps, without any that only mentions a reserve's gold or a score."""
    words = words_in(text, has_expansions)
    if mixed := re.search(r"\b(?:[wugrky][1-9])+[wugrky]+\b", fold(text)):
        raise IllegalMove(Message("notation.count_each_letter", text=mixed[0].upper()))
    if not words or words[0] not in _STARTS:
        raise _no_move(text, has_expansions)
    starts = [place for place, word in enumerate(words) if word in _STARTS]
    found: list[Phrase] = []
    for start, end in zip(starts, [*starts[1:], None]):
        phrase = Phrase(words[start].lower(), tuple(words[start + 1 : end]))
        is_gold = _takes_a_gold(phrase) and any(other.verb == "reserve" for other in found[-2:])
        is_score = found and phrase.verb == "take" and phrase.words[1:] == ("point",)
        if has_expansions and phrase.verb == "take" and phrase.words[-1:] == ("free",):
            found.append(Phrase("free", phrase.words[:-1]))
        elif not (is_gold or is_score):
            found.append(phrase)
    return tuple(found)


def _takes_a_gold(phrase: Phrase) -> bool:
    words = [word for word in phrase.words if word not in ("1", "one", "token")]
    is_one_colour = len(words) == 1 and is_colour(words[0])
    return phrase.verb == "take" and is_one_colour and tokens_in(words) == ONE[GOLD]


def _no_move(text: str, has_expansions: bool = False) -> IllegalMove:
    verbs = one_of(dict.fromkeys(kind.verb for kind in (ALL_KINDS if has_expansions else KINDS)))
    return IllegalMove(Message("notation.no_move", text=text, verbs=verbs))


def move_of(phrase: Phrase, position: AnyPosition | None = None) -> Move:
    verb, words = phrase
    step = position.step if position else None
    if (verb, step) == ("take", "free"):
        verb = TakeFree.verb
    kinds = [kind for kind in ALL_KINDS if kind.verb == verb]
    if not kinds:
        raise _no_move(verb)
    if reader := _READERS.get(verb):
        move = reader(words, position) if words else None
    else:
        move = _simple_move(kinds[0], words, position)
    if move is None:
        text = " ".join([verb, *words]).replace("GOLDCARD", "gold card").lower()
        examples = [example for kind in kinds for example in kind.examples]
        if "DISCARD" in words or "GOLDCARD" in words:
            examples = ["buy 47 pay WWY discard 96", "buy 113 discard 2 7"]
        raise IllegalMove(Message("notation.unreadable", text=text, examples=one_of(examples)))
    if step == "gem" and isinstance(move, Take) and sum(move.tokens) == 1:
        return TakeGem(move.tokens.index(1))
    return move


def _simple_move(kind: Any, words: tuple[str, ...], position: AnyPosition | None) -> Move | None:
    """Reads any kind of move that has at most one field. The field's name says what to read."""
    fields: list[object] = []
    match kind.__match_args__, words:
        case (), ():
            pass
        case ("tokens",), (first, *rest):
            # In "take 3: red, green, blue" the 3 counts them all, since no take has three of a gem.
            is_total = kind.verb == "take" and COUNTS.get(first) == len(rest) == 3
            fields = [tokens_in(rest if is_total and all(map(is_colour, rest)) else words)]
        case ("colour",), (_, *_):
            if sum(tokens := tokens_in(words)) != 1:
                raise IllegalMove(Message("notation.one_token", verb=kind.verb, given=sum(tokens)))
            fields = [tokens.index(1)]
        case ("card",), (_, *_):
            fields = [_face_up_card(words[:-1] if _ends_in_for(kind, words) else words, position)]
        case ("noble",), (_, *_):
            fields = [noble_named(words, position.nobles if position else NOBLES)]
        case ("post",), (_, *_):
            fields = [post_named(words)]
        case _:
            return None
    move: Move = kind(*fields)
    return move


def _ends_in_for(kind: type[Move], words: tuple[str, ...]) -> bool:
    """Says whether these words are what is left of "take 12 for free"."""
    return kind is TakeFree and len(words) > 1 and words[-1] == "for"


def _face_up_card(words: Sequence[str], position: AnyPosition | None) -> int:
    return card_named(words, face_up(position) if position else CARDS)


def _reserve(words: tuple[str, ...], position: AnyPosition | None) -> Move | None:
    if len(words) > 1 and words[-1] in ("gold", "y"):  # This allows "reserve 27 + gold".
        *card, last = words[:-1]
        numbers_a_deck = {"deck", "orient"} & {*card} and not any(map(str.isdigit, card))
        joins = last in ("with", "for") or (last in ("1", "one") and not numbers_a_deck)
        words = tuple(card) if card and joins else words[:-1]
    is_orient = "orient" in words
    rest = [word for word in words if word != "orient"]
    names_only_a_level = len(rest) == 2 and rest[0] in ("level", "l")
    names_only_a_number = is_orient and len(rest) == 1 and (rest[0].isdigit() or rest[0] in _LEVELS)
    if "deck" not in words and not names_only_a_level and not names_only_a_number:
        return _simple_move(Reserve, words, position)
    deck = [word for word in rest if word not in ("deck", "level", "l")]
    if len(deck) != 1:
        return None
    level = id_among(str(_LEVELS.get(deck[0], deck[0])), LEVELS, "notation.no_deck")
    return ReserveBlind(ORIENT_DECKS[level - 1].id if is_orient else level)


def _buy(words: tuple[str, ...], position: AnyPosition | None) -> Move | None:
    if words[0] in _PAYING or words[-1] in _PAYING or words.count("DISCARD") > 1:
        return None
    discard: list[int] | None = []
    if "DISCARD" in words:
        start = words.index("DISCARD")
        end = next((at for at in range(start, len(words)) if words[at] in _PAYING), len(words))
        discard = _cards_given_up(words[start + 1 : end], position)
        words = words[:start] + words[end:]
    rest, points = without_points(words)
    paying = next((place for place, word in enumerate(rest) if word in _PAYING), len(rest))
    face = rest[:paying] if points is None else [*rest[:paying], str(points), "point"]
    payment = [word for word in rest[paying:] if word not in _PAYING]
    if "GOLDCARD" in payment:  # This allows "buy 47 with 2 red and a gold card".
        end = payment.index("GOLDCARD") + 1
        start = end - 2 if end > 1 and payment[end - 2] in COUNTS else end - 1
        discard = _cards_given_up(payment[start:end], position) if discard == [] else None
        del payment[start:end]
    if discard is None or not face or "GOLDCARD" in payment:
        return None
    card = card_named(face, for_sale(position) if position else CARDS)
    tokens = tokens_in(payment) if payment and payment != ["free"] else None
    return Buy(card, tokens, tuple(sorted(discard)))


def _cards_given_up(words: Sequence[str], position: AnyPosition | None) -> list[int] | None:
    """Reads a list of ids or of faces, or a number of gold cards, which are all alike."""
    owned = position.player.cards if position else CARDS
    if (ids := without_points(words)[0]) and all(map(str.isdigit, ids)):
        return [card_named([id]) for id in ids]
    match words:
        case ["GOLDCARD"] | [_, "GOLDCARD"] if position and words[0] in ("GOLDCARD", *COUNTS):
            count, cards = COUNTS.get(words[0], 1), gold_cards(position.player)
            if count > len(cards):
                raise IllegalMove(Message("rules.too_few_gold_cards", count=len(cards)))
            return cards[:count]
        case ["GOLDCARD", *ids] if ids and all(map(str.isdigit, ids)):
            return [card_named([id]) for id in ids]
    faces: list[list[str]] = []
    for before, word in zip(["", *words], words):
        names_a_sort = word in SORTS or (is_colour(word) and before not in COUNTS)
        if names_a_sort and before not in ("orient", "double"):
            faces.append([])
        elif not faces:
            return None
        faces[-1].append(word)
    return [card_named(face, owned) for face in faces] or None


def _keep(words: tuple[str, ...], position: AnyPosition | None) -> Move:
    if len(words) == 2 and words[0] == "-":  # This is how the other seats see the move.
        return Keep(-id_among(words[1], DECKS, "notation.no_deck"))
    return Keep(card_named(words, position.offered if position else CARDS))


def _move(words: tuple[str, ...], position: AnyPosition | None) -> Move | None:
    to = next((place for place, word in enumerate(words) if word in ("to", "onto")), None)
    if to is None and len(words) == 2 and all(map(str.isdigit, words)):
        return MoveStronghold(card_named(words[:1]), card_named(words[1:]))
    if not to or to == len(words) - 1:
        return None
    source, card = (_face_up_card(part, position) for part in (words[:to], words[to + 1 :]))
    return MoveStronghold(source, card)


_LEVELS = COUNTS | ROMAN
_READERS = {"reserve": _reserve, "buy": _buy, "keep": _keep, "move": _move}
"""The moves of any other verb have one field at most, and are read by `_simple_move`."""
