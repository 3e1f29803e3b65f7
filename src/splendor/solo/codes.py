"""A deal code is a word of letters and digits that holds a whole solo deal.

After a digit for its format, the word is one number in base 62. That holds the rules, the decks,
the nobles and any winning line, each as a choice among known options, and then a checksum. So it
needs no server, seed or solver. Decoding replays the winning line, which proves that the deal can
be won in that many turns (its par).

People keep codes, so the options listed here, and their order, must never change. Any house rule
that came later is spelled out as its record header, in a code of format 2.
"""

import string
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from splendor.messages import InvalidValue, Message
from splendor.rules.deal import Deal, set_up
from splendor.rules.moves import Move
from splendor.rules.state import State
from splendor.rules.variant import RULE_HEADERS, Rules
from splendor.solo.challenge import Challenge

T = TypeVar("T")

_DIGITS = string.digits + string.ascii_letters  # Chat programs cut punctuation off a link.
_LONGEST = 400
_CHECKSUMS = 1 << 24
_DAMAGED = Message("solo.damaged_code")

_OPTIONS: dict[str, Sequence[object]] = {
    "solo": ("easy", "medium", "hard", "insane"),
    "goal": ("points", "cards", "both"),
    "target": range(1, 100),
    "takes": ("three", "up-to-three"),
}
_HEADERS_OF_OPTIONS = ("Solo", "Target", "Takes")
_DECKS = range(1, 41), range(41, 71), range(71, 91)
_NOBLES = range(1, 11)
_FLAGS = (False, True)
_BYTES = range(256)


@lru_cache(maxsize=1024)  # The server asks for a table's code at each move.
def encode(challenge: Challenge) -> str:
    rules, deal, choices = challenge.rules, challenge.deal, _Choices()
    for name, options in _OPTIONS.items():
        choices.put(getattr(rules, name), options)
    headers = rules.to_headers().items()
    later = "\n".join(f"{name}:{text}" for name, text in headers if name not in _HEADERS_OF_OPTIONS)
    if later:
        for byte in (len(later), *later.encode("ascii")):
            choices.put(byte, _BYTES)
    for deck, cards in zip(deal.decks, _DECKS):
        choices.put_order(deck, cards)
    choices.put_order(deal.nobles, _NOBLES)
    choices.put(challenge.arranged, _FLAGS)
    choices.put(bool(challenge.line), _FLAGS)
    state = set_up(rules, 1, deal)
    for move in challenge.line:
        choices.put(move, _moves(state))
        state = state.play(move)
    return _spelled(choices.number, format=2 if later else 1)


def decode(code: str) -> Challenge:
    """Raises `ValueError` for anything but a whole code."""
    choices = _Choices(_number(code))
    rules = Rules.from_json({name: choices.take(options) for name, options in _OPTIONS.items()})
    later = [choices.take(_BYTES) for _ in range(choices.take(_BYTES))] if code[0] == "2" else []
    for line in bytes(later).decode("ascii", "replace").splitlines():
        name, _, text = line.partition(":")
        if name not in RULE_HEADERS:
            raise InvalidValue(Message("solo.newer_code", name=name))
        rules = rules.with_header(name, text)
    decks = tuple(choices.take_order(cards, len(cards)) for cards in _DECKS)
    deal = Deal(decks, choices.take_order(_NOBLES, 2))
    arranged, winnable = choices.take(_FLAGS), choices.take(_FLAGS)
    state, moves = set_up(rules, 1, deal), []
    while winnable and not state.over:
        moves.append(choices.take(_moves(state)))
        state = state.play(moves[-1])
    if choices.number or (winnable and not state.winners):
        raise InvalidValue(_DAMAGED)
    return Challenge(rules, deal, tuple(moves), state.turn or None, arranged)


class _Choices:
    """Packs choices into one number in mixed radix. They come out in the order they were put in."""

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
    """Sorts the legal moves by their spelling, which unlike their order can never change."""
    return sorted(state.legal_moves(), key=str)


def _spelled(number: int, format: int) -> str:
    checksum = zlib.crc32(str(number).encode(), format - 1) % _CHECKSUMS
    rest, code = number * _CHECKSUMS + checksum, str(format)
    while rest:
        rest, digit = divmod(rest, len(_DIGITS))
        code += _DIGITS[digit]
    return code


def _number(code: str) -> int:
    if len(code) > _LONGEST or not set(code) <= set(_DIGITS):
        raise InvalidValue(_DAMAGED)
    whole = sum(_DIGITS.index(digit) * len(_DIGITS) ** n for n, digit in enumerate(code[1:]))
    number = whole // _CHECKSUMS
    if code not in (_spelled(number, 1), _spelled(number, 2)):
        raise InvalidValue(_DAMAGED)
    return number
