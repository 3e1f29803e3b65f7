"""Reading a record: sort its lines into headers and turns, then play the turns."""

import os
from contextlib import suppress

from splendor.records.header_names import key_of
from splendor.records.headers import Headers, errors_at_line, termination_of
from splendor.records.lines import sort_lines
from splendor.records.remarks import missing_rule, names_the_starter
from splendor.records.result import check_result
from splendor.records.text import LARGEST_RECORD, is_web_page, lines_of
from splendor.records.turn_lines import TurnLine
from splendor.records.turns import Playback, draws_in, steps_in
from splendor.records.writing import dumps
from splendor.rules.errors import RecordError
from splendor.rules.game import Game
from splendor.rules.handovers import revert_after
from splendor.rules.spelling import fold
from splendor.rules.words import quoted


def load(path: str | os.PathLike[str]) -> Game:
    """The game in a record file. A file that cannot be opened raises `OSError`."""
    with open(path, "rb") as file:
        return loads(file.read(LARGEST_RECORD + 1))


def loads(text: str | bytes) -> Game:
    """The game in a record. Bytes may be UTF-8, UTF-16 or Windows-1252."""
    if is_web_page(text):
        raise RecordError("this is a web page; 'splendor import' reads a replay saved as one", 1)
    lines = lines_of(text)
    try:
        return _read(lines, trusts_remarks=False)
    except RecordError:
        # The first release wrote any remark without quotes, also one that looks like a rule.
        with suppress(ValueError):
            game = _read(lines, trusts_remarks=True)
            if _below_remarks(lines) == _below_remarks(lines_of(dumps(game))):
                return game
        raise


def loads_own(text: str) -> Game:
    """For a record that this program wrote."""
    return _read(lines_of(text), trusts_remarks=True)


def _below_remarks(lines: list[str]) -> list[str]:
    return lines[next((n for n, line in enumerate(lines) if line.startswith("Player: ")), 0) :]


def _read(lines: list[str], trusts_remarks: bool) -> Game:
    found, turns, prose, last_line = sort_lines(lines, trusts_remarks)
    first_turn = next((turn.line for turn in turns if found and turn.line > found[0].line), None)
    headers = Headers(found, end=first_turn or last_line)
    steps = steps_in(turns, headers.names())
    draws = draws_in(steps if headers.get("position") else ())
    game = headers.new_game(draws)
    remarks = [
        TurnLine(h.line, fold(f"{h.name} {h.text[:2000]}")) for h in headers.doubtful_remarks()
    ]
    for line in (*prose, *remarks):
        _check_rules_mentioned(game, line)
    for header in filter(names_the_starter, headers.doubtful_remarks()):
        if key_of(header.text) in map(key_of, game.names[1:]):
            raise RecordError("whoever starts must have the first 'Player:' line", header.line)
    playback = Playback(game, draws)
    for step in steps:
        playback.play(step)
    revert_after(game, game.step_count)  # Of a game whose ending was cut off.
    if stated := headers.get("termination"):
        with errors_at_line(stated.line):
            if game.termination != (termination := termination_of(stated)):
                game.terminate(termination)
    if result := headers.get("result"):
        check_result(game, result, last_line)
    return game


def _check_rules_mentioned(game: Game, prose: TurnLine) -> None:
    if header := missing_rule(prose.text, game.rules):
        advice = f"add '{header}', or put # before this line"
        raise RecordError(f"{quoted(prose.text)} sounds like a house rule; {advice}", prose.line)
