"""Adds up a player's results, mistakes and puzzles."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from typing_extensions import TypedDict

from splendor.analysis.explanations.differences import MistakeKind
from splendor.rules.variant import Rules
from splendor.server.coach.exercises import Mistake
from splendor.server.coach.puzzles import PuzzleTry, ratings
from splendor.server.players.results import Result, SoloResults, standard_results
from splendor.server.schemas import Expansion


class Report(Struct, array_like=True):
    """Records that a game was reviewed for a player, and their accuracy in it."""

    ended: float
    table: str
    accuracy: float | None


class BotResults(TypedDict):
    """Counts games without house rules. Against several bots, `bot` is the strongest."""

    bot: str | None
    """This is null for games against people."""
    players: int
    played: int
    """These are first attempts without help. `other_played` counts the rest."""
    won: int
    other_played: int
    other_won: int


class ImportedResults(TypedDict):
    """Counts the imported games that the caller has claimed, and that they won or lost."""

    played: int
    won: int


class GameAccuracy(TypedDict):
    table: str
    ended: float
    accuracy: float


class KindOfMistake(TypedDict):
    kind: MistakeKind
    count: int
    """An oversight that was repeated in a game counts once."""
    loss: float
    """The chance given up, with each oversight counted at its costliest move."""


class PuzzleResult(TypedDict):
    id: str
    solved: bool
    rating: int
    """The caller's rating after this puzzle."""


class PlayedWith(TypedDict):
    """Counts the caller's games with one set of expansions. The base game has none."""

    expansions: list[Expansion]
    games: int


class Progress(TypedDict):
    played_with: list[PlayedWith]
    """The base game comes first, if it was played, and then the most played.

    `against`, `solo`, `imported`, `games` and `mistakes` are of the one that was asked for.
    """
    against: list[BotResults]
    solo: list[SoloResults]
    imported: ImportedResults
    games: list[GameAccuracy]
    """The caller's games, played here or imported and claimed, oldest first.

    `mistakes` comes from the same games.
    """
    unreviewed: int
    """How many games still await their review. Ask again until this is 0."""
    mistakes: list[KindOfMistake]
    """The costliest kind comes first."""
    due: int
    """How many exercises are due now."""
    next_due: float | None
    puzzles: list[PuzzleResult]
    rating: int


def progress_json(
    results: Sequence[Result],
    reports: Iterable[Report],
    unreviewed: int,
    mistakes: Sequence[Mistake],
    tries: Sequence[PuzzleTry],
    now: float,
    levels: Sequence[str],
    imported: Mapping[str, bool],
    expansions: Mapping[str, tuple[str, ...]],
    shown: Rules,
) -> Progress:
    """`levels` names the built-in bots, weakest first. `imported` says which games were won.

    `expansions` has those of each table. Only the games with the expansions of `shown` count.
    """
    history = list(map(round, ratings(tries)))
    expansions = {**expansions, **{r.table: r.rules.expansions for r in results if r.is_finished}}

    def is_shown(table: str) -> bool:
        return expansions.get(table, ()) == shown.expansions

    results = [result for result in results if result.rules.expansions == shown.expansions]
    wins = [won for table, won in imported.items() if is_shown(table)]
    return {
        "played_with": played_with(expansions.values()),
        "against": _against(results, levels, shown),
        "solo": standard_results(result for result in results if result.rules.solo),
        "imported": {"played": len(wins), "won": sum(wins)},
        "games": [
            {"table": report.table, "ended": report.ended, "accuracy": report.accuracy}
            for report in reports
            if report.accuracy is not None and is_shown(report.table)
        ],
        "unreviewed": unreviewed,
        "mistakes": _kinds(mistake for mistake in mistakes if is_shown(mistake.table)),
        "due": sum(mistake.is_due(now) for mistake in mistakes),
        "next_due": min((m.due for m in mistakes if m.due and m.due > now), default=None),
        "puzzles": [
            {"id": tried.puzzle, "solved": tried.solved, "rating": rating}
            for tried, rating in zip(tries, history[1:])
        ],
        "rating": history[-1],
    }


def played_with(games: Iterable[tuple[str, ...]]) -> list[PlayedWith]:
    counts = Counter(games)
    return [
        {"expansions": list(expansions), "games": counts[expansions]}
        for expansions in sorted(counts, key=lambda each: (bool(each), -counts[each], each))
    ]


def _against(results: Sequence[Result], levels: Sequence[str], rules: Rules) -> list[BotResults]:
    def strength(bot: str | None) -> int:
        """Puts the built-in bots first, then the server's own bots, then people."""
        return levels.index(bot) if bot in levels else len(levels) + (bot is None)

    seats = Counter(result.table for result in results)
    groups = defaultdict(list)
    for result in results:
        if result.rivals and result.rules == rules and seats[result.table] == 1:
            groups[max(result.rivals, key=strength), result.players].append(result)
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
            groups.items(), key=lambda g: (g[0][1], strength(g[0][0]))
        )
    ]


def _kinds(mistakes: Iterable[Mistake]) -> list[KindOfMistake]:
    groups = defaultdict(list)
    for mistake in mistakes:
        groups[mistake.kind].append(mistake)
    kinds: list[KindOfMistake] = [
        {
            "kind": kind,
            "count": len(group),
            "loss": round(sum(mistake.loss for mistake in group), 4),
        }
        for kind, group in groups.items()
    ]
    return sorted(kinds, key=lambda kind: -kind["loss"])
