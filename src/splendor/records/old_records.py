"""Reads what earlier releases wrote differently, so that their files keep their meaning."""

from collections.abc import Container, Sequence
from contextlib import suppress
from itertools import takewhile

from splendor.records.headers import MOST_HEADERS, NAME, needs_quotes, renamed_remark
from splendor.records.importers.notes import Imported, Note
from splendor.records.parser import parse_strict
from splendor.records.text import lines_of
from splendor.records.writing import dumps
from splendor.rules.game import Cause, Game, Handover
from splendor.rules.handovers import bot_named, free_name


def read_with_bare_remarks(text: str | bytes) -> Imported | None:
    """Returns the game if, apart from its remarks, the text is exactly what the program writes.

    Earlier releases put no quotes around a remark that the importer takes for a rule or a move.
    """
    with suppress(ValueError):
        game, lines = parse_strict(text), lines_of(text)
        if _below_remarks(lines) == _below_remarks(lines_of(dumps(game))):
            notes = [
                Note(line, "remark", f"{name}: {value}")
                for line, (name, value) in enumerate(game.headers, 2)
                if needs_quotes(name, value, game.names)
            ]
            return Imported(game, notes)
    return None


def read_with_renamed_remarks(text: str | bytes) -> Imported | None:
    """Works like `read_with_bare_remarks`, if a remark has a name that the expansions now use."""
    remarks = takewhile(lambda line: not line.startswith("Player: "), lines_of(text)[:MOST_HEADERS])
    names = (line.partition(":")[0] for line in remarks)
    is_renamed = any(NAME.fullmatch(name) and renamed_remark(name) for name in names)
    return read_with_bare_remarks(text) if is_renamed else None


def _below_remarks(lines: Sequence[str]) -> Sequence[str]:
    return lines[next(place for place, line in enumerate(lines) if line.startswith("Player: ")) :]


def upgrade(game: Game) -> None:
    """Gives a game from an old record the names and handovers that it would have today."""
    # A player who gave no name used to be called "You", which now only ever means the reader.
    game.names = ["Player" if name.casefold() == "you" else name for name in game.names]
    game.handovers = [
        each._replace(name="Player") if each.name.casefold() == "you" else each
        for each in game.handovers
    ]
    infer_handovers(game)


def infer_handovers(game: Game, held: Container[int] = ()) -> None:
    """Adds a handover for each bot that took over a seat, where the record states none.

    Old records say only from which turn the bot plays, and may keep the person's name on its seat.
    `held` lists the seats that are known to have been a person's.
    """
    stated = {handover.seat for handover in game.handovers}
    for seat, bot in sorted(game.bots.items()):
        if seat in stated or (bot.from_turn == 1 and seat not in held):
            continue
        step = sum(before.turn + 1 < bot.from_turn for before, _, _ in game.steps())
        if seat in held or bot_named(game.names[seat]) != bot.name:
            # Only the novice bot followed a resignation, and only in a game of three or four.
            cause: Cause = "resigned" if bot.name == "novice" and game.names[2:] else "replaced"
            game.handovers.append(Handover(seat, step, cause, game.names[seat], False))
            game.names[seat] = free_name(game, bot.name.title())
        elif step:
            game.handovers.append(Handover(seat, step, "played on", "Earlier player", False))
    game.handovers.sort(key=lambda handover: handover.step)
