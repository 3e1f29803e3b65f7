"""What an importer returns: the game, and what it did with each line that was not strict."""

from typing import Literal, NamedTuple

from splendor.rules.game import Game

Kind = Literal["skipped", "remark", "interpreted"]


class Note(NamedTuple):
    """A line, or a part of one, that was skipped, kept as a remark or interpreted."""

    line: int
    kind: Kind
    text: str
    reading: str | None = None
    """The strict text that a line was read as, or None if it adds to the line before."""


class Imported(NamedTuple):
    """`dumps(game)` is the strict text. The notes are in the order of their lines."""

    game: Game
    notes: list[Note]
