"""The pieces of the game: tokens, development cards, their decks, nobles and cities."""

import csv
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from operator import add, sub
from types import MappingProxyType
from typing import Literal, NamedTuple, cast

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


def selections(tokens: Tokens, count: int) -> tuple[Tokens, ...]:
    """Returns each distinct way to pick `count` of these tokens."""
    return tuple(map(tokens_of, dict.fromkeys(combinations(colours_of(tokens), count))))


ONE: tuple[Tokens, ...] = tuple(tokens_of([colour]) for colour in COLOURS)
"""`ONE[colour]` is a single token of that colour."""


Effect = Literal["gold", "copy", "double", "copy_take1", "take2", "discard"]
"""Each of the Orient's cards has one of these. `expansions/orient.py` says what they do."""


class Card(NamedTuple):
    id: int
    level: int
    bonus: int | None
    """This is None for a card of the Orient that has no gem printed on it."""
    points: int
    cost: Tokens

    @property
    def deck(self) -> int:
        """Returns the id of the deck that the card belongs to."""
        return _DECK_OF[self.id]

    @property
    def bonuses(self) -> Tokens:
        """Returns how many bonuses of each gem are printed on the card."""
        count = 2 if self.effect == "double" else 1
        return tuple([count * (gem == self.bonus) for gem in GEMS])

    @property
    def effect(self) -> Effect | None:
        return _EFFECTS.get(self.id)

    @property
    def discard(self) -> int | None:
        """Returns the gem of the two cards that are the whole price of a `discard` card."""
        return _DISCARDS.get(self.id)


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


class City(NamedTuple):
    """One side of a city's tile."""

    id: int
    tile: int
    name: str
    points: int
    needs: Tokens
    any: int
    """The city also needs this many cards of any single gem that `needs` does not name."""


def _rows(name: str) -> Iterator[list[str]]:
    path = os.path.join(os.path.dirname(__file__), "data", name)
    with open(path, encoding="ascii", newline="") as file:
        next(file)  # The first line names the columns.
        yield from csv.reader(file)


def _card(id: str, level: str, bonus: str, points: str, *cost: str) -> Card:
    gem = LETTERS.index(bonus) if bonus else None
    return Card(int(id), int(level), gem, int(points), tuple(map(int, cost)))


CARDS: Mapping[int, Card] = MappingProxyType(
    {int(row[0]): _card(*row) for row in _rows("cards.csv")}
)
"""These are the base game's 90 cards. Look a card up in `ALL_CARDS` if it may be an Orient card."""
_ORIENT_ROWS = {int(row[0]): row for row in _rows("orient.csv")}
ORIENT_CARDS: Mapping[int, Card] = MappingProxyType(
    {id: _card(*row[:-2]) for id, row in _ORIENT_ROWS.items()}
)
ALL_CARDS: Mapping[int, Card] = MappingProxyType({**CARDS, **ORIENT_CARDS})
_EFFECTS = {id: cast(Effect, effect) for id, (*_, effect, _) in _ORIENT_ROWS.items()}
_DISCARDS = {id: LETTERS.index(gem) for id, (*_, gem) in _ORIENT_ROWS.items() if gem}
CITIES: Mapping[int, City] = MappingProxyType(
    {
        int(id): City(int(id), int(tile), name, int(points), tuple(map(int, needs)), int(any_gem))
        for id, tile, name, points, *needs, any_gem in _rows("cities.csv")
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
BASE_DECKS = tuple(
    Deck(id=level, name=f"deck{level}", level=level, face_up=4, cards=cards)
    for level, cards in zip(LEVELS, CARDS_BY_LEVEL)
)
ORIENT_DECKS = tuple(
    Deck(
        id=len(BASE_DECKS) + level,
        name=f"orient{level}",
        level=level,
        face_up=2,
        cards=tuple(card.id for card in ORIENT_CARDS.values() if card.level == level),
    )
    for level in LEVELS
)
DECKS: Mapping[int, Deck] = MappingProxyType({deck.id: deck for deck in BASE_DECKS + ORIENT_DECKS})
_DECK_OF = {card: deck.id for deck in DECKS.values() for card in deck.cards}


def deck_of(card: int) -> Deck:
    """Returns the deck of a card, which may be an unseen one."""
    return DECKS[-card if card < 0 else _DECK_OF[card]]
