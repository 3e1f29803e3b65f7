"""Writes and reads the `Position:` headers, each of which states one part of a position."""

import re
from collections.abc import Iterable, Iterator

from splendor.messages import Message
from splendor.records.from_position.setup import Setup, tokens_not_held
from splendor.records.text import refusal
from splendor.rules.moves import spell
from splendor.rules.pieces import GOLD, LETTERS, LEVELS, Tokens, tokens_of
from splendor.rules.position import Player
from splendor.rules.state import State
from splendor.rules.variant import Rules

_MOVER = r"(?:round (\d{1,9}) )?player ([1-4]) to move"
_ROW = r"row ([1-3]) shows((?: \d{1,9}| -)+)"
_BANK = r"bank holds ([wugrky]+|nothing)"
_PLAYER = (
    r"player ([1-4]) has (\d{1,9}) points?(?: tokens ([wugrky]+))?(?: bonuses ([wugrk]+))?"
    r"(?: reserved((?: (?:blind )?\d{1,9}| deck[1-3])+))?(?: nobles?((?: \d{1,9})+))?"
)
_EXAMPLES = {
    "player": "player 1 has 4 points, tokens WY, bonuses UUG, reserved 47 deck2, nobles 3",
    "row": "row 1 shows 22 27 28 23",
    "bank": "bank holds WWUY",
}


def position_headers(setup: Setup | State) -> Iterator[tuple[str, str]]:
    rounds, mover = divmod(setup.turn, len(setup.players))
    yield "Position", f"round {rounds + 1}, player {mover + 1} to move"
    for level, row in zip(LEVELS, setup.market):
        yield "Position", f"row {level} shows {_spaced(card or '-' for card in row)}"
    if setup.rules.solo:
        yield "Position", f"bank holds {spell(setup.bank) or 'nothing'}"
    for seat, player in enumerate(setup.players):
        parts = {
            f"player {seat + 1} has": f"{player.points} point{'s' * (player.points != 1)}",
            "tokens": spell(player.tokens),
            "bonuses": spell(player.bonuses),
            "reserved": _spaced(map(_reserve, player.reserved, player.blind)),
            "nobles": _spaced(player.nobles),
        }
        yield "Position", ", ".join(f"{word} {value}" for word, value in parts.items() if value)
    yield "Nobles", _spaced(setup.nobles) or "none"


class PositionReader:
    def __init__(self, rules: Rules, players: int) -> None:
        self._rules, self._seats = rules, range(players)
        self._stated: set[Message] = set()
        self._turn = 0
        self._bank: Tokens | None = None
        self._rows: list[tuple[int | None, ...]] = [()] * len(LEVELS)
        self._players = [Player()] * players

    def read(self, words: list[str]) -> None:
        text = " ".join(words)
        if found := re.fullmatch(_MOVER, text):
            part = Message("position.part.mover")
            self._turn = (int(found[1] or 1) - 1) * len(self._seats) + self._seat(found[2])
        elif found := re.fullmatch(_ROW, text):
            part = Message("position.part.row", level=int(found[1]))
            row = (None if word == "-" else int(word) for word in found[2].split())
            self._rows[int(found[1]) - 1] = tuple(row)
        elif found := re.fullmatch(_BANK, text):
            part = Message("position.part.bank")
            self._bank = _tokens("" if found[1] == "nothing" else found[1])
        elif found := re.fullmatch(_PLAYER, text):
            part = Message("position.part.player", number=int(found[1]))
            self._players[self._seat(found[1])] = _player(*found.groups("")[1:])
        else:
            example = _EXAMPLES.get(text.partition(" ")[0], "round 9, player 2 to move")
            raise refusal("position.unreadable", text=text, example=example)
        if part in self._stated:
            raise refusal("position.part_twice", part=part)
        self._stated.add(part)

    def setup(self, nobles: tuple[int, ...]) -> Setup:
        needed = [Message("position.part.mover")]
        needed += [Message("position.part.row", level=level) for level in LEVELS]
        needed += [Message("position.part.player", number=seat + 1) for seat in self._seats]
        needed += [Message("position.part.bank")] if self._rules.solo else []
        for part in needed:
            if part not in self._stated:
                raise refusal("position.part_missing", part=part)
        bank = self._bank or tokens_not_held(self._rules, self._players)
        rows, players = tuple(self._rows), tuple(self._players)
        return Setup(self._rules, self._turn, bank, rows, nobles, players)

    def _seat(self, number: str) -> int:
        if int(number) - 1 not in self._seats:
            raise refusal("position.no_such_player", number=int(number))
        return int(number) - 1


def _player(points: str, tokens: str, bonuses: str, reserved: str, nobles: str) -> Player:
    hand = re.findall(r"(blind |deck)?(\d+)", reserved)
    return Player(
        tokens=_tokens(tokens),
        reserved=tuple(-int(id) if how == "deck" else int(id) for how, id in hand),
        blind=tuple(bool(how) for how, _ in hand),
        nobles=tuple(map(int, nobles.split())),
        bonuses=_tokens(bonuses)[:GOLD],
        points=int(points),
    )


def _tokens(letters: str) -> Tokens:
    return tokens_of(map(LETTERS.index, letters.upper()))


def _reserve(card: int, blind: bool) -> str:
    return f"deck{-card}" if card < 0 else f"blind {card}" if blind else str(card)


def _spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))
