"""A player's results, reviews and puzzles, added up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from splendor.bots import NAMES
from splendor.rules.variant import Rules
from splendor.server.players.learning import Mistake, PuzzleTry, Report, ratings
from splendor.server.players.results import Result, standard_results
from splendor.server.schemas import learning


def progress_json(
    results: Sequence[Result],
    reports: Iterable[Report],
    unreviewed: int,
    mistakes: Sequence[Mistake],
    tries: Sequence[PuzzleTry],
    now: float,
) -> learning.Progress:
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


def _against(results: Sequence[Result]) -> list[learning.BotResults]:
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


def _kinds(mistakes: Iterable[Mistake]) -> list[learning.KindOfMistake]:
    groups = defaultdict(list)
    for mistake in mistakes:
        groups[mistake.kind].append(mistake)
    kinds: list[learning.KindOfMistake] = [
        {
            "kind": kind,
            "count": len(group),
            "loss": round(sum(mistake.loss for mistake in group), 4),
        }
        for kind, group in groups.items()
    ]
    return sorted(kinds, key=lambda kind: -kind["loss"])
