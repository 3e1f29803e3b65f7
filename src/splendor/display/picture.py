"""Lays a view out as plain shapes, which a notebook draws as SVG and an environment as pixels."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from splendor.display.board import headline
from splendor.display.text import printable
from splendor.rules.pieces import ALL_CARDS, COLOURS, DECKS, GOLD, LETTERS, NOBLES, Tokens
from splendor.rules.position import Player
from splendor.rules.state import View

WIDTH, HEIGHT = 800, 480
FELT, PANEL, INK, PAPER = "#17332c", "#24483f", "#1b1b1b", "#f4efe3"
FILLS = ("#e9e9e9", "#1f63c6", "#1d7d46", "#c22a35", "#38343a", "#f0bf32")
INKS = (INK, PAPER, PAPER, PAPER, PAPER, INK)
_CARD_WIDTH, _CARD_HEIGHT, _PIP = 76, 100, 20
_NAME_LENGTH = 24


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    fill: str
    radius: int = 6


class Label(NamedTuple):
    """A line of text. `x` is its left edge or its centre, and `y` is the middle of its height."""

    x: int
    y: int
    text: str
    fill: str = PAPER
    size: int = 13
    is_centred: bool = False


Shape = Box | Label


def picture(view: View, names: Sequence[str]) -> Iterator[Shape]:
    """Yields the shapes from back to front. Each colour is also marked with its letter."""
    yield Box(0, 0, WIDTH, HEIGHT, FELT, 0)
    yield Label(12, 16, headline(view), size=14)
    for place, noble in enumerate(view.nobles):
        yield Box(x := 12 + 84 * place, 32, _CARD_WIDTH, 66, "#d9c9a3")
        yield Label(x + 44, 44, f"#{noble}", INK, 11)
        yield from _pips(x + 4, 35, NOBLES[noble].needs)
    for row, deck in enumerate(reversed(view.rules.decks)):
        yield Box(12, y := 106 + 108 * row, _CARD_WIDTH, _CARD_HEIGHT, PANEL)
        yield Label(50, y + 40, "I" * deck.level, size=20, is_centred=True)
        yield Label(50, y + 66, f"{view.decks[deck.row]} left", is_centred=True)
        for slot, card in enumerate(view.market[deck.row], 1):
            yield from _card(12 + 84 * slot, y, card) if card else ()
    yield Label(12, 450, "Bank")
    for colour in COLOURS:
        yield from _chip(96 + 56 * colour, 436, 48, 28, colour, str(view.bank[colour]))
    for seat, player in enumerate(view.players):
        yield from _player(32 + 110 * seat, player, names[seat], seat == view.to_move)


def _chip(x: int, y: int, width: int, height: int, colour: int, text: str) -> Iterator[Shape]:
    yield Box(x, y, width, height, FILLS[colour], height // 2)
    centre = x + width // 2, y + height // 2
    yield Label(*centre, f"{text}{LETTERS[colour]}", INKS[colour], 12, is_centred=True)


def _pips(x: int, y: int, counts: Tokens) -> Iterator[Shape]:
    for row, gem in enumerate(gem for gem, count in enumerate(counts) if count):
        yield from _chip(x, y + _PIP * row, 30, _PIP - 2, gem, str(counts[gem]))


def _card(x: int, y: int, id: int) -> Iterator[Shape]:
    card = ALL_CARDS[id]
    yield Box(x, y, _CARD_WIDTH, _CARD_HEIGHT, "#cfc8b6")
    yield Label(x + 8, y + 11, str(card.points or ""), INK, 16)
    yield from _chip(x + 48, y + 4, 24, 24, card.bonus, "")
    yield from _pips(x + 4, y + 99 - _PIP * sum(map(bool, card.cost)), card.cost)
    yield Label(x + 48, y + 88, f"#{id}", INK, 11)


def _player(y: int, player: Player, name: str, to_move: bool) -> Iterator[Shape]:
    yield Box(440, y, 348, 102, PANEL)
    yield Label(450, y + 14, f"{'> ' * to_move}{printable(name)[:_NAME_LENGTH]}", size=14)
    yield Label(716, y + 14, f"{player.points} points", size=14)
    for colour in COLOURS:
        bonus = "" if colour == GOLD else f"+{player.bonuses[colour]} "
        yield from _chip(
            448 + 56 * colour, y + 28, 52, 24, colour, f"{player.tokens[colour]}{bonus}"
        )
    for place, card in enumerate(player.reserved):
        yield Label(450, y + 63 + 14 * place, f"Reserved: {_reserved(card)}", size=11)


def _reserved(id: int) -> str:
    if id < 0:
        return f"level {DECKS[-id].level}, unseen"
    card = ALL_CARDS[id]
    cost = " ".join(f"{count}{LETTERS[gem]}" for gem, count in enumerate(card.cost) if count)
    return f"#{id}, {card.points} points and {LETTERS[card.bonus]} for {cost}"
