"""What is in the box: tokens, development cards and nobles."""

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
"""A count for each colour, in the order of `LETTERS`. Costs and bonuses stop short of gold."""

NO_TOKENS: Tokens = (0,) * len(COLOURS)


def tokens_of(colours: Iterable[int]) -> Tokens:
    listed = list(colours)
    return tuple(listed.count(colour) for colour in COLOURS)


def colours_of(tokens: Tokens) -> list[int]:
    return [colour for colour, count in enumerate(tokens) for _ in range(count)]


def plus(these: Tokens, those: Tokens) -> Tokens:
    return (*map(add, these, those),)


def minus(these: Tokens, those: Tokens) -> Tokens:
    return (*map(sub, these, those),)


def lacking(needed: Tokens, held: Tokens) -> Tokens:
    """What is still needed of each colour; a surplus in one does not help another."""
    return tuple([need - have if need > have else 0 for need, have in zip(needed, held)])


ONE: tuple[Tokens, ...] = tuple(tokens_of([colour]) for colour in COLOURS)


class Card(NamedTuple):
    id: int
    level: int
    bonus: int
    points: int
    cost: Tokens


class Noble(NamedTuple):
    id: int
    points: int
    needs: Tokens


def _rows(name: str) -> Iterator[list[str]]:
    path = os.path.join(os.path.dirname(__file__), "data", name)
    with open(path, encoding="ascii", newline="") as file:
        next(file)  # The column names.
        yield from csv.reader(file)


CARDS: Mapping[int, Card] = MappingProxyType(
    {
        int(id): Card(int(id), int(level), LETTERS.index(bonus), int(points), tuple(map(int, cost)))
        for id, level, bonus, points, *cost in _rows("cards.csv")
    }
)
ALL_NOBLES: Mapping[int, Noble] = MappingProxyType(
    {
        int(id): Noble(int(id), int(points), tuple(map(int, needs)))
        for id, points, *needs in (*_rows("nobles.csv"), *_rows("extra_nobles.csv"))
    }
)
"""With the two of the house rule."""


class _Box(dict[int, Noble]):
    def __missing__(self, id: int) -> Noble:
        return ALL_NOBLES[id]


NOBLES: Mapping[int, Noble] = MappingProxyType(_Box(list(ALL_NOBLES.items())[:10]))
"""It lists the ten of the box, on which seeds and deal codes rest, and looks up any."""
CARDS_BY_LEVEL = tuple(
    tuple(card.id for card in CARDS.values() if card.level == level) for level in LEVELS
)
