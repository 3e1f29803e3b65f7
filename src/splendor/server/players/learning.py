"""What a player has tried and learned, and the rules that go by it."""

import math
from collections.abc import Iterable, Sequence
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from splendor.analysis.reviews.advice import MistakeKind

FIRST_RATING = 1200
_DAY = 24 * 60 * 60
_PAUSES = (10 * 60, _DAY, 4 * _DAY, 15 * _DAY)
"""Before an exercise comes back, by the right answers in a row. After more, it is learned."""


class PuzzleTry(Struct, array_like=True):
    time: float
    puzzle: str
    difficulty: int
    solved: bool


class Report(Struct, array_like=True):
    ended: float
    table: str
    accuracy: float | None


class Mistake(Struct, array_like=True):
    table: str
    step: int
    kind: MistakeKind
    loss: float
    streak: int = 0
    answered: float | None = None
    repeats: tuple[int, ...] = ()
    """The other steps of the game at which the player overlooked the same."""

    @property
    def steps(self) -> tuple[int, ...]:
        return self.step, *self.repeats

    @property
    def due(self) -> float | None:
        """None once it is learned."""
        if self.answered is None:
            return 0
        return self.answered + _PAUSES[self.streak] if self.streak < len(_PAUSES) else None

    def is_due(self, now: float) -> bool:
        return self.due is not None and self.due <= now


def as_one(mistakes: Sequence[Mistake]) -> Mistake:
    """Joins the moves of one oversight. The costliest stands for all, with its loss alone.

    They may have been answered one by one. Then the longest streak since the last miss counts.
    """
    costliest = max(mistakes, key=lambda mistake: (mistake.loss, -mistake.step))
    last_miss = max((m.answered or 0 for m in mistakes if not m.streak), default=0)
    since = (m for m in mistakes if (m.answered or 0) >= last_miss)
    best = max(since, key=lambda mistake: (mistake.streak, mistake.answered or 0))
    repeats = tuple(mistake.step for mistake in mistakes if mistake is not costliest)
    return replace(costliest, streak=best.streak, answered=best.answered, repeats=repeats)


def ratings(tries: Iterable[PuzzleTry]) -> list[float]:
    """At first and after each try: Elo's update, with steps that shrink as the rating settles."""

    def update(rating: float, numbered: tuple[int, PuzzleTry]) -> float:
        number, tried = numbered
        expected = 1 / (1 + math.pow(10, (tried.difficulty - rating) / 400))
        return rating + max(32, 200 / (1 + number / 4)) * (tried.solved - expected)

    return list(accumulate(enumerate(tries), update, initial=float(FIRST_RATING)))
