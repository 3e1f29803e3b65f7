"""The strict parser. It reads what `writing.py` writes, by the grammar in docs/records.md.

The importer of typed text builds its game with the same functions, so both check alike.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import Any

from splendor.records.handovers import read_handover
from splendor.records.headers import (
    FORMAT,
    KNOWN,
    MOST_HEADERS,
    NAME,
    REPEATABLE,
    RESERVED,
    Header,
    read_remark,
)
from splendor.records.position_headers import PositionReader
from splendor.records.setup_position.draws import game_from, level_drawn, play_drawing
from splendor.records.setup_position.placeholders import NO_CARD, Draws
from splendor.records.text import lines_of, read_value
from splendor.records.writing import result_text
from splendor.rules.deal import Deal, nobles_in_play
from splendor.rules.errors import RecordError
from splendor.rules.game import BotSeat, Game, Termination
from splendor.rules.handovers import revert_after
from splendor.rules.moves import Move
from splendor.rules.notation import parse_move
from splendor.rules.pieces import ALL_NOBLES, CARDS_BY_LEVEL, LEVELS
from splendor.rules.variant import GOALS, Rules
from splendor.rules.words import listed, quoted

BOT = re.compile(r"player ([1-4])(?: from turn ([0-9]{1,9}))? is (.+)")
_HEADER = re.compile(f"({NAME.pattern}): (.*)")
_TURN = re.compile(r"([0-9]{1,9})\. (.+)")
_STEP = re.compile(r"([^,]+)(?:, draw ([0-9]{1,2}|none))?")
_ENDING = re.compile(r"(resignation|timeout|forfeit) by player ([1-4])|(abandoned|round cap)")

Step = tuple[Move, int | None]
"""A move, and the card that it drew if the record names one."""


@contextmanager
def errors_at_line(line: int) -> Iterator[None]:
    try:
        yield
    except RecordError:
        raise
    except ValueError as error:
        raise RecordError(str(error), line) from None


def parse(text: str | bytes) -> Game:
    """Returns the game in a record of the strict format, or raises `RecordError`."""
    headers, turns = Headers(), list[tuple[int, int, list[Step]]]()
    for number, line in enumerate(lines_of(text), 1):
        if not line:
            continue
        headers.last_line = number
        if turn := _TURN.fullmatch(line):
            with errors_at_line(number):
                turns.append((number, int(turn[1]), [*map(_step, re.split(", (?!draw)", turn[2]))]))
        elif turns or not (found := _HEADER.fullmatch(line)):
            raise RecordError(f"{quoted(line)} is neither a header nor a turn", number)
        elif found[1] in RESERVED.values() or headers.get("Player"):
            headers.add(Header(number, found[1], found[2]))
        else:
            headers.add_remark(Header(number, found[1], found[2]))
    draws = Draws.of(step for _, _, steps in turns for step in steps)
    game = headers.new_game(draws)
    for number, stated, steps in turns:
        with errors_at_line(number):
            _play_turn(game, stated, steps, draws)
    headers.end(game)
    headers.check_result(game)
    return game


@lru_cache(maxsize=4096)
def _step(text: str) -> Step:
    if not (found := _STEP.fullmatch(text)) or str(move := parse_move(found[1])) != found[1]:
        raise ValueError(f"{quoted(text)} is not a move in its canonical spelling")
    return move, None if found[2] is None else NO_CARD if found[2] == "none" else int(found[2])


def _play_turn(game: Game, number: int, steps: Sequence[Step], draws: Draws) -> None:
    turn = game.state.turn + 1
    check_turn_can_begin(game)
    if number != turn:
        raise ValueError(f"this should be turn {turn}, not {number}")
    for move, drawn in steps:
        if game.state.turn == turn:
            raise ValueError(f"turn {turn} is already complete before '{move}'")
        play_step(game, move, drawn, draws)


def check_turn_can_begin(game: Game) -> None:
    state = game.state
    if game.over:
        raise ValueError(f"the game is over after turn {state.turn}, but the moves go on")
    if state.step != "action":
        raise ValueError(f"turn {state.turn + 1} is not finished: its '{state.step}' is missing")


def play_step(game: Game, move: Move, drawn: int | None, draws: Draws) -> None:
    before = game.state
    try:
        if game.starts_from_position and before.step == "action":
            play_drawing(game, move, drawn, draws)
            return
        game.play(move)
    except ValueError as error:
        raise ValueError(f"'{move}' is illegal: {error}") from None
    if drawn is not None:
        level = level_drawn(before, game.state)
        if drawn != (real := before.decks[level - 1][0] if level else NO_CARD):
            raise ValueError(f"by the decks, '{move}' draws {real or 'no card'}")


class Headers:
    """A record's headers, and the game that they set up."""

    def __init__(self) -> None:
        self.known: dict[str, list[Header]] = {name: [] for name in KNOWN}
        self.remarks: list[Header] = []
        self.names: list[str] = []
        self.last_line = 1
        """The record's last line, which is blamed for whatever is missing."""

    def add(self, header: Header) -> None:
        line, name, value = header
        if name not in KNOWN:
            raise RecordError(f"unknown header {quoted(name)}", line)
        if name not in REPEATABLE and (first := self.get(name)):
            reason = f"'{name}:' stands twice, here and on line {first.line}; a file holds one game"
            raise RecordError(reason, line)
        if sum(map(len, self.known.values())) == MOST_HEADERS:
            raise RecordError(f"a record holds at most {MOST_HEADERS} game headers", line)
        if name == "Format":
            _check_format(line, value)  # At once, as a newer format may have headers of its own.
        if name == "Player":
            self.names.append(read_value(value))
        self.known[name].append(header)

    def add_remark(self, remark: Header) -> None:
        if len(self.remarks) == MOST_HEADERS:
            raise RecordError(f"a record holds at most {MOST_HEADERS} remarks", remark.line)
        self.remarks.append(remark)

    def get(self, name: str) -> Header | None:
        return next(iter(self.known[name]), None)

    def need(self, name: str) -> Header:
        if header := self.get(name):
            return header
        hint = f"starts with 'Format: splendor {FORMAT}'" if name == "Format" else "needs one"
        reason = f"no '{name}:' header up to here; a record {hint}. Is it cut short?"
        raise RecordError(reason, self.last_line)

    def new_game(self, draws: Draws) -> Game:
        """Returns the game before its first move. A position leaves the `draws` in its decks."""
        self.need("Format")
        rules, names = self._rules(), self.names
        with errors_at_line(self.need("Player").line):
            rules.check_players(len(names))
        if self.get("Position"):
            game = self._from_position(rules, names, draws)
        else:
            decks = tuple(
                _ids(self.need(f"Deck{level}"), f"level {level} card", cards, len(cards))
                for level, cards in zip(LEVELS, CARDS_BY_LEVEL)
            )
            deal = Deal(decks, self._nobles(rules, nobles_in_play(len(names))))
            game = Game.from_deal(rules, names, deal)
        game.headers = [(name, read_remark(name, text, names)) for _, name, text in self.remarks]
        game.bots = dict(_bot_seat(header, len(names)) for header in self.known["Bot"])
        for line, _, value in self.known["Handover"]:
            if not (handover := read_handover(value)) or handover.seat >= len(names):
                raise RecordError("'Handover:' must name a player of this game and a step", line)
            game.handovers.append(handover)
        game.handovers.sort(key=lambda handover: handover.step)
        if assisted := self.get("Assisted"):
            game.assisted = set(re.findall(r"[\w-]+", assisted.value))
        return game

    def end(self, game: Game) -> None:
        """Applies what the headers say happened after the last move."""
        revert_after(game, game.step_count)  # The record may have been cut before a handover.
        if stated := self.get("Termination"):
            with errors_at_line(stated.line):
                if game.termination != (termination := _termination(stated.value)):
                    game.terminate(termination)

    def check_result(self, game: Game) -> None:
        """The result counts the turns, so it exposes a file that was cut short."""
        if not (stated := self.get("Result")):
            return
        cut = "; is the file cut short?"
        if not game.over:
            reason = f"the moves stop here, but line {stated.line} gives a result{cut}"
            raise RecordError(reason, self.last_line)
        if stated.value != (actual := result_text(game)):
            reason = f"the moves give the result '{actual}', not {quoted(stated.value, 90)}"
            raise RecordError(reason + cut if game.termination else reason, stated.line)

    def _rules(self) -> Rules:
        rules = Rules()
        for name in ("Solo", "Target", "Takes", "Extra nobles"):
            if header := self.get(name):
                with errors_at_line(header.line):
                    rules = _with_rule(rules, name, header.value)
        return rules

    def _nobles(self, rules: Rules, count: int | None) -> tuple[int, ...]:
        """A position may have any `count` of nobles left."""
        header = self.need("Nobles")
        if count is None and header.value in ("none", ""):
            return ()
        words = header.value.split(" ")
        for id in ALL_NOBLES:
            if id not in rules.nobles and str(id) in words:
                reason = f"noble {id} needs the house rule 'Extra nobles: yes'"
                raise RecordError(reason, header.line)
        return _ids(header, "noble", rules.nobles, count or len(words))

    def _from_position(self, rules: Rules, names: list[str], draws: Draws) -> Game:
        for level in LEVELS:
            if deck := self.get(f"Deck{level}"):
                reason = "a record starts from the decks or from a 'Position:', not from both"
                raise RecordError(reason, deck.line)
        reader = PositionReader(rules, len(names))
        for header in self.known["Position"]:
            with errors_at_line(header.line):
                reader.read(header.value.lower().replace(",", "").split())
        nobles = self._nobles(rules, None)
        with errors_at_line(self.need("Position").line):
            return game_from(reader.setup(nobles), names, draws)


