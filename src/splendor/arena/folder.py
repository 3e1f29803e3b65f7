"""Saves a match or tournament in a folder: its settings, its outcomes and each game's record."""

import os
import re
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from splendor.arena.referee import Outcome
from splendor.arena.schedule import Schedule
from splendor.files import creating, write_atomically
from splendor.folders import holding, refuse_link
from splendor.records.reading import loads
from splendor.records.writing import dumps

S = TypeVar("S", bound=Schedule)

_OUTCOME = TypeAdapter(Outcome)
_ANNOTATION = re.compile(r"^\s*[#(]|^\d+\..*[#(!?]", re.MULTILINE)
_COMMANDS = {"match": "arena", "tournament": "tournament"}


class Folder(Generic[S]):
    def __init__(self, path: Path, kind: type[S]) -> None:
        self.path, self._kind, self._adapter = path, kind.__name__.lower(), TypeAdapter(kind)
        self._settings, self._journal = path / f"{self._kind}.json", path / "outcomes.jsonl"

    def held(self) -> AbstractContextManager[None]:
        return holding(self.path, f"a {self._kind} is being played in {self.path} now")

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

    def write_settings(self, schedule: S) -> None:
        text = self._adapter.dump_json(schedule, indent=2).decode()
        write_atomically(self._settings, f"{text}\n")

    def read_settings(self) -> S:
        refuse_link(self._settings)
        if not self._settings.is_file():
            raise ValueError(self._found() or f"there is no saved {self._kind} in {self.path}")
        try:  # An editor may have added a byte order mark.
            return self._adapter.validate_json(self._settings.read_text("utf-8-sig", "replace"))
        except ValidationError as error:
            repair = "correct that, or copy the file from a new run with the same options and seed"
            raise ValueError(f"{self._settings} is damaged ({_cause(error)}); {repair}") from None

    def add(self, outcome: Outcome, record: str) -> None:
        """Saves a game. The record is written first, and a game with no outcome is played again."""
        path = self.path / f"game-{outcome.number:05}.splendor"
        if _is_earlier_try(path, record):
            write_atomically(path, record)
        else:
            try:
                with creating(path) as file:
                    file.write(record.encode())
            except FileExistsError:
                cause = f"this {self._kind} did not write that file; move it away, and resume"
                raise OSError(0, cause, path) from None
        with self._journal.open("ab") as journal:
            journal.write(_OUTCOME.dump_json(outcome) + b"\n")

    def recover_outcomes(self, schedule: S) -> list[Outcome]:
        """Returns the saved outcomes, and drops a last line that a crash cut short."""
        refuse_link(self._journal)
        content = self._journal.read_bytes() if self._journal.exists() else b""
        *lines, torn = content.split(b"\n")
        outcomes: list[Outcome] = []
        for number, line in enumerate(lines, 1):
            try:
                if text := line.decode("utf-8-sig", "replace").strip():
                    outcomes.append(_outcome(text, len(outcomes), schedule))
            except ValueError as error:
                repair = "delete it and the lines after it, and those games are played again"
                where = f"line {number} of {self._journal}"
                raise ValueError(f"{where} is damaged ({_cause(error)}); {repair}") from None
        if torn:
            os.truncate(self._journal, len(content) - len(torn))
        return outcomes


def _is_earlier_try(path: Path, record: str) -> bool:
    """Says whether the file holds this same game, left by a run that stopped before its outcome."""
    with suppress(OSError, ValueError):
        refuse_link(path)
        text = path.read_text("utf-8")
        old, new = loads(text), loads(record)
        # A file with comments, marks or variations was edited by the user, and must be kept.
        is_bare = dumps(old) == text and not _ANNOTATION.search(text)
        return is_bare and (old.names, old.deal.decks) == (new.names, new.deal.decks)
    return False


def _outcome(text: str, index: int, schedule: Schedule) -> Outcome:
    outcome, seats = _OUTCOME.validate_json(text), len(schedule.game(index).bots)
    if outcome.number != index + 1:
        raise ValueError(f"'number': should be {index + 1}, not {outcome.number}")
    if len(outcome.bots) != seats:
        raise ValueError(f"'bots': should hold {seats}, not {len(outcome.bots)}")
    if not all(0 <= bot.share <= 1 for bot in outcome.bots):
        raise ValueError("'share': should lie between 0 and 1")
    return outcome


def _cause(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    field, message = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
    return f"'{field}': {message}" if field else message
