"""Cards and nobles by number or by what is printed on them, since a real one has no number."""

import re
from collections.abc import Collection, Sequence

from splendor.rules.errors import IllegalMove
from splendor.rules.pieces import ALL_NOBLES, CARDS, GOLD, Card, Tokens
from splendor.rules.spelling import COUNTS, is_colour, plain_words, tokens_in
from splendor.rules.words import COLOUR_NAMES, counted, listed, quoted

_MOST_LISTED = 8
_NUMBER = "[0-9]+|zero|one|two|three|four|five"
_LEVEL = re.compile(rf"\b(?:level|l) ({_NUMBER}|i{{1,3}})\b")
_POINTS = re.compile(rf"\b(?:with |for |worth |scores |now |total )?({_NUMBER}) point\b")
_IN_A_LIST = re.compile(
    r"(?:\b(?!blind|reserved|shows|nobles?\b)[a-z]{1,9} ?(?:card ?)?)?\([^()]{1,80}\)"
)


def face_text(id: int) -> str:
    """As it can be typed."""
    card = CARDS[id]
    points = f", {counted(card.points, 'point')}" if card.points else ""
    return f"{COLOUR_NAMES[card.bonus]} card ({_cost_text(card.cost)}{points})"


def _cost_text(cost: Tokens) -> str:
    return ", ".join(f"{count} {COLOUR_NAMES[gem]}" for gem, count in enumerate(cost) if count)


def numbered(word: str, kind: str, highest: int) -> int:
    if not (word.isascii() and word.isdigit() and 1 <= int(word) <= highest):
        raise IllegalMove(f"there is no {kind} {quoted(word)}; {kind}s go from 1 to {highest}")
    return int(word)


def without_points(words: Sequence[str]) -> tuple[list[str], int | None]:
    text = " ".join(words)
    found = _POINTS.search(text)
    return _POINTS.sub("", text, 1).split(), _number(found[1]) if found else None


def card_named(words: Sequence[str], at_hand: Collection[int] = CARDS) -> int:
    """By any of level, points, colour and whole cost. Cards `at_hand` settle a doubt."""
    rest, points = without_points(words)
    if len(rest) == 1 and rest[0].isdigit():  # Points after a number may be the player's total.
        return numbered(rest[0], "card", len(CARDS))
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
        where = "that can be meant here" if fitting else "in the game"
        raise IllegalMove(f"no card {where} has that face; write it as in {face_text(28)!r}")
    shown = [f"{id}, the {face_text(id)}" for id in near[:_MOST_LISTED]]
    more = f"; and {len(near) - len(shown)} more" if len(near) > len(shown) else ""
    raise IllegalMove(f"that fits {len(near)} cards: {'; '.join(shown)}{more}")


def noble_named(words: Sequence[str], at_hand: Collection[int] = ALL_NOBLES) -> int:
    """By what it needs, or by those colours alone."""
    words, _ = without_points(words)
    if len(words) == 1 and words[0].isdigit():
        return numbered(words[0], "noble", len(ALL_NOBLES))
    needs = tokens_in([word for word in words if word not in ("with", "for")])
    for id, noble in ALL_NOBLES.items():
        if needs in ((*noble.needs, 0), (*(min(1, need) for need in noble.needs), 0)):
            return id
    choices = listed((f"({_cost_text(ALL_NOBLES[id].needs)})" for id in at_hand), "or")
    raise IllegalMove(f"no noble needs {_cost_text(needs[:GOLD]) or 'that'}; there is {choices}")


def with_numbers(text: str) -> str:
    """Each card, as "red (2 white, 2 red)", and each noble, as "(4 red, 4 black)", by its id."""

    def number(face: re.Match[str]) -> str:
        words = plain_words(face[0])
        return f" {noble_named(words) if face[0][0] == '(' else card_named(words)} "

    return _IN_A_LIST.sub(number, text)


def _number(word: str) -> int:
    return (
        int(word) if word.isdigit() else word.count("i") if word[0] == "i" else COUNTS.get(word, 0)
    )
