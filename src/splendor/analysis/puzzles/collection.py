"""The puzzles that ship with the package, one a line in `puzzles.jsonl`.

Only ever append to that file, so that links keep working and each date keeps its puzzle.
"""

import datetime
import hashlib
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

import msgspec

from splendor.rules.game import Game

FILE = Path(__file__).with_name("puzzles.jsonl")
_DAILY_POOL = 600
"""Daily puzzles come from the first this many that take more than one turn."""

Theme = Literal["noble", "block", "reserve", "patience", "discount", "tiebreak", "last token"]


class Puzzle(msgspec.Struct, frozen=True, dict=True):
    seed: int
    solo: str | None
    """The solo level, or None for a game of two players."""
    turns: int
    solutions: tuple[str, ...]
    themes: tuple[Theme, ...]
    difficulty: int
    """The difficulty is on the same scale as a player's puzzle rating."""
    moves: str
    """The moves that lead from the deal to the puzzle, separated by commas."""

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(f"{self.solo} {self.seed} {self.moves}".encode()).hexdigest()[:8]

    def game(self) -> Game:
        game = dealt(self.seed, self.solo)
        for move in self.moves.split(","):
            game.play(move)
        return game


def dealt(seed: int, solo: str | None) -> Game:
    return Game.solo(solo, seed=seed) if solo else Game(seed=seed)


@cache
def shipped() -> Mapping[str, Puzzle]:
    return {p.id: p for p in msgspec.json.Decoder(Puzzle).decode_lines(FILE.read_bytes())}


def daily(day: datetime.date) -> Puzzle:
    pool = [puzzle for puzzle in shipped().values() if puzzle.turns > 1][:_DAILY_POOL]
    return sorted(pool, key=lambda puzzle: puzzle.id)[day.toordinal() % len(pool)]


def nearest(puzzles: Iterable[Puzzle], rating: float) -> Puzzle | None:
    """Returns a puzzle near a rating. All within 100 points count as equal, to mix the kinds."""
    return min(puzzles, key=lambda p: (abs(p.difficulty - rating) // 100, p.id), default=None)