def _check_format(line: int, value: str) -> None:
    if not (stated := re.fullmatch("splendor ([1-9][0-9]{0,8})", value)):
        raise RecordError(f"the format should be 'splendor {FORMAT}', not {quoted(value)}", line)
    if int(stated[1]) > FORMAT:
        reason = f"format {stated[1]} is newer than this program, which reads {FORMAT}; upgrade it"
        raise RecordError(reason, line)


def _with_rule(rules: Rules, name: str, value: str) -> Rules:
    match name, value.split(" "):
        case "Solo", [level, goal]:
            return replace(rules, solo=level, goal=goal)
        case "Solo", _:
            wanted = f"a level and a goal ({listed(GOALS, 'or')}), as in 'Solo: hard points'"
            raise ValueError(f"'Solo:' takes {wanted}, not {quoted(value)}")
        case "Target", _:
            if not re.fullmatch("[0-9]{1,9}", value):
                raise ValueError(f"the target is a number, not {quoted(value)}")
            return replace(rules, target=int(value))
        case "Takes", _:
            return replace(rules, takes=value)
        case "Extra nobles", ["yes" | "no"]:
            return replace(rules, extra_nobles=value == "yes")
    raise ValueError(f"'{name}:' is yes or no")


def _ids(header: Header, kind: str, possible: tuple[int, ...], count: int) -> tuple[int, ...]:
    words = header.value.split()
    for word in words:
        if not re.fullmatch("[0-9]{1,9}", word) or int(word) not in possible:
            reason = f"{quoted(word)} is no {kind}; they go from {possible[0]} to {possible[-1]}"
            raise RecordError(reason, header.line)
    ids = tuple(map(int, words))
    absent = [id for id in possible if id not in ids] if count == len(possible) else []
    lack = f" (missing: {listed(absent)})" if 0 < len(absent) <= 5 else ""
    if twice := [id for id, times in Counter(ids).items() if times > 1]:
        raise RecordError(f"{kind} {twice[0]} is listed twice{lack}", header.line)
    if len(ids) != count:
        cut = "; is the file cut short?" if len(ids) < count else ""
        reason = f"'{header.name}:' needs {count} {kind}s and lists {len(ids)}{lack}{cut}"
        raise RecordError(reason, header.line)
    return ids


def _bot_seat(header: Header, players: int) -> tuple[int, BotSeat]:
    if not (stated := BOT.fullmatch(header.value)) or int(stated[1]) > players:
        reason = "'Bot:' names a player of this game, as in 'player 2 is novice'"
        raise RecordError(f"{reason} or 'player 2 from turn 14 is novice'", header.line)
    return int(stated[1]) - 1, BotSeat(read_value(stated[3]), int(stated[2] or 1))


def _termination(value: str) -> Termination:
    if not (found := _ENDING.fullmatch(value)):
        raise ValueError(
            "'Termination:' is 'resignation by player 2', 'timeout by player 2', "
            "'forfeit by player 2', 'abandoned' or 'round cap'"
        )
    cause: Any = found[1] or found[3]
    return Termination(cause, int(found[2]) - 1 if found[2] else None)
