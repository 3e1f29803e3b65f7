"""Setting up a game."""

from collections.abc import Iterable
from operator import index
from random import SystemRandom
from typing import NamedTuple

from splendor.rules.pieces import BASE_NOBLES, CARDS_BY_LEVEL, GEMS, Tokens
from splendor.rules.position import Player
from splendor.rules.shuffle import SplitMix64, shuffled
from splendor.rules.state import State
from splendor.rules.variant import FACE_UP, GOLD_TOKENS, Rules


class Deal(NamedTuple):
    """All the luck of a game: each level's cards, top first, and the nobles in play."""

    decks: tuple[tuple[int, ...], ...]
    nobles: tuple[int, ...]


NO_DEAL = Deal((), ())
"""Of a game that starts from a position."""


def nobles_in_play(players: int) -> int:
    return players + 1


def tokens_in_play(rules: Rules, players: int) -> Tokens:
    return (rules.gems_per_colour(players),) * len(GEMS) + (GOLD_TOKENS,)


def shuffle_deal(
    players: int, seed: int | None = None, nobles: Iterable[int] = BASE_NOBLES
) -> Deal:
    """Without a seed every draw comes from the system, so there is no seed to be guessed."""
    below = SystemRandom().randrange if seed is None else SplitMix64(index(seed)).below
    decks = tuple(shuffled(cards, below) for cards in CARDS_BY_LEVEL)
    return Deal(decks, shuffled(nobles, below)[: nobles_in_play(players)])


def set_up(rules: Rules, players: int, deal: Deal) -> State:
    return State(
        rules=rules,
        bank=tokens_in_play(rules, players),
        market=tuple(deck[:FACE_UP] for deck in deal.decks),
        decks=tuple(deck[FACE_UP:] for deck in deal.decks),
        nobles=deal.nobles,
        players=(Player(),) * players,
    )
