"""Recognises the positions of a game by what a spectator sees of them.

A game is told by its face-up cards, since two deals almost never share most of them. Names, hidden
cards, tokens, seats and the order of the cards play no part.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from splendor.rules.game import Game
from splendor.rules.pieces import BASE_DECKS, GEMS
from splendor.rules.position import AnyPosition

MOST_CHANGED_CARDS = 1
"""A position matches if it differs by this many face-up cards, whatever else it holds."""
MOST_CHANGED_PIECES, MOST_CHANGED_BONUSES = 3, 4
"""It also matches if it differs by this many cards and tiles, and the bonuses are this close."""

_TILES, _CARDS = 5, 4 * len(BASE_DECKS)
_BOARD = _CARDS + len(GEMS)
_FIRST_CITY = 100


class Sight(NamedTuple):
    """The part of a position by which it is matched."""

    tiles: frozenset[int]
    """The nobles, also those that have visited a player, or else the cities."""
    cards: frozenset[int]
    """The face-up cards of the base game."""
    bonuses: bytes
    """For each gem, the bonuses of all players together."""

    @staticmethod
    def of(position: AnyPosition) -> "Sight":
        board = _board_of(position)
        return Sight(_tiles_of(position), frozenset(board[:_CARDS]) - {0}, board[_CARDS:])


class Trail:
    """All that one game has shown so far, packed into a few hundred bytes.

    The bytes are its tiles, and then the cards and bonuses of each board. 0 is an empty place.
    """

    __slots__ = "never_shown", "packed", "tiles"

    def __init__(self, packed: bytes) -> None:
        if len(packed) <= _TILES or (len(packed) - _TILES) % _BOARD:
            raise ValueError("the trail is damaged")
        self.packed, self.tiles = packed, frozenset(packed[:_TILES]) - {0}
        self.never_shown = ~_mask(set(b"".join(cards for cards, _ in self._boards())))

    @staticmethod
    def of(game: Game) -> "Trail":
        states = [*(before for before, _, _ in game.steps()), game.state]
        runs = groupby(states, lambda state: (state.market, [p.bonuses for p in state.players]))
        boards = b"".join(_board_of(next(run)) for _, run in runs)
        return Trail(bytes(sorted(_tiles_of(states[0]))).ljust(_TILES, b"\0") + boards)

    def has(self, sight: Sight) -> bool:
        """Says whether the game has been at this position, or at one very like it."""
        changed_tiles = _changes(sight.tiles, self.tiles)
        for cards, bonuses in self._boards():
            changed = _changes(sight.cards, frozenset(cards) - {0})
            if changed <= MOST_CHANGED_CARDS or (
                changed + changed_tiles <= MOST_CHANGED_PIECES
                and sum(abs(a - b) for a, b in zip(bonuses, sight.bonuses)) <= MOST_CHANGED_BONUSES
            ):
                return True
        return False

    def _boards(self) -> Iterator[tuple[bytes, bytes]]:
        for at in range(_TILES, len(self.packed), _BOARD):
            yield self.packed[at : at + _CARDS], self.packed[at + _CARDS : at + _BOARD]


def games_with(trails: Mapping[str, Trail], sights: Iterable[Sight]) -> set[str]:
    """Returns the keys of the games that have been at any of the positions.

    Nearly every game is ruled out at once, by how many of the cards it has never shown.
    """
    found = set()
    for sight in set(sights):
        cards = _mask(sight.cards)
        for id, trail in trails.items():
            if (new := (cards & trail.never_shown).bit_count()) <= MOST_CHANGED_PIECES:
                is_close = new + _changes(sight.tiles, trail.tiles) <= MOST_CHANGED_PIECES
                if (is_close or new <= MOST_CHANGED_CARDS) and trail.has(sight):
                    found.add(id)
    return found


def shows_the_same(one: AnyPosition, other: AnyPosition) -> bool:
    return _board_of(one) == _board_of(other)


def _tiles_of(position: AnyPosition) -> frozenset[int]:
    visited = (noble for player in position.players for noble in player.nobles)
    return frozenset([*position.nobles, *visited, *(_FIRST_CITY + id for id in position.cities)])


def _board_of(position: AnyPosition) -> bytes:
    cards = [card or 0 for row in position.market[: len(BASE_DECKS)] for card in row]
    return bytes([*cards, *map(sum, zip(*(player.bonuses for player in position.players)))])


def _changes(one: frozenset[int], other: frozenset[int]) -> int:
    return max(len(one), len(other)) - len(one & other)


def _mask(cards: Iterable[int]) -> int:
    return sum(1 << card for card in cards)
