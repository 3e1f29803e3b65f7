"""Reading moves as people type them. A verb starts each step, and the words after it say what."""

import re
from functools import lru_cache
from typing import NamedTuple

from splendor.rules.errors import IllegalMove
from splendor.rules.faces import card_named, noble_named, numbered, without_points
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
)
from splendor.rules.pieces import ALL_NOBLES, CARDS, GOLD, LEVELS, ONE, Tokens
from splendor.rules.position import Position, VisiblePosition
from splendor.rules.spelling import COUNTS, VERBS, fold, is_colour, plain_words, tokens_in
from splendor.rules.words import listed, quoted

_EXAMPLES = {
    "take": "'take WUG' or 'take RR'",
    "reserve": "'reserve 47' or 'reserve deck2'",
    "buy": "'buy 47' or 'buy 47 pay WWY'",
    "pass": "'pass' alone",
    "return": "the tokens too, as in 'return KY'",
    "noble": "the noble's number, as in 'noble 3'",
    "box": "the token too, as in 'box G'",
}
_ROMAN = {"i": 1, "ii": 2, "iii": 3}
_PAYING = ("pay", "with", "for", "using")


class Phrase(NamedTuple):
    """One step as it was typed. A record also has the verbs `draw` and `resign`."""

    verb: str
    words: tuple[str, ...]


def parse_move(text: str, position: Position | VisiblePosition | None = None) -> Move:
    """With a position, a face need only tell its card from the others that the mover could mean."""
    first, *others = phrases(text)
    if others:
        raise IllegalMove(f"{quoted(text)} holds {len(others) + 1} moves; play one at a time")
    return move_of(first, position)


@lru_cache(maxsize=4096)
def phrases(text: str) -> tuple[Phrase, ...]:
    words = plain_words(text)
    if mixed := re.search(r"\b(?:[wugrky][1-9])+[wugrky]+\b", fold(text)):
        raise IllegalMove(f"in {quoted(mixed[0].upper())}, give every letter its count")
    if not words or words[0] not in VERBS:
        verbs = listed(_EXAMPLES, "or")
        raise IllegalMove(f"{quoted(text)} is no move; a move starts with {verbs}")
    starts = [place for place, word in enumerate(words) if word in VERBS]
    found: list[Phrase] = []
    for start, end in zip(starts, [*starts[1:], None]):
        phrase = Phrase(words[start], tuple(words[start + 1 : end]))
        is_gold = _is_gold(phrase) and any(earlier.verb == "reserve" for earlier in found[-2:])
        is_score = found and phrase.verb == "take" and phrase.words[1:] == ("point",)
        if not (is_gold or is_score):
            found.append(phrase)
    return tuple(found)


def _is_gold(phrase: Phrase) -> bool:
    """That of a reserve, which comes by itself."""
    words = [word for word in phrase.words if word not in ("1", "one", "token")]
    is_one_colour = len(words) == 1 and is_colour(words[0])
    return phrase.verb == "take" and is_one_colour and tokens_in(words) == ONE[GOLD]


def move_of(phrase: Phrase, position: Position | VisiblePosition | None = None) -> Move:
    verb, words = phrase
    match verb, words:
        case "take", (_, *_):
            return Take(_taken(words))
        case "return", (_, *_):
            return Return(tokens_in(words))
        case "box", (_, *_):
            tokens = tokens_in(words)
            if sum(tokens) != 1:
                raise IllegalMove(f"one token is boxed each turn, not {sum(tokens)}")
            return Box(tokens.index(1))
        case "reserve", (_, *_):
            if move := _reserve(words, position):
                return move
        case "buy", (_, *_) if words[-1] not in _PAYING and words[0] not in _PAYING:
            return _buy(words, position)
        case "noble", (_, *_):
            return ChooseNoble(noble_named(words, position.nobles if position else ALL_NOBLES))
        case "pass", ():
            return Pass()
    if verb not in _EXAMPLES:
        raise IllegalMove(f"'{verb}' is no move; a move starts with {listed(_EXAMPLES, 'or')}")
    raise IllegalMove(f"cannot read {quoted(' '.join([verb, *words]))}; write {_EXAMPLES[verb]}")


def _taken(words: tuple[str, ...]) -> Tokens:
    """In "take 3: red, green, blue" the count is of them all, as no take has more of one."""
    first, *rest = words
    if COUNTS.get(first) == len(rest) == 3 and all(map(is_colour, rest)):
        return tokens_in(rest)
    return tokens_in(words)


def _reserve(words: tuple[str, ...], position: Position | VisiblePosition | None) -> Move | None:
    if len(words) > 1 and words[-1] in ("gold", "y"):  # "reserve 27 + gold"
        *card, last = words[:-1]
        numbers_a_deck = "deck" in card and not any(map(str.isdigit, card))
        joins = last in ("with", "for") or (last in ("1", "one") and not numbers_a_deck)
        words = tuple(card) if card and joins else words[:-1]
    names_only_a_level = len(words) == 2 and words[0] in ("level", "l")
    if "deck" not in words and not names_only_a_level:
        return Reserve(card_named(words, _face_up(position) if position else CARDS))
    level = [word for word in words if word not in ("deck", "level", "l")]
    if len(level) != 1:
        return None
    number = (COUNTS | _ROMAN).get(level[0], level[0])
    return ReserveBlind(numbered(str(number), "deck", len(LEVELS)))


def _buy(words: tuple[str, ...], position: Position | VisiblePosition | None) -> Move:
    rest, points = without_points(words) if "point" in words else (list(words), None)
    paying = next((place for place, word in enumerate(rest) if word in _PAYING), len(rest))
    face = rest[:paying] if points is None else [*rest[:paying], str(points), "point"]
    payment = [word for word in rest[paying:] if word not in _PAYING]
    hand = position.players[position.mover].reserved if position else ()
    card = card_named(face, [*_face_up(position), *hand] if position else CARDS)
    return Buy(card, tokens_in(payment) if payment and payment != ["free"] else None)


def _face_up(position: Position | VisiblePosition) -> list[int]:
    return [card for row in position.market for card in row if card]
