"""Reading a record: sort its lines into headers and turns, then play the turns."""

import os
import re
from collections import Counter
from typing import NamedTuple

from splendor.records.handovers import read_handover
from splendor.records.headers import (
    HEADER,
    Header,
    Headers,
    errors_at_line,
    is_known,
    termination_of,
)
from splendor.records.result import result_text
from splendor.records.setup_position.draws import play_drawing
from splendor.records.text import LARGEST_RECORD, MOST_REMARKS, lines_of
from splendor.rules.errors import IllegalMove, RecordError
from splendor.rules.game import Game
from splendor.rules.handovers import revert_after
from splendor.rules.moves import ChooseNoble
from splendor.rules.notation import VERBS, fold, parse_steps
from splendor.rules.pieces import CARDS
from splendor.rules.words import quoted

_TURN = re.compile(r"([0-9]{1,9})\s*(?:[.):]|(?=[a-z]))(.*)", re.DOTALL)
_DRAW = re.compile(r"draw\s*([0-9]{1,9})")
_MORE_IDS = re.compile(r"[0-9\s,;]+")
_BARE_HOUSE_RULE = re.compile(r"target[\s=]+[0-9]+|takes[\s=]+up.to.three")
_RULE = re.compile(r"[-=_*~`\s]*")


class _Turn(NamedTuple):
    line: int
    number: int
    text: str


def load(path: str | os.PathLike[str]) -> Game:
    """The game in a record file. A file that cannot be opened raises `OSError`."""
    with open(path, "rb") as file:
        return loads(file.read(LARGEST_RECORD + 1))


def loads(text: str | bytes) -> Game:
    """The game in a record. Bytes may be UTF-8, UTF-16 or Windows-1252."""
    found, turns, last_line = _sort_lines(lines_of(text))
    headers = Headers(found, end=turns[0].line if turns else last_line)
    named = (int(id) for turn in turns for id in _DRAW.findall(turn.text))
    drawn = [card for card in dict.fromkeys(named) if card in CARDS]
    game = headers.new_game(drawn)
    for turn in turns:
        with errors_at_line(turn.line):
            _play(game, turn, drawn)
    revert_after(game, game.step_count)  # Of a game whose ending was cut off.
    if stated := headers.get("termination"):
        with errors_at_line(stated.line):
            game.terminate(termination_of(stated))
    if result := headers.get("result"):
        _check_result(game, result, last_line)
    return game


def _sort_lines(lines: list[str]) -> tuple[list[Header], list[_Turn], int]:
    headers: list[Header] = []
    turns: list[_Turn] = []
    # Our own headers are counted apart: a game that is played on gains some, and must still open.
    counts: Counter[str] = Counter()
    dealt, last_line = False, 1
    for number, line in enumerate(lines, 1):
        plain = fold(line.partition("#")[0]).strip() if line else ""
        if _RULE.fullmatch(plain):
            continue
        last_line = number
        if header := HEADER.match(line.lstrip("\ufeff\u200b")):
            if dealt and _holds_moves(header):
                reason = f"a turn starts with its number, as in '1. take WUG': {quoted(plain)}"
                raise RecordError(reason, number)
            headers.append(Header(number, *header.groups()))
            dealt = dealt or headers[-1].key == "nobles"
            kind = (
                "game headers"
                if is_known(header[1]) or read_handover(*header.groups())
                else "remarks"
            )
            counts[kind] += 1
            if counts[kind] > MOST_REMARKS:
                raise RecordError(f"a record holds at most {MOST_REMARKS} {kind}", number)
        elif _BARE_HOUSE_RULE.fullmatch(plain):
            raise RecordError(f"a header needs a colon after its name: {quoted(plain)}", number)
        elif not counts["game headers"]:
            continue  # A title.
        elif _MORE_IDS.fullmatch(plain) and not turns and headers[-1].key.startswith("deck"):
            # The deck was wrapped onto another line.
            headers[-1] = headers[-1]._replace(text=f"{headers[-1].text} {plain}")
            if len(headers[-1].text) > 2_000:
                raise RecordError("this deck lists far too many cards", number)
        elif turn := _TURN.fullmatch(plain):
            turns.append(_Turn(number, int(turn[1]), turn[2].strip()))
        else:
            raise RecordError(_unreadable(line.strip(), plain), number)
    return headers, turns, last_line


def _holds_moves(header: re.Match[str]) -> bool:
    """Kept as a remark, a line like 'Ann: take WUG' would lose its turn without a word."""
    text = fold(header[2].partition("#")[0]).strip()
    numbered = _TURN.fullmatch(text)
    try:
        parse_steps(numbered[2] if numbered else text)
    except IllegalMove:
        return False
    return not is_known(header[1])


def _unreadable(line: str, plain: str) -> str:
    if is_known(plain.split()[0]) and not plain.startswith("noble "):
        return f"a header needs a colon after its name: {quoted(line)}"
    if plain.startswith(VERBS):
        return f"a turn starts with its number, as in '1. take WUG': {quoted(line)}"
    return f"{quoted(line)} is neither a header nor a numbered turn; a comment starts with #"


def _play(game: Game, turn: _Turn, drawn: list[int]) -> None:
    start = game.state
    if game.over:
        raise ValueError(f"the game is over after turn {start.turn}, but the moves go on")
    if start.step != "action":
        raise ValueError(f"turn {start.turn + 1} is not finished: its '{start.step}' is missing")
    if turn.number != start.turn + 1:
        raise ValueError(f"this should be turn {start.turn + 1}, not {turn.number}")
    if not turn.text:
        raise ValueError(f"turn {turn.number} has no move; is the file cut short?")
    named = _DRAW.search(turn.text) if game.starts_from_position else None
    card = int(named[1]) if named else None
    for move in parse_steps(turn.text.replace(named[0], " ", 1) if named else turn.text):
        visitors = game.state.players[start.mover].nobles[len(start.players[start.mover].nobles) :]
        if isinstance(move, ChooseNoble) and move.noble in visitors:
            continue  # It came by itself, and the writer noted it.
        if game.state.turn != start.turn and not game.over:
            raise ValueError(f"turn {turn.number} is already complete before '{move}'")
        try:
            if game.starts_from_position and game.state is start:
                play_drawing(game, move, card, drawn)
            else:
                game.play(move)
        except ValueError as error:
            raise ValueError(f"'{move}' is illegal: {error}") from None


def _check_result(game: Game, stated: Header, last_line: int) -> None:
    if not game.over:
        raise RecordError(
            f"the moves stop here, but line {stated.line} gives a result; is the file cut short?",
            last_line,
        )
    actual = result_text(game)
    if re.findall(r"\w+", fold(stated.text)) != re.findall(r"\w+", actual):
        cut = "; is the file cut short?" if game.termination else ""
        reason = f"the moves give the result '{actual}', not {quoted(stated.text.strip(), 90)}{cut}"
        raise RecordError(reason, stated.line)
