"""The strict parser. It reads what `writing.py` writes, by the grammar in docs/records.md.

The importer of typed text builds its game with the same functions, so both check alike.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

from splendor.messages import Message, all_of, paragraph
from splendor.records.annotations import TreeReader, tokens
from splendor.records.from_position.draws import NO_CARD, as_drawn
from splendor.records.from_position.game import PositionGame
from splendor.records.headers import (
    FORMAT,
    KNOWN,
    MOST_HEADERS,
    NAME,
    REPEATABLE,
    RESERVED,
    Header,
    read_handover,
    read_remark,
    renamed_remark,
)
from splendor.records.move_times import read_move_times
from splendor.records.position_headers import PositionReader
from splendor.records.text import errors_at_line, lines_of, read_value, refusal
from splendor.records.tree import play_turn
from splendor.records.writing import result_text
from splendor.rules.deal import Deal, nobles_in_play
from splendor.rules.errors import RecordError
from splendor.rules.expansions.cities import CITIES_IN_PLAY
from splendor.rules.game import BotSeat, Game, Step, Termination
from splendor.rules.handovers import revert_after
from splendor.rules.notation import parse_move
from splendor.rules.pieces import BASE_DECKS, CITIES, NOBLES, ORIENT_DECKS, Deck
from splendor.rules.variant import RULE_HEADERS, Rules

BOT = re.compile(r"player ([1-4])(?: from turn ([0-9]{1,9}))? is (.+)")
_HEADER = re.compile(f"({NAME.pattern}): (.*)")
_TURN = re.compile(r"([0-9]{1,9})\. (.+)")
_NEXT_TURN = re.compile(r" (?=[0-9]{1,9}\. )")
_BODY = re.compile(r" *(?:#|\(?[0-9]{1,9}\. )")
_STEP = re.compile(r"([^,!?]+)(?:, draw((?: [0-9]{1,3}| none){1,3}))?([!?]{0,2})")
_ENDING = re.compile(r"(resignation|timeout|forfeit) by player ([1-4])|(abandoned|round cap)")


def parse_strict(text: str | bytes) -> Game:
    """Returns the game in a record of the strict format. Any other text raises `RecordError`."""
    headers, body = Headers(), list[tuple[int, str]]()
    for number, line in enumerate(lines_of(text), 1):
        if not line:
            continue
        headers.last_line = number
        if _BODY.match(line):
            body.append((number, line))
        elif body or not (found := _HEADER.fullmatch(line)):
            raise refusal("records.not_strict", number, text=line)
        elif name := headers.remark_named(found[1]):
            headers.add_remark(Header(number, name, found[2]))
        else:
            headers.add(Header(number, found[1], found[2]))
    reader = TreeReader(game := headers.new_game())
    for token in tokens(body, lambda line: line.partition("#")[0]):
        with errors_at_line(token.line):
            if token.kind == "turns":
                _play_turns(reader.game, token.text.strip(" "))
            else:
                reader.add(token)
    reader.finish()
    headers.end(game)
    headers.check_result(game)
    return game


def _play_turns(game: Game, text: str) -> None:
    for part in _NEXT_TURN.split(text):
        if not (turn := _TURN.fullmatch(part)):
            raise refusal("records.not_strict", text=part)
        play_turn(game, int(turn[1]), map(_step, re.split(", (?!draw)", turn[2])))


@lru_cache(maxsize=4096)
def _step(text: str) -> Step:
    if not (found := _STEP.fullmatch(text)) or str(move := parse_move(found[1])) != found[1]:
        raise refusal("records.not_canonical", text=text)
    drawn = as_drawn(NO_CARD if word == "none" else int(word) for word in (found[2] or "").split())
    return Step(move, found[3], drawn)


class Headers:
    """Collects a record's headers, and sets up the game that they describe."""

    def __init__(self) -> None:
        self.known: dict[str, list[Header]] = {name: [] for name in KNOWN}
        self.remarks: list[Header] = []
        self.names: list[str] = []
        self.last_line = 1
        """An error about something that is missing names this line, the record's last."""

    def add(self, header: Header) -> None:
        line, name, value = header
        if name not in KNOWN:
            raise refusal("records.unknown_header", line, name=name)
        if name not in REPEATABLE and (first := self.get(name)):
            raise refusal("records.header_twice", line, name=name, first=first.line)
        if sum(map(len, self.known.values())) == MOST_HEADERS:
            raise refusal("records.too_many_headers", line, most=MOST_HEADERS)
        if name == "Format":
            _check_format(line, value)  # A newer format is refused before its unknown headers.
        if name == "Player":
            self.names.append(read_value(value))
        self.known[name].append(header)

    def remark_named(self, name: str) -> str | None:
        """Returns the name of the remark that the next header is. Remarks precede the players."""
        if not (format := self.get("Format")) or self.names:
            return None
        renamed = format.value == "splendor 1" and renamed_remark(name)
        return renamed or (None if name in RESERVED.values() else name)

    def add_remark(self, remark: Header) -> None:
        if len(self.remarks) == MOST_HEADERS:
            raise refusal("records.too_many_remarks", remark.line, most=MOST_HEADERS)
        self.remarks.append(remark)

    def get(self, name: str) -> Header | None:
        return next(iter(self.known[name]), None)

    @property
    def tiles(self) -> Header | None:
        """Returns the header of the nobles or the cities, with which a deal ends."""
        return self.get("Nobles") or self.get("Cities")

    def need(self, name: str) -> Header:
        if header := self.get(name):
            return header
        code = "records.no_format" if name == "Format" else "records.header_missing"
        raise refusal(code, self.last_line, name=name)

    def new_game(self) -> Game:
        """Returns the game before its first move."""
        self.need("Format")
        rules, names = self._rules(), self.names
        with errors_at_line(self.need("Player").line):
            rules.check_players(len(names))
        self._check_pieces(rules)
        if self.get("Position"):
            game = self._from_position(rules, names)
        else:
            decks = tuple(_deck(self.need(deck.name.title()), deck) for deck in rules.decks)
            deal = Deal(decks, self._nobles(rules, nobles_in_play(len(names))), self._cities(rules))
            game = Game.from_deal(rules, names, deal)
        game.headers = [(name, read_remark(name, text, names)) for _, name, text in self.remarks]
        for header in self.known["Bot"]:
            seat, bot = _bot_seat(header, len(names))
            if game.bots.setdefault(seat, bot) != bot:
                raise refusal("records.two_bots", header.line, player=seat + 1)
        for line, _, value in self.known["Handover"]:
            if not (handover := read_handover(value)) or handover.seat >= len(names):
                raise refusal("records.bad_handover", line)
            game.handovers.append(handover)
        game.handovers.sort(key=lambda handover: handover.step)
        if assisted := self.get("Assisted"):
            game.assisted = set(re.findall(r"[\w-]+", assisted.value))
        return game

    def end(self, game: Game) -> None:
        """Applies what the headers say happened after the last move."""
        revert_after(game, game.step_count)  # The record may have been cut before a handover.
        read_move_times(game)
        if stated := self.get("Termination"):
            with errors_at_line(stated.line):
                if game.termination != (termination := _termination(stated.value)):
                    game.terminate(termination)

    def check_result(self, game: Game) -> None:
        """Checks that the moves lead to the stated result, which exposes a file cut short."""
        if not (stated := self.get("Result")):
            return
        if not game.over:
            raise refusal("records.stops_before_result", self.last_line, stated=stated.line)
        if stated.value != (actual := result_text(game)):
            code = "records.wrong_result_or_cut" if game.termination else "records.wrong_result"
            raise refusal(code, stated.line, actual=actual, stated=stated.value[:90])

    def _rules(self) -> Rules:
        rules = Rules()
        for name in RULE_HEADERS:
            if (header := self.get(name)) and (name, header.value) != ("Expansions", "none"):
                with errors_at_line(header.line):
                    rules = rules.with_header(name, header.value)
        return rules

    def _check_pieces(self, rules: Rules) -> None:
        """Refuses a header that lists pieces with which this game is not played."""
        owners = {"Cities": "cities"} | {deck.name.title(): "orient" for deck in ORIENT_DECKS}
        for name, expansion in owners.items():
            if (header := self.get(name)) and expansion not in rules.expansions:
                raise refusal("records.no_expansion", header.line, name=name, expansion=expansion)
        if "cities" in rules.expansions and (header := self.get("Nobles")):
            raise refusal("records.cities_and_nobles", header.line)

    def _cities(self, rules: Rules) -> tuple[int, ...]:
        if "cities" not in rules.expansions:
            return ()
        header = self.need("Cities")
        ids = _numbers(header, tuple(CITIES), "records.no_such_city")
        if twice := _repeated(ids):
            raise refusal("records.city_twice", header.line, id=twice)
        for one, other in combinations(ids, 2):
            if CITIES[one].tile == CITIES[other].tile:
                raise refusal("records.same_tile", header.line, one=one, other=other)
        if len(ids) != CITIES_IN_PLAY:
            raise refusal("records.city_count", header.line, needed=CITIES_IN_PLAY, listed=len(ids))
        return ids

    def _nobles(self, rules: Rules, count: int | None) -> tuple[int, ...]:
        """Reads the `Nobles:` header. `count` is None for a position, which may have any number."""
        if "cities" in rules.expansions:
            return ()
        header = self.need("Nobles")
        if count is None and header.value in ("none", ""):
            return ()
        words = header.value.split(" ")
        for id in NOBLES:
            if id not in rules.nobles and str(id) in words:
                raise refusal("records.extra_noble", header.line, noble=id)
        ids = _numbers(header, rules.nobles, "records.no_such_noble")
        if twice := _repeated(ids):
            raise refusal("records.noble_twice", header.line, id=twice)
        if count and len(ids) != count:
            code = "records.too_few_nobles" if len(ids) < count else "records.too_many_nobles"
            raise refusal(code, header.line, needed=count, listed=len(ids))
        return ids

    def _from_position(self, rules: Rules, names: list[str]) -> Game:
        for deck in rules.decks:
            if listed := self.get(deck.name.title()):
                raise refusal("records.decks_and_position", listed.line)
        reader = PositionReader(rules, len(names))
        for header in self.known["Position"]:
            with errors_at_line(header.line):
                reader.read(header.value.lower().replace(",", "").split())
        nobles, cities = self._nobles(rules, None), self._cities(rules)
        with errors_at_line(self.need("Position").line):
            return PositionGame(reader.setup(nobles, cities), names)


