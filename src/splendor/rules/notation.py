"""Reading moves as people type them. A verb starts each step, and the words after it say what.

A real card has no number, so cards and nobles can also be named by what is printed on them.
"""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from splendor.messages import Listing, Message, one_of
from splendor.rules.errors import IllegalMove
from splendor.rules.expansions.notation import expansion_move
from splendor.rules.moves import KINDS, Buy, Move, Reserve, ReserveBlind
from splendor.rules.pieces import ALL_CARDS, CARDS, GOLD, LEVELS, NOBLES, ONE, Card, Tokens
from splendor.rules.position import AnyPosition, face_up, for_sale
from splendor.rules.spelling import COUNTS, VERBS, fold, is_colour, plain_words, tokens_in
from splendor.rules.words import COLOUR_NAMES, counted

_MOST_LISTED = 8
_ROMAN = {"i": 1, "ii": 2, "iii": 3}
_PAYING = ("pay", "with", "for", "using")
_NUMBER = "[0-9]+|zero|one|two|three|four|five"
_LEVEL = re.compile(rf"\b(?:level|l) ({_NUMBER}|i{{1,3}})\b")
_POINTS = re.compile(rf"\b(?:with |for |worth |scores |now |total )?({_NUMBER}) point\b")
_FACE_IN_A_LIST = re.compile(
    r"(?:\b(?!blind|reserved|shows|nobles?\b)[a-z]{1,9} ?(?:card ?)?)?\([^()]{1,80}\)"
)


class Phrase(NamedTuple):
    """One step as it was typed. A record also has the verbs `draw` and `resign`."""

    verb: str
    words: tuple[str, ...]


def parse_move(text: str, position: AnyPosition | None = None) -> Move:
    """Returns the move that a text means, or raises `IllegalMove`. It may not be legal.

    With a position, a card's description need only tell it from the others that the mover sees.
    """
    if move := expansion_move(text):
        return move
    first, *others = phrases(text)
    if others:
        raise IllegalMove(Message("notation.several_moves", text=text, moves=len(others) + 1))
    return move_of(first, position)


@lru_cache(maxsize=4096)
def phrases(text: str) -> tuple[Phrase, ...]:
    """Splits a text into steps, without any that only mentions a reserve's gold or a score."""
    words = plain_words(text)
    if mixed := re.search(r"\b(?:[wugrky][1-9])+[wugrky]+\b", fold(text)):
        raise IllegalMove(Message("notation.count_each_letter", text=mixed[0].upper()))
    if not words or words[0] not in VERBS:
        raise _no_move(text)
    starts = [place for place, word in enumerate(words) if word in VERBS]
    found: list[Phrase] = []
    for start, end in zip(starts, [*starts[1:], None]):
        phrase = Phrase(words[start], tuple(words[start + 1 : end]))
        is_gold = _takes_a_gold(phrase) and any(other.verb == "reserve" for other in found[-2:])
        is_score = found and phrase.verb == "take" and phrase.words[1:] == ("point",)
        if not (is_gold or is_score):
            found.append(phrase)
    return tuple(found)


def _takes_a_gold(phrase: Phrase) -> bool:
    words = [word for word in phrase.words if word not in ("1", "one", "token")]
    is_one_colour = len(words) == 1 and is_colour(words[0])
    return phrase.verb == "take" and is_one_colour and tokens_in(words) == ONE[GOLD]


def _no_move(text: str) -> IllegalMove:
    verbs = one_of(dict.fromkeys(kind.verb for kind in KINDS))
    return IllegalMove(Message("notation.no_move", text=text, verbs=verbs))


def move_of(phrase: Phrase, position: AnyPosition | None = None) -> Move:
    verb, words = phrase
    kinds = [kind for kind in KINDS if kind.verb == verb]
    if not kinds:
        raise _no_move(verb)
    if verb == "reserve":
        move = _reserve(words, position) if words else None
    elif verb == "buy":
        move = _buy(words, position) if words else None
    else:
        move = _simple_move(kinds[0], words, position)
    if move is None:
        text = " ".join([verb, *words])
        examples = one_of(example for kind in kinds for example in kind.examples)
        raise IllegalMove(Message("notation.unreadable", text=text, examples=examples))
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
            fields = [card_named(words, face_up(position) if position else CARDS)]
        case ("noble",), (_, *_):
            fields = [noble_named(words, position.nobles if position else NOBLES)]
        case _:
            return None
    move: Move = kind(*fields)
    return move


def _reserve(words: tuple[str, ...], position: AnyPosition | None) -> Move | None:
    if len(words) > 1 and words[-1] in ("gold", "y"):  # This allows "reserve 27 + gold".
        *card, last = words[:-1]
        numbers_a_deck = "deck" in card and not any(map(str.isdigit, card))
        joins = last in ("with", "for") or (last in ("1", "one") and not numbers_a_deck)
        words = tuple(card) if card and joins else words[:-1]
    names_only_a_level = len(words) == 2 and words[0] in ("level", "l")
    if "deck" not in words and not names_only_a_level:
        return _simple_move(Reserve, words, position)
    deck = [word for word in words if word not in ("deck", "level", "l")]
    if len(deck) != 1:
        return None
    number = (COUNTS | _ROMAN).get(deck[0], deck[0])
    return ReserveBlind(_id(str(number), LEVELS, "notation.no_deck"))


