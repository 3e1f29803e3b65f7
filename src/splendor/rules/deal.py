"""Setting up a game, with a shuffle that is the same on every platform and in every release."""

from collections.abc import Callable, Iterable
from operator import index
from random import SystemRandom
from typing import NamedTuple

from splendor.rules.expansions.cities import CITIES_IN_PLAY, TILES
from splendor.rules.pieces import BASE_DECKS
from splendor.rules.position import Player
from splendor.rules.state import State
from splendor.rules.variant import Rules

_MASK = (1 << 64) - 1
_STANDARD = Rules()


class Deal(NamedTuple):
    """All the luck of a game: each deck's cards, top first, and the nobles or cities in play."""

    decks: tuple[tuple[int, ...], ...]
    nobles: tuple[int, ...]
    cities: tuple[int, ...] = ()


NO_DEAL = Deal((), ())
"""This is the deal of a game that starts from a position."""


def nobles_in_play(players: int) -> int:
    return players + 1


def shuffle_deal(players: int, seed: int | None = None, rules: Rules = _STANDARD) -> Deal:
    """Shuffles a deal. Without a seed, every draw is the system's, so no seed can be guessed.

    The pieces of the expansions are drawn last, so that they change nothing else in a seed's deal.
    """
    below = SystemRandom().randrange if seed is None else SplitMix64(index(seed)).below
    decks = tuple(shuffled(deck.cards, below) for deck in BASE_DECKS)
    nobles = shuffled(rules.nobles, below)[: nobles_in_play(players)]
    decks += tuple(shuffled(deck.cards, below) for deck in rules.decks[len(BASE_DECKS) :])
    if "cities" not in rules.expansions:
        return Deal(decks, nobles)
    tiles = [TILES[tile] for tile in shuffled(TILES, below)[:CITIES_IN_PLAY]]
    return Deal(decks, (), tuple(sides[below(len(sides))] for sides in tiles))


def set_up(rules: Rules, players: int, deal: Deal) -> State:
    return State(
        rules=rules,
        bank=rules.bank(players),
        market=tuple(cards[: deck.face_up] for deck, cards in zip(rules.decks, deal.decks)),
        decks=tuple(cards[deck.face_up :] for deck, cards in zip(rules.decks, deal.decks)),
        nobles=deal.nobles,
        players=(Player(),) * players,
        cities=deal.cities,
    )


class SplitMix64:
    """The SplitMix64 generator. Seeds are taken modulo 2**64."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def next(self) -> int:
        self._state = z = (self._state + 0x9E3779B97F4A7C15) & _MASK
        z = ((z ^ z >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        z = ((z ^ z >> 27) * 0x94D049BB133111EB) & _MASK
        return z ^ z >> 31

    def below(self, bound: int) -> int:
        return self.next() % bound  # The bias is under one part in 10**17 for a deck.


def shuffled(items: Iterable[int], below: Callable[[int], int]) -> tuple[int, ...]:
    """Shuffles by Fisher-Yates, from the last place down. `below(n)` draws from 0 to n - 1."""
    order = list(items)
    for place in range(len(order) - 1, 0, -1):
        other = below(place + 1)
        order[place], order[other] = order[other], order[place]
    return tuple(order)
