"""Writes and reads the `Position:` headers, each of which states one part of a position."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import cast, get_args

from splendor.messages import Message
from splendor.records.from_position.midturn import Midturn
from splendor.records.from_position.setup import Setup, tokens_not_held
from splendor.records.text import refusal
from splendor.rules.moves import spell
from splendor.rules.pieces import BASE_DECKS, DECKS, GOLD, LETTERS, Deck, Tokens, deck_of, tokens_of
from splendor.rules.position import Player, Step, Stronghold
from splendor.rules.variant import Rules

_ID = r"\d{1,9}"
_IDS = rf"((?: {_ID})+)"
_MOVER = rf"(?:round ({_ID}) )?player ([1-4]) to move"
_ROW = rf"(orient )?row ([1-3]) shows((?: {_ID}| -| \?)+)"
_BANK = r"bank holds ([wugrky]+|nothing)"
_BOX = rf"box holds{_IDS}"
_STEPS = "|".join(step for step in get_args(Step) if step not in ("action", "keep"))
_STEP = rf"step (?:({_STEPS})( of a conquest)?|gem after (ww|uu|gg|rr|kk)|keep ({_ID}) or ({_ID}))"
_PLAYER = (
    rf"player ([1-4]) has ({_ID}) points?(?: tokens ([wugrky]+))?(?: bonuses ([wugrk]+))?"
    rf"(?: cards?((?: {_ID}(?: as [wugrk])?)+))?"
    rf"(?: reserved((?: (?:blind )?{_ID}| (?:deck|orient)[1-3])+))?"
    rf"(?: nobles?{_IDS})?(?: posts?{_IDS})?(?: strongholds?{_IDS})?"
)
_EXAMPLES = {
    "player": "player 1 has 4 points, tokens WY, bonuses UUG, reserved 47 deck2, nobles 3",
    "row": "row 1 shows 22 27 28 23",
    "orient": "orient row 1 shows 91 96",
    "bank": "bank holds WWUY",
    "box": "box holds 96 97",
    "step": "step stronghold",
}
_PLAYER_WITH_EXPANSIONS = (
    "player 1 has 4 points, tokens WY, bonuses WWWUUG, cards 101 91 as U, reserved 47 orient2, "
    "nobles 3, posts 2, strongholds 52 52"
)
_UNSEEN = {deck.name: -deck.id for deck in DECKS.values()}


def position_headers(setup: Setup) -> Iterator[tuple[str, str]]:
    rounds, mover = divmod(setup.turn, len(setup.players))
    yield "Position", f"round {rounds + 1}, player {mover + 1} to move"
    if setup.midturn:
        yield "Position", f"step {_step(setup.midturn)}"
    for deck, row in zip(setup.rules.decks, setup.market):
        name = f"{'' if deck in BASE_DECKS else 'orient '}row {deck.level}"
        empty = "?" if setup.midturn and deck.id in setup.midturn.gaps else "-"
        yield "Position", f"{name} shows {_spaced(card or empty for card in row)}"
    if setup.rules.solo:
        yield "Position", f"bank holds {spell(setup.bank) or 'nothing'}"
    if setup.boxed:
        yield "Position", f"box holds {_spaced(setup.boxed)}"
    for seat, player in enumerate(setup.players):
        towers = [s.card for s in setup.strongholds if s.seat == seat for _ in range(s.towers)]
        parts = {
            f"player {seat + 1} has": f"{player.points} point{'s' * (player.points != 1)}",
            "tokens": spell(player.tokens),
            "bonuses": spell(player.bonuses),
            "cards": _spaced(_bought(card, dict(player.copies)) for card in player.cards),
            "reserved": _spaced(map(_reserve, player.reserved, player.blind)),
            "nobles": _spaced(player.nobles),
            "posts": _spaced(player.posts),
            "strongholds": _spaced(towers),
        }
        yield "Position", ", ".join(f"{word} {value}" for word, value in parts.items() if value)
    if setup.cities:
        yield "Cities", _spaced(setup.cities)
    else:
        yield "Nobles", _spaced(setup.nobles) or "none"


class PositionReader:
    def __init__(self, rules: Rules, players: int) -> None:
        self._rules, self._seats = rules, range(players)
        self._stated: set[Message] = set()
        self._turn = 0
        self._midturn: Midturn | None = None
        self._bank: Tokens | None = None
        self._boxed: tuple[int, ...] = ()
        self._rows: dict[Deck, list[str]] = {}
        self._players = [Player()] * players
        self._strongholds: list[Stronghold] = []

    def read(self, words: list[str]) -> None:
        text = " ".join(words)
        if found := re.fullmatch(_MOVER, text):
            part = Message("position.part.mover")
            self._turn = (int(found[1] or 1) - 1) * len(self._seats) + self._seat(found[2])
        elif found := re.fullmatch(_STEP, text):
            part, self._midturn = Message("position.part.step"), _midturn(*found.groups(""))
        elif found := re.fullmatch(_ROW, text):
            deck = deck_of(_UNSEEN[f"{'orient' if found[1] else 'deck'}{found[2]}"])
            if deck not in self._rules.decks:
                raise refusal("position.no_expansion", expansion="orient")
            part, self._rows[deck] = _row_part(deck), found[3].split()
        elif found := re.fullmatch(_BANK, text):
            part = Message("position.part.bank")
            self._bank = _tokens("" if found[1] == "nothing" else found[1])
        elif found := re.fullmatch(_BOX, text):
            part, self._boxed = Message("position.part.box"), _ids(found[1])
        elif found := re.fullmatch(_PLAYER, text):
            part, seat = Message("position.part.player", number=int(found[1])), self._seat(found[1])
            _, *holdings, towers = found.groups("")
            self._players[seat] = _player(*holdings)
            self._strongholds += (Stronghold(c, seat, n) for c, n in Counter(_ids(towers)).items())
        else:
            raise refusal("position.unreadable", text=text, example=self._example(words))
        if part in self._stated:
            raise refusal("position.part_twice", part=part)
        self._stated.add(part)

    def setup(self, nobles: tuple[int, ...], cities: tuple[int, ...]) -> Setup:
        decks = self._rules.decks
        needed = [Message("position.part.mover"), *map(_row_part, decks)]
        needed += [Message("position.part.player", number=seat + 1) for seat in self._seats]
        needed += [Message("position.part.bank")] if self._rules.solo else []
        gaps = tuple(deck.id for deck in decks if "?" in self._rows.get(deck, ()))
        needed += [Message("position.part.step")] if gaps else []
        for part in needed:
            if part not in self._stated:
                raise refusal("position.part_missing", part=part)
        rows = (self._rows[deck] for deck in decks)
        return Setup(
            rules=self._rules,
            turn=self._turn,
            bank=self._bank or tokens_not_held(self._rules, self._players),
            market=tuple(tuple(None if id in "-?" else int(id) for id in row) for row in rows),
            nobles=nobles,
            players=tuple(self._players),
            cities=cities,
            strongholds=tuple(sorted(self._strongholds)),
            boxed=self._boxed,
            midturn=self._midturn and self._midturn._replace(gaps=gaps),
        )

    def _seat(self, number: str) -> int:
        if int(number) - 1 not in self._seats:
            raise refusal("position.no_such_player", number=int(number))
        return int(number) - 1

    def _example(self, words: list[str]) -> str:
        if words[:1] == ["player"] and self._rules.expansions:
            return _PLAYER_WITH_EXPANSIONS
        return _EXAMPLES.get("".join(words[:1]), "round 9, player 2 to move")


def _row_part(deck: Deck) -> Message:
    code = "position.part.row" if deck in BASE_DECKS else "position.part.orient_row"
    return Message(code, level=deck.level)


def _step(midturn: Midturn) -> str:
    if midturn.offered:
        return "keep {} or {}".format(*midturn.offered)
    if midturn.pair is not None:
        return f"gem after {LETTERS[midturn.pair] * 2}"
    return midturn.step + " of a conquest" * midturn.is_conquest


def _midturn(step: str, conquest: str, pair: str, *offered: str) -> Midturn:
    if pair:
        return Midturn("gem", pair=LETTERS.index(pair[0].upper()))
    if step:
        return Midturn(cast(Step, step), is_conquest=bool(conquest))
    return Midturn("keep", offered=tuple(map(int, offered)))


def _player(*parts: str) -> Player:
    points, tokens, bonuses, cards, reserved, nobles, posts = parts
    bought = re.findall(r"(\d+)(?: as (.))?", cards)
    hand = re.findall(r"(blind )?(\w+)", reserved)
    return Player(
        tokens=_tokens(tokens),
        cards=tuple(int(id) for id, _ in bought),
        reserved=tuple(_UNSEEN.get(card) or int(card) for _, card in hand),
        blind=tuple(bool(blind) or card in _UNSEEN for blind, card in hand),
        nobles=_ids(nobles),
        bonuses=_tokens(bonuses)[:GOLD],
        points=int(points),
        posts=tuple(sorted(_ids(posts))),
        copies=tuple(sorted((int(id), LETTERS.index(gem.upper())) for id, gem in bought if gem)),
    )


def _ids(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))


def _tokens(letters: str) -> Tokens:
    return tokens_of(map(LETTERS.index, letters.upper()))


def _reserve(card: int, blind: bool) -> str:
    return deck_of(card).name if card < 0 else f"blind {card}" if blind else str(card)


def _bought(card: int, copies: dict[int, int]) -> str:
    return f"{card} as {LETTERS[copies[card]]}" if card in copies else str(card)


def _spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))
