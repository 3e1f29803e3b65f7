"""The pieces of the game: tokens, development cards, their decks, and nobles."""

import csv
import os
from collections.abc import Iterable, Iterator, Mapping
from operator import add, sub
from types import MappingProxyType
from typing import NamedTuple

DIAMOND, SAPPHIRE, EMERALD, RUBY, ONYX, GOLD = COLOURS = range(6)
GEMS = range(GOLD)
LETTERS = "WUGRKY"
LEVELS = (1, 2, 3)

Tokens = tuple[int, ...]
"""A count for each colour, in the order of `LETTERS`. Costs and bonuses have no entry for gold."""

NO_TOKENS: Tokens = (0,) * len(COLOURS)


def tokens_of(colours: Iterable[int]) -> Tokens:
    listed = list(colours)
    return tuple(listed.count(colour) for colour in COLOURS)


def colours_of(tokens: Tokens) -> list[int]:
    return [colour for colour, count in enumerate(tokens) for _ in range(count)]


def plus(these: Tokens, those: Tokens) -> Tokens:
    return tuple(map(add, these, those))


def minus(these: Tokens, those: Tokens) -> Tokens:
    return tuple(map(sub, these, those))


def lacking(needed: Tokens, held: Tokens) -> Tokens:
    """Returns what is still needed of each colour. A surplus in one does not help another."""
    return tuple([need - have if need > have else 0 for need, have in zip(needed, held)])


ONE: tuple[Tokens, ...] = tuple(tokens_of([colour]) for colour in COLOURS)
"""`ONE[colour]` is a single token of that colour."""


class Card(NamedTuple):
    id: int
    level: int
    bonus: int
    points: int
    cost: Tokens

    @property
    def deck(self) -> int:
        """Returns the id of the deck that the card belongs to."""
        return _DECK_OF[self.id]

    @property
    def bonuses(self) -> Tokens:
        """Returns how many bonuses of each gem the card gives."""
        return ONE[self.bonus][:GOLD]


class Deck(NamedTuple):
    """A deck has its own row of face-up cards. Several decks may have the same level."""

    id: int
    """Ids count from 1. A view shows an unseen card as minus the id of its deck."""
    name: str
    """The deck's name in a move, as in `reserve deck2`."""
    level: int
    face_up: int
    cards: tuple[int, ...]

    @property
    def row(self) -> int:
        """Returns the deck's index in a position's `market` and `decks`."""
        return self.id - 1


class Noble(NamedTuple):
    id: int
    points: int
    needs: Tokens


def _rows(name: str) -> Iterator[list[str]]:
    path = os.path.join(os.path.dirname(__file__), "data", name)
    with open(path, encoding="ascii", newline="") as file:
        next(file)  # The first line names the columns.
        yield from csv.reader(file)


CARDS: Mapping[int, Card] = MappingProxyType(
    {
        int(id): Card(int(id), int(level), LETTERS.index(bonus), int(points), tuple(map(int, cost)))
        for id, level, bonus, points, *cost in _rows("cards.csv")
    }
)
NOBLES: Mapping[int, Noble] = MappingProxyType(
    {
        int(id): Noble(int(id), int(points), tuple(map(int, needs)))
        for id, points, *needs in (*_rows("nobles.csv"), *_rows("extra_nobles.csv"))
    }
)
"""These are all twelve nobles, with the two that a house rule adds."""
BASE_NOBLES = tuple(int(id) for id, *_ in _rows("nobles.csv"))
"""These are the ids of the base game's ten nobles. Seeds and deal codes depend on them."""
CARDS_BY_LEVEL = tuple(
    tuple(card.id for card in CARDS.values() if card.level == level) for level in LEVELS
)
"""These are the base game's cards. Seeds and deal codes depend on them."""
DECKS: Mapping[int, Deck] = MappingProxyType(
    {
        level: Deck(id=level, name=f"deck{level}", level=level, face_up=4, cards=cards)
        for level, cards in zip(LEVELS, CARDS_BY_LEVEL)
    }
)
_DECK_OF = {card: deck.id for deck in DECKS.values() for card in deck.cards}


def deck_of(card: int) -> Deck:
    """Returns the deck of a card, which may be an unseen one."""
    return DECKS[-card if card < 0 else _DECK_OF[card]]
