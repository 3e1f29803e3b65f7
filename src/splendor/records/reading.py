"""Reads a game from a record, whether the program wrote it or a person typed it."""

import os

from splendor.records import old_records
from splendor.records.importers.bga import from_replay_page, is_web_page
from splendor.records.importers.notes import Imported
from splendor.records.importers.typed import from_typed_text
from splendor.records.text import LARGEST_RECORD, refusal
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
        imported = from_typed_text(content)
    except RecordError:
        if not (old := old_records.read_with_bare_remarks(content)):
            raise
        imported = old
    old_records.upgrade(imported.game)
    return imported
