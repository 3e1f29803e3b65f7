"""Saves a match or tournament in a folder: its settings, its outcomes and each game's record."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from splendor.arena.referee import Outcome
from splendor.arena.schedule import Match, Settings
from splendor.files import creating, write_atomically
from splendor.folders import holding, refuse_link
from splendor.records.reading import loads
from splendor.records.writing import dumps
from splendor.rules.game import Game

S = TypeVar("S", bound=Settings)
T = TypeVar("T", bound=Outcome)

_ANNOTATION = re.compile(r"^\s*[#(]|^\d+\..*[#(!?]", re.MULTILINE)
_COMMANDS = {"match": "arena", "tournament": "tournament"}


class Folder(ABC, Generic[S, T]):
    kind: ClassVar[str]

    def __init__(self, path: Path) -> None:
        self.path = path
        self._settings, self._journal = path / f"{self.kind}.json", path / "outcomes.jsonl"

    @abstractmethod
    def _parse_settings(self, text: str) -> S: ...

    @abstractmethod
    def _parse_outcome(self, text: str, index: int, settings: S) -> tuple[T, int]:
        """Returns the outcome on a line, and the number of bots that it must hold."""

    @abstractmethod
    def _is_same_try(self, old: Game, new: Game, settings: S) -> bool:
        """Says whether an earlier run of these settings left `old` where `new` is to be saved."""

    @property
    def is_saved(self) -> bool:
        return os.path.lexists(self._settings)

    def held(self) -> AbstractContextManager[None]:
        return holding(self.path, f"a {self.kind} is being played in {self.path} now")

    def check_unused(self) -> None:
        if found := self._found():
            raise ValueError(f"{found}, or save elsewhere")
        if os.path.lexists(self._journal) or any(self.path.glob("game-*.splendor")):
            raise ValueError(f"{self.path} holds games of another match; save elsewhere")

    def _found(self) -> str | None:
        for kind, command in _COMMANDS.items():
            if os.path.lexists(self.path / f"{kind}.json"):
                return f"{self.path} holds a {kind}; go on with 'splendor {command} --resume'"
        return None

    def write_settings(self, settings: S) -> None:
        write_atomically(self._settings, _json(settings, indent=2))

    def read_settings(self) -> S:
        refuse_link(self._settings)
        if not self._settings.is_file():
            raise ValueError(self._found() or f"there is no saved {self.kind} in {self.path}")
        try:  # An editor may have added a byte order mark.
            return self._parse_settings(self._settings.read_text("utf-8-sig", "replace"))
        except ValueError as error:
            repair = "correct that, or copy the file from a new run with the same options and seed"
            raise ValueError(f"{self._settings} is damaged ({_cause(error)}); {repair}") from None

    def add(self, outcome: T, record: str, settings: S) -> None:
        """Saves a game. The record is written first, and a game with no outcome is played again."""
        path = self.path / f"game-{outcome.number:05}.splendor"
        if (old := _bare_record(path)) and self._is_same_try(old, loads(record), settings):
            write_atomically(path, record)
        else:
            try:
                with creating(path) as file:
                    file.write(record.encode())
            except FileExistsError:
                cause = f"this {self.kind} did not write that file; move it away, and resume"
                raise OSError(0, cause, path) from None
        with self._journal.open("ab") as journal:
            journal.write(_json(outcome))

    def replace_outcomes(self, outcomes: Iterable[T]) -> None:
        write_atomically(self._journal, b"".join(map(_json, outcomes)))

    def recover_outcomes(self, settings: S) -> list[T]:
        """Returns the saved outcomes, and drops a last line that a crash cut short."""
        refuse_link(self._journal)
        content = self._journal.read_bytes() if self._journal.exists() else b""
        *lines, torn = content.split(b"\n")
        outcomes: list[T] = []
        for number, line in enumerate(lines, 1):
            try:
                if text := line.decode("utf-8-sig", "replace").strip():
                    outcomes.append(self._checked_outcome(text, len(outcomes), settings))
            except ValueError as error:
                repair = "delete it and the lines after it, and those games are played again"
                where = f"line {number} of {self._journal}"
                raise ValueError(f"{where} is damaged ({_cause(error)}); {repair}") from None
        if torn:
            os.truncate(self._journal, len(content) - len(torn))
        return outcomes

    def _checked_outcome(self, text: str, index: int, settings: S) -> T:
        outcome, seats = self._parse_outcome(text, index, settings)
        if outcome.number != index + 1:
            raise ValueError(f"'number': should be {index + 1}, not {outcome.number}")
        if len(outcome.bots) != seats:
            raise ValueError(f"'bots': should hold {seats}, not {len(outcome.bots)}")
        if not all(0 <= bot.share <= 1 for bot in outcome.bots):
            raise ValueError("'share': should lie between 0 and 1")
        return outcome


class MatchFolder(Folder[Match, Outcome]):
    kind = "match"

    def _parse_settings(self, text: str) -> Match:
        match: Match = _adapter(Match).validate_json(text)
        return match

    def _parse_outcome(self, text: str, index: int, settings: Match) -> tuple[Outcome, int]:
        return _adapter(Outcome).validate_json(text), len(settings.bots)

    def _is_same_try(self, old: Game, new: Game, settings: Match) -> bool:
        return (old.names, old.deal.decks) == (new.names, new.deal.decks)


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _json(value: object, indent: int | None = None) -> bytes:
    kind: type = type(value)
    return _adapter(kind).dump_json(value, indent=indent) + b"\n"


def _bare_record(path: Path) -> Game | None:
    """Returns the game in a file, unless the user has added comments, marks or variations."""
    with suppress(OSError, ValueError):
        refuse_link(path)
        game = loads(text := path.read_text("utf-8"))
        if dumps(game) == text and not _ANNOTATION.search(text):
            return game
    return None


def _cause(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    field, message = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
    return f"'{field}': {message}" if field else message
