"""Sorting a record's lines into headers and turns, however they were typed, pasted or exported.

Only prose is passed over, above the record or set off below it. Whatever looks like a move is read
as one, and so is refused if it is none.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from splendor.records.handovers import read_handover
from splendor.records.header_names import HEADER, KNOWN, Header, holds_moves, is_known, key_of
from splendor.records.text import MOST_REMARKS
from splendor.records.turn_lines import TurnLine, has_a_verb, is_heading, looks_like_a_move
from splendor.rules.errors import RecordError
from splendor.rules.spelling import VERB, fold
from splendor.rules.words import quoted

_QUOTING = re.compile(r"^[\s\ufeff\u200b]*+(?:>[\s>]*+)?")
_SPREADSHEET = re.compile(r"""(?i)"?format:?"?([,;]|(?<!:)\t|(?<=")\t)|"format:""")
_RULE = re.compile(r"[-=_*~`\s]*")
_MORE_IDS = re.compile(r"[0-9\s,;]+")
_BARE_HOUSE_RULE = re.compile(r"target[\s=]+[0-9]+|takes[\s=]+up.to.three")
_COMMENT = re.compile(r"(?:\b(?:card|noble|deck|turn|round|move)s? ?)#(?=[0-9])|(#)")
_COLUMNS = {"turn", "round", "move", "moves", "player", "action", "name", "no", "nr", "notes"}
_NUMBERED = re.compile(r"(?:(?:turn|round) ?)?[0-9]{1,3} ?(?:[.):|](?![0-9])|$| [a-z]+ [0-9]+$)")
_NUMBERED_BY_HASH = re.compile(r"#[0-9]+[ |]")
_MOST_PROSE = 2_000
_LONGEST_DECK = 4_000


class Sorted(NamedTuple):
    headers: list[Header]
    turns: list[TurnLine]
    prose: list[TurnLine]
    last_line: int


def sort_lines(lines: list[str], trusts_remarks: bool) -> Sorted:
    """With `trusts_remarks`, any header between `Format` and the first `Player` is a remark."""
    sorter = _Sorter(trusts_remarks)
    for number, line in enumerate(_untangled(lines), 1):
        sorter.add(number, line)
    return Sorted(sorter.headers, sorter.turns, sorter.prose, sorter.last_line)


class _Sorter:
    def __init__(self, trusts_remarks: bool) -> None:
        self.headers: list[Header] = []
        self.turns: list[TurnLine] = []
        self.prose: list[TurnLine] = []
        self.last_line = 1
        self._trusts_remarks = trusts_remarks
        # Our own headers are counted apart: a game that is played on gains some, and must open.
        self._counts: Counter[str] = Counter()
        self._keys: set[str] = set()
        self._players: list[str] = []
        self._columns: list[str] = []
        self._is_set_off = False
        self._unread: RecordError | None = None
        """Of prose below the deal, which is a greeting unless the record goes on after it."""

    def add(self, number: int, line: str) -> None:
        folded = fold(line).strip()
        if _NUMBERED_BY_HASH.match(folded) and looks_like_a_move(folded, strictly=True):
            reason = "could be a comment or a turn; write '# ' before a comment, '1.' before a turn"
            raise RecordError(f"{quoted(line)} {reason}", number)
        text = _without_comment(folded)
        if _RULE.fullmatch(text):
            self._is_set_off = self._is_set_off or not folded.startswith("#")
        elif self._is_of_the_game(number, line, text):
            if self._unread:
                raise self._unread
            self.last_line, self._is_set_off = number, False

    def _is_of_the_game(self, number: int, line: str, text: str) -> bool:
        plain, is_dealt = " ".join(text.split()), "nobles" in self._keys
        header = self._header_in(number, line)
        if header and not holds_moves(header, is_dealt, self._players):
            if not (is_dealt and is_heading(plain)):
                return self._add_header(header)
        elif _BARE_HOUSE_RULE.fullmatch(plain) or (self._keys and _lacks_its_colon(plain)):
            raise RecordError(f"a header needs a colon after its name: {quoted(line)}", number)
        if self._continues_a_deck(plain):
            self.headers[-1] = _continued(self.headers[-1], plain, number)
        elif self._names_columns(text):
            self._columns = _cells(text)
        elif header or self._is_a_turn(line, plain):
            self.turns.append(TurnLine(number, self._with_players(text)))
        else:
            self._add_prose(number, line, plain)
            return False
        return True

    def _header_in(self, number: int, line: str) -> Header | None:
        if not (found := HEADER.match(line)):
            return None
        is_quoted = found[2].lstrip().startswith('"')
        is_trusted = self._keys == {"format"} and (self._trusts_remarks or is_quoted)
        return Header(number, found[1], found[2], is_trusted)

    def _add_header(self, header: Header) -> bool:
        self.headers.append(header)
        is_ours = header.key in KNOWN or bool(read_handover(header.name, header.text))
        self._count("game headers" if is_ours else "remarks", MOST_REMARKS, header.line)
        self._keys.update([header.key] * is_ours)
        self._players += [key_of(header.text[:200])] * (header.key == "player")
        return is_ours

    def _add_prose(self, number: int, line: str, plain: str) -> None:
        self._count("lines of other text", _MOST_PROSE, number)
        self.prose.append(TurnLine(number, plain))
        if self._keys:
            reason = f"{quoted(line)} is neither a header nor a turn; a comment starts with #"
            self._unread = self._unread or RecordError(reason, number)
            if not (self._is_set_off and "nobles" in self._keys):
                raise self._unread

    def _count(self, kind: str, most: int, line: int) -> None:
        self._counts[kind] += 1
        if self._counts[kind] > most:
            raise RecordError(f"a record holds at most {most} {kind}", line)

    def _continues_a_deck(self, plain: str) -> bool:
        is_open = self._keys and not self.turns and self.headers[-1].key.startswith("deck")
        return bool(is_open and _MORE_IDS.fullmatch(plain))

    def _names_columns(self, text: str) -> bool:
        if self._columns or not self._keys:
            return False
        cells = {key_of(cell) for cell in _cells(text[:500]) if cell}
        return bool(cells & _COLUMNS) and cells <= _COLUMNS.union(self._players)

    def _with_players(self, text: str) -> str:
        """A cell under a player's name is that player's turn."""
        cells = _cells(text)
        for place, (cell, column) in enumerate(zip(cells, self._columns)):
            if cell and key_of(column) in self._players and len(cells) > 1:
                cells[place] = f"{column}: {cell}"
        return " ".join(" | ".join(filter(None, cells)).split())

    def _is_a_turn(self, line: str, plain: str) -> bool:
        if not self._keys:
            return looks_like_a_move(plain, strictly=True)
        if _NUMBERED.match(plain) or looks_like_a_move(plain) or is_heading(plain):
            return True
        if not self._is_set_off:
            return has_a_verb(plain)
        first, second, *_ = [*line.split(maxsplit=2), "", ""]  # "Ann gives up", but not "Ann Lee".
        return key_of(first) in self._players and second.islower()


def _cells(text: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"[|\t]", text)]


def _untangled(lines: list[str]) -> Iterator[str]:
    """Without a mail's quoting, and with bars between a spreadsheet's cells."""
    bare = [_QUOTING.sub("", line, 1).rstrip() for line in lines]
    sheet = next(filter(None, map(_SPREADSHEET.match, bare)), None)
    return (_joined(line, sheet[1] or ",") if sheet and line else line for line in bare)


def _joined(line: str, delimiter: str) -> str:
    try:
        [row] = csv.reader([line], delimiter=delimiter)
    except csv.Error:  # A cell too long for any record.
        return line
    first, *rest = [cell.strip() for cell in row if cell.strip()] or [""]
    if not rest or HEADER.match(first):
        return " ".join([first, *rest])
    is_turn = not is_known(first) and looks_like_a_move(fold(line[:200]))
    if is_turn or not HEADER.match(f"{first}:") or key_of(first) in _COLUMNS - {"player", "notes"}:
        return "|".join(row)
    return f"{first}: {' '.join(rest)}"


def _without_comment(line: str) -> str:
    """A # is no comment where a number belongs, as in "reserve #27"."""
    for mark in _COMMENT.finditer(line):
        if mark[1]:
            before = line[max(0, mark.start() - 30) : mark.start()].rstrip(": ")
            verbs = [found for found in VERB.finditer(before) if found["verb"]]
            is_due = verbs and verbs[-1].end() == len(before) and verbs[-1][0] != "pass"
            if not (is_due and line[mark.end() : mark.end() + 1].isdigit()):
                return line[: mark.start()]
    return line


def _lacks_its_colon(plain: str) -> bool:
    first, _, rest = plain.partition(" ")
    return is_known(first) and bool(rest) and not (VERB.search(plain[:200]) and first != "format")


def _continued(deck: Header, more: str, line: int) -> Header:
    """It was wrapped onto another line."""
    if len(deck.text) + len(more) > _LONGEST_DECK:
        raise RecordError("this deck lists far too many cards", line)
    return deck._replace(text=f"{deck.text} {more}")
