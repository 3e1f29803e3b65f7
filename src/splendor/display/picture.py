"""Lays a view out as plain shapes, which a notebook draws as SVG and an environment as pixels."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from splendor.display import captions
from splendor.display.board import headline
from splendor.display.text import printable
from splendor.rules.expansions.cities import nearest_city
from splendor.rules.expansions.orient import DISCARD_PRICE
from splendor.rules.expansions.posts import POSTS
from splendor.rules.pieces import (
    ALL_CARDS,
    CITIES,
    COLOURS,
    GOLD,
    LETTERS,
    LEVELS,
    NOBLES,
    ORIENT_DECKS,
    Deck,
    Tokens,
)
from splendor.rules.position import Player
from splendor.rules.state import View

WIDTH, HEIGHT = 800, 480
"""This is the size of the base game's picture. Expansions need more room: see `size`."""
FELT, PANEL, INK, PAPER = "#17332c", "#24483f", "#1b1b1b", "#f4efe3"
FILLS = ("#e9e9e9", "#1f63c6", "#1d7d46", "#c22a35", "#38343a", "#f0bf32")
INKS = (INK, PAPER, PAPER, PAPER, PAPER, INK)
_CARD_WIDTH, _CARD_HEIGHT, _PIP = 76, 100, 20
_NAME_LENGTH = 24
_ORIENT_WIDTH, _POSTS_HEIGHT, _HOLDINGS_HEIGHT = 252, 56, 42
_TILE, _STRONGHOLD = "#d9c9a3", "#7b2d8e"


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


def size(view: View) -> tuple[int, int]:
    """Returns the picture's width and height, which stay the same throughout a game."""
    expansions = view.rules.expansions
    width = WIDTH + _ORIENT_WIDTH * ("orient" in expansions)
    table_height = HEIGHT + _POSTS_HEIGHT * ("posts" in expansions)
    return width, max(table_height, 32 + _seat_height(view) * len(view.players))


def picture(view: View, names: Sequence[str]) -> Iterator[Shape]:
    """Yields the shapes from back to front. Each colour is also marked with its letter."""
    width, height = size(view)
    yield Box(0, 0, width, height, FELT, 0)
    yield Label(12, 16, headline(view), size=14)
    for place, noble in enumerate(view.nobles):
        yield Box(x := 12 + 84 * place, 32, _CARD_WIDTH, 66, _TILE)
        yield Label(x + 44, 44, f"#{noble}", INK, 11)
        yield from _pips(x + 4, 35, NOBLES[noble].needs)
    for place, city in enumerate(view.cities):
        yield from _city(12 + 140 * place, 32, city)
    for deck in reversed(view.rules.decks):
        yield from _row(view, deck, names)
    yield Label(12, 450, "Bank")
    for colour in COLOURS:
        yield from _chip(96 + 56 * colour, 436, 48, 28, colour, str(view.bank[colour]))
    for place, post in enumerate(POSTS if "posts" in view.rules.expansions else ()):
        yield from _post(12 + 84 * place, 472, post)
    for seat, player in enumerate(view.players):
        x, y = width - 360, 32 + _seat_height(view) * seat
        yield Box(x, y, 348, _seat_height(view) - 8, PANEL)
        yield from _player(x, y, player, names[seat], seat == view.to_move)
        for place, line in enumerate(_holdings(view, seat)):
            yield Label(x + 10, y + 105 + 14 * place, line, size=11)


def _seat_height(view: View) -> int:
    return 110 + _HOLDINGS_HEIGHT * bool(view.rules.expansions)


def _row(view: View, deck: Deck, names: Sequence[str]) -> Iterator[Shape]:
    """Draws a deck and its face-up cards. An Orient row continues the base row of its level."""
    is_orient = deck in ORIENT_DECKS
    x, y = 12 + 420 * is_orient, 106 + 108 * (len(LEVELS) - deck.level)
    yield Box(x, y, _CARD_WIDTH, _CARD_HEIGHT, PANEL)
    if is_orient:
        yield Label(x + 38, y + 16, "Orient", is_centred=True)
    yield Label(x + 38, y + 40, "I" * deck.level, size=20, is_centred=True)
    yield Label(x + 38, y + 66, f"{view.decks[deck.row]} left", is_centred=True)
    for slot, card in enumerate(view.market[deck.row], 1):
        left = x + 84 * slot
        yield from _card(left, y, card) if card else ()
        for each in view.strongholds:
            if each.card == card:
                yield Box(left + 36, y + 54, 42, 26, _STRONGHOLD, 4)
                yield Label(left + 57, y + 63, "^" * each.towers, is_centred=True)
                owner = printable(names[each.seat])
                owner = owner if len(owner) <= 7 else f"{owner[:4]}.{owner[-2:].strip()}"
                yield Label(left + 57, y + 72, owner, size=10, is_centred=True)