def _check_format(line: int, value: str) -> None:
    if not (stated := re.fullmatch("splendor ([1-9][0-9]{0,8})", value)):
        raise refusal("records.wrong_format", line, format=1, text=value)
    if int(stated[1]) > FORMAT:
        raise refusal("records.newer_format", line, given=int(stated[1]), format=FORMAT)


def _deck(header: Header, deck: Deck) -> tuple[int, ...]:
    stranger = "records.no_such_card" if deck in BASE_DECKS else "records.no_such_orient_card"
    ids = _numbers(header, deck.cards, stranger, level=deck.level)
    if twice := _repeated(ids):
        fault = Message("records.card_twice", id=twice)
    elif len(ids) < len(deck.cards):
        name, needed, listed = header.name, len(deck.cards), len(ids)
        fault = Message(
            "records.too_few_cards", name=name, level=deck.level, needed=needed, listed=listed
        )
    else:
        return ids
    absent = [id for id in deck.cards if id not in ids]
    if 0 < len(absent) <= 5:
        fault = paragraph(fault, Message("records.absent", count=len(absent), cards=all_of(absent)))
    raise RecordError(fault, header.line)


def _numbers(header: Header, possible: Sequence[int], code: str, **params: int) -> tuple[int, ...]:
    """Reads a list of ids. A word that is not one of the `possible` is refused with this code."""
    for word in header.value.split():
        if not re.fullmatch("[0-9]{1,9}", word) or int(word) not in possible:
            low, high = possible[0], possible[-1]
            raise refusal(code, header.line, text=word, low=low, high=high, **params)
    return tuple(map(int, header.value.split()))


def _repeated(ids: tuple[int, ...]) -> int | None:
    return next((id for id, times in Counter(ids).items() if times > 1), None)


def _bot_seat(header: Header, players: int) -> tuple[int, BotSeat]:
    if not (stated := BOT.fullmatch(header.value)) or int(stated[1]) > players:
        raise refusal("records.bad_bot", header.line)
    return int(stated[1]) - 1, BotSeat(read_value(stated[3]), int(stated[2] or 1))


def _termination(value: str) -> Termination:
    if not (found := _ENDING.fullmatch(value)):
        raise refusal("records.bad_termination")
    cause: Any = found[1] or found[3]
    return Termination(cause, int(found[2]) - 1 if found[2] else None)
