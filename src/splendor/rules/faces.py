"""Cards, nobles and posts as people name them: by number, or by what is printed on them."""

import re
from collections.abc import Collection, Sequence

from splendor.messages import Listing, Message, one_of
from splendor.rules.errors import IllegalMove
from splendor.rules.expansions.orient import COPY_CARDS, DISCARD_PRICE, GOLD_CARDS
from splendor.rules.expansions.posts import POSTS
from splendor.rules.pieces import (
    ALL_CARDS,
    CARDS,
    GOLD,
    NOBLES,
    ORIENT_CARDS,
    Card,
    Tokens,
    tokens_of,
)
from splendor.rules.spelling import COUNTS, is_colour, plain_words, tokens_in
from splendor.rules.words import COLOUR_NAMES, counted

ROMAN = {"i": 1, "ii": 2, "iii": 3}
SORTS: dict[str, Collection[int]] = {
    "orient": ORIENT_CARDS,
    "copy": COPY_CARDS,
    "double": {id for id, card in ORIENT_CARDS.items() if card.effect == "double"},
    "GOLDCARD": GOLD_CARDS,
}
"""Each of these words in a face says that the card is one of these."""

_MOST_LISTED = 8
_NUMBER = "[0-9]+|zero|one|two|three|four|five"
_LEVEL = re.compile(rf"\b(?:level|l) ({_NUMBER}|i{{1,3}})\b")
_POINTS = re.compile(rf"\b(?:with |for |worth |scores |now |total )?({_NUMBER}) point\b")
_FACE_IN_A_LIST = re.compile(
    r"(?:\b(?:double )?(?!blind|reserved|shows|nobles?\b)[a-z]{1,9} ?(?:card ?)?)?\([^()]{1,80}\)"
)


def card_named(words: Sequence[str], at_hand: Collection[int] = CARDS) -> int:
    """Finds a card by its id, or by any of its level, points, sort, colour and whole cost.

    If several cards fit, only those `at_hand` count. An Orient card that is not at hand is meant
    only if no other card fits.
    """
    rest, points = without_points(words)
    if len(rest) == 1 and rest[0].isdigit():  # Points after an id may be the player's total.
        return id_among(rest[0], ALL_CARDS, "notation.no_card")
    text = " ".join(rest)
    level = _number(found[1]) if (found := _LEVEL.search(text)) else None
    sorts = [SORTS[word] for word in rest if word in SORTS]
    rest = [word for word in _LEVEL.sub("", text, 1).split() if word not in ("for", *SORTS)]
    colour = tokens_in([rest.pop(0)]).index(1) if rest and is_colour(rest[0]) else None
    cost = tokens_in(rest) if rest else None

    def fits(card: Card) -> bool:
        stated = level, points, colour, cost
        printed = card.level, card.points, _colour(card), _price(card)
        if card.discard is not None and cost and colour is None and not sorts:
            return False  # Two gems alone, as in "buy RR", are more likely a slip.
        is_of_the_sort = all(card.id in sort for sort in sorts)
        return is_of_the_sort and all(part in (None, real) for part, real in zip(stated, printed))

    fitting = [id for id, card in ALL_CARDS.items() if fits(card)]
    likely = [id for id in fitting if id in CARDS or id in at_hand] or fitting
    near = likely if len(likely) == 1 else [id for id in likely if id in at_hand]
    if len(near) == 1:
        return near[0]
    if not near:
        code = "notation.face_not_here" if fitting else "notation.no_such_face"
        raise IllegalMove(Message(code, example=face_text(28)))
    shown = (Message("notation.card", card=id, face=face_text(id)) for id in near[:_MOST_LISTED])
    code = "notation.many_fit" if len(near) > _MOST_LISTED else "notation.several_fit"
    cards = Listing("clauses", tuple(shown))
    raise IllegalMove(Message(code, fitting=len(near), cards=cards, more=len(near[_MOST_LISTED:])))


def _colour(card: Card) -> int | None:
    return GOLD if card.effect == "gold" else card.bonus


def _price(card: Card) -> Tokens:
    """Returns the printed price, which for a `discard` card is in cards."""
    return (*card.cost, 0) if card.discard is None else tokens_of([card.discard] * DISCARD_PRICE)


def noble_named(words: Sequence[str], at_hand: Collection[int] = NOBLES) -> int:
    """Finds a noble by its id, by what it needs, or by those colours alone."""
    words, _ = without_points(words)
    if len(words) == 1 and words[0].isdigit():
        return id_among(words[0], NOBLES, "notation.no_noble")
    needs = _needs_in(words)
    for id, noble in NOBLES.items():
        if _names(needs, noble.needs):
            return id
    code = "notation.no_such_needs" if at_hand else "notation.no_nobles_left"
    choices = one_of(f"({_cost_text(NOBLES[id].needs)})" for id in at_hand)
    raise IllegalMove(Message(code, needs=_cost_text(needs), choices=choices))


def post_named(words: Sequence[str]) -> int:
    """Finds a trading post by its number, by what it needs, or by those colours alone."""
    words, _ = without_points(words)
    if len(words) == 1 and words[0].isdigit():
        return id_among(words[0], POSTS, "notation.no_post")
    needs = _needs_in(words)
    for id, printed in POSTS.items():
        if _names(needs, printed):
            return id
    choices = one_of(f"({_cost_text(printed)})" for printed in POSTS.values())
    raise IllegalMove(Message("notation.no_such_post", needs=_cost_text(needs), choices=choices))


def _needs_in(words: Sequence[str]) -> Tokens:
    return tokens_in([word for word in words if word not in ("with", "for")])


def _names(typed: Tokens, printed: Tokens) -> bool:
    return typed in ((*printed, 0), (*(min(1, need) for need in printed), 0))


def with_numbers(text: str) -> str:
    """Puts ids in place of cards like "red (2 white, 2 red)" and nobles like "(4 red, 4 black)"."""

    def number(face: re.Match[str]) -> str:
        words = plain_words(face[0])
        return f" {noble_named(words) if face[0][0] == '(' else card_named(words)} "

    return _FACE_IN_A_LIST.sub(number, text)


def face_text(id: int) -> str:
    """Returns a card's face in the form in which it can be typed in a move."""
    card = ALL_CARDS[id]
    if card.bonus is None:
        sort = "gold" if card.effect == "gold" else "copy"
    else:
        sort = "double " * (card.effect == "double") + COLOUR_NAMES[card.bonus]
    price = _cost_text(_price(card)) + " cards" * (card.discard is not None)
    points = f", {counted(card.points, 'point')}" if card.points else ""
    return f"{sort} card ({price}{points})"


def _cost_text(cost: Tokens) -> str:
    return ", ".join(f"{count} {COLOUR_NAMES[gem]}" for gem, count in enumerate(cost) if count)


def id_among(word: str, ids: Collection[int], error_code: str) -> int:
    if not (word.isascii() and word.isdigit() and int(word) in ids):
        raise IllegalMove(Message(error_code, given=word, highest=len(ids)))
    return int(word)


def without_points(words: Sequence[str]) -> tuple[list[str], int | None]:
    """Returns the words without a part such as "2 points", and that number."""
    text = " ".join(words)
    found = _POINTS.search(text)
    return _POINTS.sub("", text, 1).split(), _number(found[1]) if found else None


def _number(word: str) -> int:
    return int(word) if word.isdigit() else (COUNTS | ROMAN).get(word, 0)