def _city(x: int, y: int, id: int) -> Iterator[Shape]:
    city = CITIES[id]
    yield Box(x, y, 132, 66, _TILE)
    yield Label(x + 6, y + 12, f"#{id} {city.name}", INK, 12)
    yield Label(x + 6, y + 29, f"{city.points} points", INK, 12)
    yield from _pips_across(x + 4, y + 42, city.needs)
    if city.any:
        yield Label(x + 6 + 26 * any(city.needs), y + 51, f"+{city.any} of a kind", INK, 12)


def _post(x: int, y: int, id: int) -> Iterator[Shape]:
    yield Box(x, y, _CARD_WIDTH, _POSTS_HEIGHT, _TILE)
    yield Label(x + 4, y + 13, f"#{id}", INK, 11)
    yield from _pips_across(x + 23, y + 4, POSTS[id])
    for place, line in enumerate(textwrap.wrap(captions.POWERS[id], 11)):
        yield Label(x + 4, y + 33 + 13 * place, line, INK, 11)


def _chip(x: int, y: int, width: int, height: int, colour: int, text: str) -> Iterator[Shape]:
    yield Box(x, y, width, height, FILLS[colour], height // 2)
    centre = x + width // 2, y + height // 2
    yield Label(*centre, f"{text}{LETTERS[colour]}", INKS[colour], 12, is_centred=True)


def _pips(x: int, y: int, counts: Tokens) -> Iterator[Shape]:
    for row, gem in enumerate(gem for gem, count in enumerate(counts) if count):
        yield from _chip(x, y + _PIP * row, 30, _PIP - 2, gem, str(counts[gem]))


def _pips_across(x: int, y: int, counts: Tokens) -> Iterator[Shape]:
    for column, gem in enumerate(gem for gem, count in enumerate(counts) if count):
        yield from _chip(x + 25 * column, y, 24, _PIP - 2, gem, str(counts[gem]))


def _card(x: int, y: int, id: int) -> Iterator[Shape]:
    card = ALL_CARDS[id]
    yield Box(x, y, _CARD_WIDTH, _CARD_HEIGHT, "#e3c4b0" if card.effect else "#cfc8b6")
    yield Label(x + 8, y + 11, str(card.points or ""), INK, 16)
    if card.bonus is None:
        yield Label(x + 44, y + 12, captions.kind_of(id), INK, 12)
    else:
        yield from _chip(x + 48, y + 4, 24, 24, card.bonus, "")
    if card.discard is not None:
        yield Label(x + 4, y + 69, "cards", INK, 10)
        yield from _chip(x + 4, y + 79, 30, _PIP - 2, card.discard, str(DISCARD_PRICE))
    elif card.effect:
        yield Label(x + 3, y + 33, captions.EFFECTS[card.effect], INK, 10)
    yield from _pips(x + 4, y + 99 - _PIP * sum(map(bool, card.cost)), card.cost)
    yield Label(x + 48 - 5 * (id > 99), y + 88, f"#{id}", INK, 11)


def _player(x: int, y: int, player: Player, name: str, to_move: bool) -> Iterator[Shape]:
    yield Label(x + 10, y + 14, f"{'> ' * to_move}{printable(name)[:_NAME_LENGTH]}", size=14)
    yield Label(x + 276, y + 14, f"{player.points} points", size=14)
    for colour in COLOURS:
        bonus = "" if colour == GOLD else f"+{player.bonuses[colour]} "
        yield from _chip(
            x + 8 + 56 * colour, y + 28, 52, 24, colour, f"{player.tokens[colour]}{bonus}"
        )
    for place, card in enumerate(player.reserved):
        yield Label(x + 10, y + 63 + 14 * place, f"Reserved: {_reserved(card)}", size=11)


def _holdings(view: View, seat: int) -> list[str]:
    """Returns up to three lines about a player's nearest city and pieces of the expansions."""
    lines = textwrap.wrap(", ".join(captions.holdings(view, seat)), 62)
    if not view.cities:
        return lines
    city = nearest_city(view.cities, view.players[seat])
    points, cards, of_a_kind = captions.city_lack(city, view.players[seat])
    lack = [f"{points}pt"] * (points > 0) + [captions.counts(cards)] * any(cards)
    lack += [f"+{of_a_kind} of a kind"] * (of_a_kind > 0)
    name = CITIES[city].name
    return [*lines, f"Needs {' '.join(lack)} for {name}" if lack else f"Meets {name}"]


def _reserved(id: int) -> str:
    if id < 0:
        return f"{captions.unseen(id)}, unseen"
    card = ALL_CARDS[id]
    bonus = captions.kind_of(id) if card.bonus is None else LETTERS[card.bonus]
    if card.discard is not None:
        cost = f"{DISCARD_PRICE} {LETTERS[card.discard]} cards"
    else:
        cost = captions.counts(card.cost)
    effect = f", {captions.EFFECTS[card.effect]}" if card.effect in captions.EFFECTS else ""
    return f"#{id}, {card.points} points and {bonus} for {cost}{effect}"
