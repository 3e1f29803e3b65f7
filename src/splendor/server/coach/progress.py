"""A player's results, mistakes and puzzles, added up."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from splendor.analysis.reviews.advice import MistakeKind
from splendor.bots import NAMES
from splendor.rules.variant import Rules
from splendor.server.coach import schemas
from splendor.server.players.results import Result, standard_results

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


def progress_json(
    results: Sequence[Result],
    reports: Iterable[Report],
    unreviewed: int,
    mistakes: Sequence[Mistake],
    tries: Sequence[PuzzleTry],
    now: float,
) -> schemas.Progress:
    history = list(map(round, ratings(tries)))
    return {
        "against": _against(results),
        "solo": standard_results(result for result in results if result.rules.solo),
        "games": [
            {"table": report.table, "ended": report.ended, "accuracy": report.accuracy}
            for report in reports
            if report.accuracy is not None
        ],
        "unreviewed": unreviewed,
        "mistakes": _kinds(mistakes),
        "due": sum(mistake.is_due(now) for mistake in mistakes),
        "next_due": min((m.due for m in mistakes if m.due and m.due > now), default=None),
        "puzzles": [
            {"id": tried.puzzle, "solved": tried.solved, "rating": rating}
            for tried, rating in zip(tries, history[1:])
        ],
        "rating": history[-1],
    }


def _against(results: Sequence[Result]) -> list[schemas.BotResults]:
    seats = Counter(result.table for result in results)
    groups = defaultdict(list)
    for result in results:
        if result.rivals and result.rules == Rules() and seats[result.table] == 1:
            groups[max(result.rivals, key=_strength), result.players].append(result)
    return [
        {
            "bot": bot,
            "players": players,
            "played": sum(game.is_first_attempt for game in games),
            "won": sum(game.won for game in games if game.is_first_attempt),
            "other_played": sum(not game.is_first_attempt for game in games),
            "other_won": sum(game.won for game in games if not game.is_first_attempt),
        }
        for (bot, players), games in sorted(
            groups.items(), key=lambda g: (g[0][1], _strength(g[0][0]))
        )
    ]


def _strength(bot: str | None) -> int:
    """A server's own bots come after the ladder, and people last."""
    return NAMES.index(bot) if bot in NAMES else len(NAMES) + (bot is None)


def _kinds(mistakes: Iterable[Mistake]) -> list[schemas.KindOfMistake]:
    groups = defaultdict(list)
    for mistake in mistakes:
        groups[mistake.kind].append(mistake)
    kinds: list[schemas.KindOfMistake] = [
        {
            "kind": kind,
            "count": len(group),
            "loss": round(sum(mistake.loss for mistake in group), 4),
        }
        for kind, group in groups.items()
    ]
    return sorted(kinds, key=lambda kind: -kind["loss"])
