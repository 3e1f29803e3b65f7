"""Reads a game from a record, whether the program wrote it or a person typed it."""

import os
from contextlib import suppress

from splendor.records import old_records
from splendor.records.headers import is_standard_remark
from splendor.records.importers.bga import from_replay_page, is_web_page
from splendor.records.importers.notes import Imported
from splendor.records.importers.typed import from_typed_text
from splendor.records.parser import parse_strict
from splendor.records.text import LARGEST_RECORD, refusal
from splendor.records.writing import dumps
from splendor.rules.errors import RecordError
from splendor.rules.game import Game


def load(path: str | os.PathLike[str]) -> Game:
    """Returns the game in a record file. A file that cannot be opened raises `OSError`."""
    with open(path, "rb") as file:
        return loads(file.read(LARGEST_RECORD + 1))


def loads(text: str | bytes) -> Game:
    """Returns the game in a record, which may be typed by hand or given as a file's bytes."""
    if is_web_page(text):
        raise refusal("records.web_page", 1)
    return import_game(text).game


def import_game(content: bytes | str) -> Imported:
    """Reads a record or a saved replay page, and returns the game with notes on how it was read."""
    if is_web_page(content):
        return Imported(from_replay_page(content), [])
    try:
        imported = old_records.read_with_renamed_remarks(content) or from_typed_text(content)
    except RecordError:
        if not (old := old_records.read_with_bare_remarks(content)):
            raise
        imported = old
    old_records.upgrade(imported.game)
    return imported


def import_quickly(content: bytes) -> Imported:
    """Works like `import_game`, but takes half the time for a file that this program wrote."""
    if content.startswith(b"Format: splendor"):
        with suppress(ValueError):
            game = parse_strict(content.decode())
            has_notes = not all(is_standard_remark(*header) for header in game.headers)
            if not has_notes and dumps(game).encode() == content:
                old_records.upgrade(game)
                return Imported(game, [])
    return import_game(content)
