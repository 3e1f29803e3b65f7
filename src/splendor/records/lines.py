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

_QUOTING = re.compile(r"[\s\ufeff\u200b]*+(?:>[\s>]*+)?")
_SPREADSHEET = re.compile(r"""(?i)"?format:?"?([,;]|(?<!:)\t|(?<=")\t)|"format:""")
_RULE = re.compile(r"[-=_*~`\s]*")
_MORE_IDS = re.compile(r"[0-9\s,;]+")
_BARE_HOUSE_RULE = re.compile(r"target[\s=]+[0-9]+|takes[\s=]+up.to.three")
_COMMENT = re.compile(r"(?:\b(?:card|noble|deck|turn|round|move)s? ?)#(?=[0-9])|(#)")
_COLUMNS = {"turn", "round", "move", "moves", "player", "action", "name", "no", "nr"}
_LONGEST_DECK = 4_000


class Sorted(NamedTuple):
    headers: list[Header]
    turns: list[TurnLine]
    prose: list[TurnLine]
    last_line: int


def sort_lines(lines: list[str], trusts_remarks: bool) -> Sorted:
    """With `trusts_remarks`, any header between `Format` and the first `Player` is a remark."""
    headers: list[Header] = []
    turns: list[TurnLine] = []
    prose: list[TurnLine] = []
    # Our own headers are counted apart: a game that is played on gains some, and must still open.
    counts: Counter[str] = Counter()
    keys: set[str] = set()
    players: set[str] = set()
    unread: RecordError | None = None
    last_line, is_set_off = 1, False
    for number, line in enumerate(_untangled(lines), 1):
        plain = " ".join(_without_comment(fold(line)).split()) if line else ""
        if _RULE.fullmatch(plain):
            is_set_off = is_set_off or not line.lstrip().startswith("#")
            continue
        found = HEADER.match(line)
        header = found and Header(number, found[1], found[2], trusts_remarks and keys == {"format"})
        is_dealt = "nobles" in keys
        if header and not (
            holds_moves(header, is_dealt, players) or (is_dealt and is_heading(plain))
        ):
            headers.append(header)
            is_ours = header.key in KNOWN or read_handover(header.name, header.text)
            counts[kind := "game headers" if is_ours else "remarks"] += 1
            if counts[kind] > MOST_REMARKS:
                raise RecordError(f"a record holds at most {MOST_REMARKS} {kind}", number)
            if not is_ours:
                continue
            keys.add(header.key)
            players.update([key_of(header.text[:200])] * (header.key == "player"))
        elif _BARE_HOUSE_RULE.fullmatch(plain) or (keys and _lacks_its_colon(plain)):
            raise RecordError(f"a header needs a colon after its name: {quoted(line)}", number)
        elif keys and not turns and _MORE_IDS.fullmatch(plain) and _is_a_deck(headers[-1]):
            headers[-1] = _continued(headers[-1], plain, number)
        elif header or _is_a_turn(plain, bool(keys), is_dealt, is_set_off):
            turns.append(TurnLine(number, plain))
        elif not keys or _names_columns(plain, headers):
            prose.append(TurnLine(number, plain))
            continue
        else:
            reason = f"{quoted(line)} is neither a header nor a turn; a comment starts with #"
            unread = unread or RecordError(reason, number)
            prose.append(TurnLine(number, plain))
            if is_set_off and is_dealt:
                continue  # A greeting or a signature, unless the record goes on after it.
        if unread:
            raise unread
        last_line, is_set_off = number, False
    return Sorted(headers, turns, prose, last_line)


def _untangled(lines: list[str]) -> Iterator[str]:
    """Without a mail's quoting, and with a spreadsheet's cells joined."""
    marks = [_QUOTING.match(line) for line in lines]
    bare = [line[mark.end() :] if mark else line for line, mark in zip(lines, marks)]
    sheet = next(filter(None, map(_SPREADSHEET.match, bare)), None)
    was_quoted = False
    for line, mark in zip(bare, marks):
        is_quoted = bool(mark and ">" in mark[0])
        if was_quoted and not is_quoted and not looks_like_a_move(fold(line[:200])):
            line = line if HEADER.match(line) else ""  # A reply right under the quotation.
        was_quoted = is_quoted
        yield _joined(line, sheet[1] or ",") if sheet and line else line.rstrip()


def _joined(line: str, delimiter: str) -> str:
    try:
        [row] = csv.reader([line], delimiter=delimiter)
    except csv.Error:  # A cell too long for any record.
        return line
    first, *rest = [cell.strip() for cell in row if cell.strip()] or [""]
    if not rest or first.startswith("#"):
        return first
    if HEADER.match(first):
        return " ".join([first, *rest])
    is_turn = not is_known(first) and looks_like_a_move(fold(line[:200]))
    if is_turn or not HEADER.match(f"{first}:") or key_of(first) in _COLUMNS - {"player"}:
        return " | ".join([first, *rest])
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


def _is_a_deck(header: Header) -> bool:
    return header.key.startswith("deck")


def _continued(deck: Header, more: str, line: int) -> Header:
    """It was wrapped onto another line."""
    if len(deck.text) + len(more) > _LONGEST_DECK:
        raise RecordError("this deck lists far too many cards", line)
    return deck._replace(text=f"{deck.text} {more}")


def _is_a_turn(plain: str, has_begun: bool, is_dealt: bool, is_set_off: bool) -> bool:
    if not has_begun:
        return looks_like_a_move(plain, strictly=True)
    is_numbered = re.match(r"[0-9]{1,9} ?(?:[.):|,]( |$)|$)", plain)
    has_verb = not is_set_off and has_a_verb(plain)
    return bool(
        is_numbered or has_verb or looks_like_a_move(plain) or (is_dealt and is_heading(plain))
    )


def _names_columns(plain: str, headers: list[Header]) -> bool:
    players = " ".join(fold(header.text) for header in headers if header.key == "player")
    words = set(re.findall(r"\w+", plain[:200]))
    return bool(words & _COLUMNS) and words <= _COLUMNS.union(re.findall(r"\w+", players))