def _buy(words: tuple[str, ...], position: AnyPosition | None) -> Move | None:
    if words[0] in _PAYING or words[-1] in _PAYING:
        return None
    rest, points = _without_points(words)
    paying = next((place for place, word in enumerate(rest) if word in _PAYING), len(rest))
    face = rest[:paying] if points is None else [*rest[:paying], str(points), "point"]
    payment = [word for word in rest[paying:] if word not in _PAYING]
    card = card_named(face, for_sale(position) if position else CARDS)
    return Buy(card, tokens_in(payment) if payment and payment != ["free"] else None)


def card_named(words: Sequence[str], at_hand: Collection[int] = CARDS) -> int:
    """Finds a card by its id, or by any of its level, points, colour and whole cost.

    If several cards fit, only those `at_hand` count.
    """
    rest, points = _without_points(words)
    if len(rest) == 1 and rest[0].isdigit():  # Points after an id may be the player's total.
        return _id(rest[0], ALL_CARDS, "notation.no_card")
    text = " ".join(rest)
    level = _number(found[1]) if (found := _LEVEL.search(text)) else None
    rest = [word for word in _LEVEL.sub("", text, 1).split() if word != "for"]
    bonus = tokens_in([rest.pop(0)]).index(1) if rest and is_colour(rest[0]) else None
    cost = tokens_in(rest) if rest else None

    def fits(card: Card) -> bool:
        stated = level, points, bonus, cost
        printed = card.level, card.points, card.bonus, (*card.cost, 0)
        return all(part in (None, real) for part, real in zip(stated, printed))

    fitting = [id for id, card in CARDS.items() if fits(card)]
    near = fitting if len(fitting) == 1 else [id for id in fitting if id in at_hand]
    if len(near) == 1:
        return near[0]
    if not near:
        code = "notation.face_not_here" if fitting else "notation.no_such_face"
        raise IllegalMove(Message(code, example=face_text(28)))
    shown = (Message("notation.card", card=id, face=face_text(id)) for id in near[:_MOST_LISTED])
    code = "notation.many_fit" if len(near) > _MOST_LISTED else "notation.several_fit"
    cards = Listing("clauses", tuple(shown))
    raise IllegalMove(Message(code, fitting=len(near), cards=cards, more=len(near[_MOST_LISTED:])))


def noble_named(words: Sequence[str], at_hand: Collection[int] = NOBLES) -> int:
    """Finds a noble by its id, by what it needs, or by those colours alone."""
    words, _ = _without_points(words)
    if len(words) == 1 and words[0].isdigit():
        return _id(words[0], NOBLES, "notation.no_noble")
    needs = tokens_in([word for word in words if word not in ("with", "for")])
    for id, noble in NOBLES.items():
        if needs in ((*noble.needs, 0), (*(min(1, need) for need in noble.needs), 0)):
            return id
    code = "notation.no_such_needs" if at_hand else "notation.no_nobles_left"
    choices = one_of(f"({_cost_text(NOBLES[id].needs)})" for id in at_hand)
    raise IllegalMove(Message(code, needs=_cost_text(needs), choices=choices))


def with_numbers(text: str) -> str:
    """Puts ids in place of cards like "red (2 white, 2 red)" and nobles like "(4 red, 4 black)"."""

    def number(face: re.Match[str]) -> str:
        words = plain_words(face[0])
        return f" {noble_named(words) if face[0][0] == '(' else card_named(words)} "

    return _FACE_IN_A_LIST.sub(number, text)


def face_text(id: int) -> str:
    """Returns a card's face in the form in which it can be typed in a move."""
    card = ALL_CARDS[id]
    points = f", {counted(card.points, 'point')}" if card.points else ""
    return f"{COLOUR_NAMES[card.bonus]} card ({_cost_text(card.cost)}{points})"


def _cost_text(cost: Tokens) -> str:
    return ", ".join(f"{count} {COLOUR_NAMES[gem]}" for gem, count in enumerate(cost) if count)


def _id(word: str, ids: Collection[int], error_code: str) -> int:
    if not (word.isascii() and word.isdigit() and int(word) in ids):
        raise IllegalMove(Message(error_code, given=word, highest=len(ids)))
    return int(word)


def _without_points(words: Sequence[str]) -> tuple[list[str], int | None]:
    """Returns the words without a part such as "2 points", and that number."""
    text = " ".join(words)
    found = _POINTS.search(text)
    return _POINTS.sub("", text, 1).split(), _number(found[1]) if found else None


def _number(word: str) -> int:
    return int(word) if word.isdigit() else (COUNTS | _ROMAN).get(word, 0)
