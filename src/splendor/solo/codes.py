"""A deal as a word to pass on.

The word is one number in base 62. It holds the rules, the decks, the nobles and any winning line,
each as a choice among known options, and then a checksum. So it needs no server, seed or solver,
and its par is proven on reading. Codes are kept by people: a new layout needs a new `_FORMAT`.
"""

import string
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from splendor.rules.deal import Deal, nobles_in_play, set_up
from splendor.rules.moves import Move
from splendor.rules.pieces import CARDS_BY_LEVEL, NOBLES
from splendor.rules.state import State
from splendor.rules.turn import after
from splendor.rules.variant import GOALS, HIGHEST_TARGET, SOLO_LEVELS, TAKES, Rules
from splendor.solo.challenge import Challenge

T = TypeVar("T")

_DIGITS = string.digits + string.ascii_letters  # No signs: chat programs cut them off a link.
_FORMAT = "1"
_LONGEST = 400
_CHECKSUMS = 1 << 24
_TARGETS = range(1, HIGHEST_TARGET + 1)
_FLAGS = (False, True)
_DAMAGED = "this is no deal code, or a part of it is missing; copy the whole of it again"


@lru_cache(maxsize=1024)  # A table's is stored with each move.
def encode(challenge: Challenge) -> str:
    rules, deal, choices = challenge.rules, challenge.deal, _Choices()
    choices.put(rules.solo, SOLO_LEVELS)
    choices.put(rules.goal, GOALS)
    choices.put(rules.target, _TARGETS)
    choices.put(rules.takes, TAKES)
    for deck, cards in zip(deal.decks, CARDS_BY_LEVEL):
        choices.put_order(deck, cards)
    choices.put_order(deal.nobles, NOBLES)
    choices.put(challenge.arranged, _FLAGS)
    choices.put(bool(challenge.line), _FLAGS)
    state = set_up(rules, 1, deal)
    for move in challenge.line:
        choices.put(move, _moves(state))
        state = after(state, move)
    return _spelled(choices.number)


def decode(code: str) -> Challenge:
    """Raises `ValueError` for anything but a whole code."""
    choices = _Choices(_number(code))
    rules = Rules(
        choices.take(SOLO_LEVELS), choices.take(GOALS), choices.take(_TARGETS), choices.take(TAKES)
    )
    decks = tuple(choices.take_order(cards, len(cards)) for cards in CARDS_BY_LEVEL)
    deal = Deal(decks, choices.take_order(NOBLES, nobles_in_play(1)))
    arranged, winnable = choices.take(_FLAGS), choices.take(_FLAGS)
    state, line = set_up(rules, 1, deal), []
    while winnable and not state.over:
        line.append(choices.take(_moves(state)))
        state = after(state, line[-1])
    if choices.number or (winnable and not state.winners):
        raise ValueError(_DAMAGED)
    return Challenge(rules, deal, tuple(line), state.turn or None, arranged)


class _Choices:
    """A number in mixed radix. Choices are taken in the order in which they were put."""

    def __init__(self, number: int = 0) -> None:
        self.number, self._weight = number, 1

    def put(self, chosen: T, options: Sequence[T]) -> None:
        self.number += options.index(chosen) * self._weight
        self._weight *= len(options)

    def take(self, options: Sequence[T]) -> T:
        self.number, place = divmod(self.number, len(options))
        return options[place]

    def put_order(self, order: Iterable[int], pieces: Iterable[int]) -> None:
        left = sorted(pieces)
        for piece in order:
            self.put(piece, left)
            left.remove(piece)

    def take_order(self, pieces: Iterable[int], count: int) -> tuple[int, ...]:
        left = sorted(pieces)
        return tuple(left.pop(self.take(range(len(left)))) for _ in range(count))


def _moves(state: State) -> list[Move]:
    return sorted(state.legal_moves(), key=str)  # The spelling is fixed; the list's order is not.


def _checksum(number: int) -> int:
    return zlib.crc32(str(number).encode()) % _CHECKSUMS


def _spelled(number: int) -> str:
    rest, code = number * _CHECKSUMS + _checksum(number), _FORMAT
    while rest:
        rest, digit = divmod(rest, len(_DIGITS))
        code += _DIGITS[digit]
    return code


def _number(code: str) -> int:
    if len(code) > _LONGEST or not set(code) <= set(_DIGITS):
        raise ValueError(_DAMAGED)
    whole = sum(_DIGITS.index(digit) * len(_DIGITS) ** n for n, digit in enumerate(code[1:]))
    number = whole // _CHECKSUMS
    if _spelled(number) != code:
        raise ValueError(_DAMAGED)
    return number
