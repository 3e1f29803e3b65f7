"""Imports a record as people type, paste or export it.

Each line is a header, a line of turns or other text. Other text is skipped only where it cannot
be a move or a rule; anything doubtful is refused with its line and cause.
"""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from splendor.records.annotations import VARIATION
from splendor.records.headers import (
    DECK_HEADERS,
    NAME,
    RESERVED,
    Header,
    is_standard_remark,
    key_of,
    needs_quotes,
)
from splendor.records.importers import doubts, typed_headers
from splendor.records.importers.notes import Imported, Note
from splendor.records.importers.typed_turns import (
    TurnReader,
    is_about_turns,
    is_comment,
    without_comment,
)
from splendor.records.parser import Headers
from splendor.records.text import errors_at_line, lines_of, refusal
from splendor.rules.errors import RecordError
from splendor.rules.spelling import fold

_MOST_OTHER_LINES = 2_000
_LONGEST_LINE = 20_000

_MAIL_QUOTING = re.compile(r"^[\s\ufeff\u200b]*+(?:>[\s>]*+)?")
_SHEET = re.compile(r"""(?i)\|? *"?format:?"? *([,;|]|(?<!:)\t)|"format:""")
_HEADER = re.compile(rf"({NAME.pattern})\s*+[:\uff1a](.*)", re.DOTALL)
_HEADER_IN_CELLS = re.compile(rf"\|?({NAME.pattern})\|([^|]+)\|*")
_BLANK = re.compile(r"[-=_*~`|:\s]*")
_NUMBERS = re.compile(r"[0-9\s,;]+")
_SHORTHAND = re.compile(r"[br] ?[0-9]{1,2}|[wugrky]{2,3}")
_NAMES_OF_TARGET = ("targetscore", "pointstowin", "playingto")
_NAMES_OF_NOTES = ("note", "notes", "comment", "comments", "ps", "event", "subject")


class _Line(NamedTuple):
    number: int
    text: str
    follows_a_gap: bool


def from_typed_text(source: str | bytes) -> Imported:
    record = _Record()
    for line in _with_decks_unwrapped(_lines(source), record.notes):
        record.add(line)
    return record.imported()


def _lines(source: str | bytes) -> Iterator[_Line]:
    """Yields the lines that are not blank, without mail quoting and with bars between cells."""
    texts = [_MAIL_QUOTING.sub("", line, 1).rstrip() for line in lines_of(source)]
    format_lines = (text for text in texts if _SHEET.match(text) or text.startswith("Format:"))
    sheet, is_gap = _SHEET.match(next(format_lines, "")), False
    for number, text in enumerate(texts, 1):
        if sheet and text:
            text = _from_sheet(text, sheet[1] or ",")
        if text == doubts.SIGNATURE or not _BLANK.fullmatch(fold(text)):
            yield _Line(number, text, is_gap or text == doubts.SIGNATURE)
            is_gap = is_gap and text.startswith("#")
        else:
            is_gap = True


def _from_sheet(text: str, delimiter: str) -> str:
    """Returns a spreadsheet's row as a header, or else as its cells with bars between them."""
    try:
        cells = [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter))]
    except csv.Error:  # The cell is too long for any record, and is refused later.
        return text
    first, *rest = [cell for cell in cells if cell] or [""]
    if not rest or first.endswith(":") or typed_headers.name_of(first.partition(":")[0]):
        has_colon = ":" in first or not rest
        # "Player | Move" is the heading of a table of turns.
        if has_colon or not any(key_of(cell) in ("move", "action") for cell in rest):
            return " ".join([first if has_colon else f"{first}:", *rest])
    return "|".join(cells)


def _with_decks_unwrapped(lines: Iterator[_Line], notes: list[Note]) -> list[_Line]:
    """Joins each line of bare numbers to the deck above it, which a mail program may wrap."""
    joined: list[_Line] = []
    for line in lines:
        last = joined[-1].text if joined and _NUMBERS.fullmatch(line.text) else ""
        name = typed_headers.name_of(last.partition(":")[0]) or ""
        if name in DECK_HEADERS and len(last) < _LONGEST_LINE:
            joined[-1] = joined[-1]._replace(text=f"{last} {line.text}")
            notes.append(Note(line.number, "interpreted", line.text))
        else:
            joined.append(line)
    return joined


