"""The ways to read a game: from our own text, from typed text, or from any file."""

import os

from splendor.records.importers.bga import from_replay_page, is_web_page
from splendor.records.importers.notes import Imported
from splendor.records.importers.typed import from_typed_text
from splendor.records.parser import parse
from splendor.records.text import LARGEST_RECORD
from splendor.rules.errors import RecordError
from splendor.rules.game import Game


def load(path: str | os.PathLike[str]) -> Game:
    """Returns the game in a record file. A file that cannot be opened raises `OSError`."""
    with open(path, "rb") as file:
        return loads(file.read(LARGEST_RECORD + 1))


def loads(text: str | bytes) -> Game:
    """Returns the game in a record, which may be typed by hand or given as a file's bytes."""
    if is_web_page(text):
        raise RecordError("this is a web page; 'splendor import' reads a replay saved as one", 1)
    return from_typed_text(text).game


def loads_own(text: str | bytes) -> Game:
    """Returns the game in a record that this program wrote. Nothing in it is interpreted."""
    return parse(text)


def import_game(content: bytes | str) -> Imported:
    """Reads a typed record or a saved replay page, with notes on how it was read."""
    if is_web_page(content):
        return Imported(from_replay_page(content), [])
    return from_typed_text(content)
