"""Defines what an importer returns: the game, and a note on each line that was not strict."""

from typing import Literal, NamedTuple

from splendor.messages import Message
from splendor.rules.game import Game

Kind = Literal["skipped", "remark", "interpreted"]
_LONGEST_QUOTE = 200


class Note(NamedTuple):
    """Says that a line, or a part of one, was skipped, kept as a remark or interpreted."""

    line: int
    kind: Kind
    text: str
    reading: str | None = None
    """The strict text that a line was read as, or None if it adds to the line before."""

    @property
    def message(self) -> Message:
        is_joined = self.kind == "interpreted" and not self.reading
        code = "records.note.joined" if is_joined else f"records.note.{self.kind}"
        text, reading = self.text[:_LONGEST_QUOTE], (self.reading or "")[:_LONGEST_QUOTE]
        return Message(code, text=text, reading=reading)


class Imported(NamedTuple):
    """Holds an imported game and its notes, which are in the order of their lines."""

    game: Game
    notes: list[Note]
