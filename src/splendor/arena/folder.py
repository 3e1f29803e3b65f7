"""A saved match: its settings, a line for each outcome, and a record of each game."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import TypeAdapter, ValidationError

from splendor.arena.match import Match
from splendor.arena.referee import Outcome
from splendor.files import write_atomically

_MATCH, _OUTCOME = TypeAdapter(Match), TypeAdapter(Outcome)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._settings, self._journal = path / "match.json", path / "outcomes.jsonl"

    @contextmanager
    def held(self) -> Iterator[None]:
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.path / ".lock").acquire(blocking=False)
        except Timeout:
            raise ValueError(f"a match is being played in {self.path} now") from None
        with lock:
            yield

    def check_unused(self) -> None:
        if self._settings.exists():
            raise ValueError(f"{self.path} holds a match; go on with --resume, or save elsewhere")
        if self._journal.exists() or any(self.path.glob("game-*.splendor")):
            raise ValueError(f"{self.path} holds games of another match; save elsewhere")

    def write_match(self, match: Match) -> None:
        write_atomically(self._settings, _MATCH.dump_json(match, indent=2).decode() + "\n")

    def read_match(self) -> Match:
        if not self._settings.is_file():
            raise ValueError(f"there is no saved match in {self.path}")
        try:
            return _MATCH.validate_json(self._settings.read_bytes())
        except ValidationError as error:
            raise ValueError(f"{self._settings} is damaged: {error.errors()[0]['msg']}") from None

    def add(self, outcome: Outcome, record: str) -> None:
        """The record goes first: a game without its line is played again."""
        write_atomically(self.path / f"game-{outcome.number:05}.splendor", record)
        with self._journal.open("ab") as journal:
            journal.write(_OUTCOME.dump_json(outcome) + b"\n")

    def recover_outcomes(self, match: Match) -> list[Outcome]:
        """Drops a last line that a kill cut short."""
        with self._journal.open("a+b") as journal:
            journal.seek(0)
            *lines, torn = journal.read().split(b"\n")
            journal.truncate(journal.tell() - len(torn))
        return [self._outcome(line, number, match) for number, line in enumerate(lines, 1)]

    def _outcome(self, line: bytes, number: int, match: Match) -> Outcome:
        damaged = ValueError(f"line {number} of {self._journal} is damaged")
        try:
            outcome = _OUTCOME.validate_json(line)
        except ValidationError:
            raise damaged from None
        shares = [0 <= bot.share <= 1 for bot in outcome.bots]
        if outcome.number != number or len(shares) != len(match.bots) or not all(shares):
            raise damaged
        return outcome