class _Record:
    """Sorts lines into titles, headers and the body, and then builds the game from them."""

    def __init__(self) -> None:
        self.notes: list[Note] = []
        self._headers = Headers()
        self._titles: list[_Line] = []
        self._body: list[_Line] = []
        self._comments: list[_Line] = []
        self._is_below_headers = False

    def add(self, line: _Line) -> None:
        if is_comment(line.text):
            doubts.check_comment(line.number, line.text)
            self._comments.append(line)
            return
        has_format, has_deal = bool(self._headers.get("Format")), bool(self._headers.tiles)
        self._headers.last_line = line.number
        self._is_below_headers |= has_deal and line.follows_a_gap
        found = _HEADER.fullmatch(line.text)
        if not found and has_format and not has_deal:
            found = _HEADER_IN_CELLS.fullmatch(line.text)
        if found and self._try_header(Header(line.number, found[1], found[2].strip())):
            return
        with errors_at_line(line.number):
            if len(without_comment(line.text)) > _LONGEST_LINE:
                raise refusal("records.line_too_long", most=_LONGEST_LINE)
            typed_headers.check_colon(line.text, has_format)
            if found and has_format and not self._headers.names:
                raise refusal("records.turn_above_players", text=line.text)
            if has_format or doubts.is_a_turn_above_the_headers(line.text):
                self._body.append(line)
                self._is_below_headers |= has_deal
            elif len(self._titles) == _MOST_OTHER_LINES:
                raise refusal("records.too_many_titles", most=_MOST_OTHER_LINES)
            else:
                self._titles.append(line)

    def _try_header(self, header: Header) -> bool:
        """Adds a header, or returns False for a turn that looks like one: "Ann: takes 2 red"."""
        known = typed_headers.known_name(header)
        if key_of(header.name) not in RESERVED and self._is_trusted(header):
            known = None
        elif self._is_a_turn(header, known):
            return False
        if known:
            self._add_known(header, known)
        else:
            self._headers.add_remark(header)
        return True

    def _add_known(self, header: Header, known: str) -> None:
        line, name, value = header
        with errors_at_line(line):
            strict = typed_headers.strict(header, known, len(self._headers.names))
        self._headers.add(strict)
        self._note_reading(line, f"{name}: {value}", f"{known}: {strict.value}")

    def _is_trusted(self, remark: Header) -> bool:
        """Says whether a remark has the place and the quotes that our writer would give it."""
        format, player = self._headers.get("Format"), self._headers.get("Player")
        is_in_place = format and format.line < remark.line <= (player or remark).line
        wants_quotes = needs_quotes(remark.name, remark.value, self._headers.names)
        return bool(is_in_place) and (remark.value.startswith('"') or not wants_quotes)

    def _is_a_turn(self, header: Header, known: str | None) -> bool:
        _, name, value = header
        if known == "Takes":
            return doubts.holds_a_move(f"take {value}")
        if self._headers.tiles and is_about_turns(fold(name), self._headers.names):
            return key_of(name) not in RESERVED
        if known or is_standard_remark(name, value) or key_of(name) in _NAMES_OF_NOTES:
            return False
        has_words = self._is_below_headers and re.search(r"[^\W\d]", value)
        is_shorthand = self._headers.tiles and (
            _SHORTHAND.fullmatch(fold(value)) or doubts.names_only_tokens(value)
        )
        return bool(has_words or is_shorthand) or self._holds_a_move(f"{name}: {value}")

    @property
    def _has_expansions(self) -> bool:
        header = self._headers.get("Expansions")
        return header is not None and header.value != "none"

    def _holds_a_move(self, text: str) -> bool:
        is_new = self._has_expansions and doubts.holds_an_expansions_move(text)
        return is_new or doubts.holds_a_move(text)

    def imported(self) -> Imported:
        headers = self._headers
        headers.need("Format")
        typed_headers.check_names(headers.remarks)
        self._find_target()
        reader = TurnReader(headers.names, self.notes, self._has_expansions)
        turns, closing = self._split_body(reader)
        reader.read(sorted(line[:2] for line in (*turns, *self._comments)))
        game = headers.new_game()
        skipped = [(number, text) for number, text, _ in (*self._titles, *closing)]
        doubtful = skipped + [
            (remark.line, f"{remark.name}: {remark.value}")
            for remark in headers.remarks
            if not self._is_trusted(remark)
        ]
        doubts.check_starter(doubtful, game.names)
        try:
            readings = reader.play(game)
            headers.end(game)
        except RecordError:
            doubts.check_house_rules(doubtful, game.rules)  # A missed rule is the likelier cause.
            raise
        if not game.over or game.termination:  # Moves that end the game confirm its rules.
            doubts.check_house_rules(doubtful, game.rules)
        if not game.over:
            doubts.check_closing(skipped[len(self._titles) :], game.names)
        if result := headers.get("Result"):
            headers.known["Result"] = [full := typed_headers.full_result(result, game)]
            headers.check_result(game)
            self._note_reading(result.line, f"Result: {result.value}", f"Result: {full.value}")
        self._note_the_rest(turns, readings, skipped)
        return Imported(game, sorted(self.notes, key=lambda note: note.line))

    def _find_target(self) -> None:
        """Reads `Target score: 21` as the target. In a record with a `Result:` it is a remark."""
        headers = self._headers
        for remark in [] if headers.get("Result") else headers.remarks.copy():
            if key_of(remark.name) in _NAMES_OF_TARGET and not self._is_trusted(remark):
                headers.remarks.remove(remark)
                self._add_known(remark, "Target")

    def _split_body(self, reader: TurnReader) -> tuple[list[_Line], list[_Line]]:
        """Returns the lines of turns, and the text that a blank line sets off below them."""
        body, dealt = self._body, self._headers.tiles
        start = len(body)
        for place in range(len(body))[: -_MOST_OTHER_LINES - 1 : -1]:
            number, text, follows_a_gap = body[place]
            if not dealt or number < dealt.line or self._holds_a_move(text):
                break
            is_in_variation = VARIATION.match(text) or text[0] in ")]}"
            if is_in_variation or is_about_turns(fold(text), ()) or reader.is_heading(text):
                break
            start = place if follows_a_gap else start
        return body[:start], body[start:]

    def _note_reading(self, line: int, text: str, reading: str) -> None:
        if fold(text).split() != fold(reading).split():
            self.notes.append(Note(line, "interpreted", text.strip(), reading))

    def _note_the_rest(
        self, turns: list[_Line], readings: dict[int, str], skipped: list[tuple[int, str]]
    ) -> None:
        noted = {note.line for note in self.notes}
        for number, text, _ in turns:
            if number in readings:
                self._note_reading(number, without_comment(text), readings[number])
            elif number not in noted:  # It names a draw, or a noble or post that came by itself.
                self.notes.append(Note(number, "interpreted", text))
        self.notes += [Note(number, "skipped", text) for number, text in skipped]
        for line, name, value in self._headers.remarks:
            if not (name == "Event" or value.startswith('"') or is_standard_remark(name, value)):
                self.notes.append(Note(line, "remark", f"{name}: {value}"))
