"""Shows a match or tournament: progress on standard error, and the result on standard output."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bar
from rich.table import Table

from splendor.arena.estimates import elo_of
from splendor.arena.referee import Outcome, Performance
from splendor.arena.results import Standings
from splendor.arena.sprt import BOUND
from splendor.bots.specs import Spec
from splendor.display.text import printable
from splendor.rules.words import counted

_FAULTS_TOLD = 5
"""This many faults are printed for each bot. A saved match keeps them all."""
_CROSS_COLUMNS = 10


def _console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


class Progress:
    """Shows a progress bar, or lines in a log, and the first faults of each bot."""

    def __init__(self, labels: Sequence[str], specs: dict[int, Spec]) -> None:
        self._labels, self._specs = labels, specs
        self._console, self._faults = _console(stderr=True), Counter[int]()
        columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
        self._bar = Bar(
            *columns,
            TextColumn("{task.description}"),
            console=self._console,
            transient=True,
            refresh_per_second=2,
            disable=not self._console.is_terminal,
        )
        compiles = any(spec.needs_engine for spec in specs.values())
        opening = "starting; the first time, the engine is compiled" if compiles else "starting"
        self._task = self._bar.add_task(opening)

    @contextmanager
    def shown(self, done: int, total: int) -> Iterator[None]:
        self._done, self._total = done, total
        self._bar.reset(self._task, total=total, completed=done)
        with self._bar:
            yield

    def advance(self, outcome: Outcome, bots: Iterable[int], trend: str = "") -> None:
        """Counts a game that these bots played, and prints its fault."""
        for bot, performance in zip(sorted(bots), outcome.bots):
            self._faults[bot] += performance.fault is not None
            if performance.fault and self._faults[bot] <= _FAULTS_TOLD:
                label = self._labels[bot]
                self._say(f"Game {outcome.number} is forfeited: {label} {performance.fault}")
                is_first = self._faults[bot] == 1
                for line in _advice(self._specs[bot], performance) if is_first else []:
                    self._say(f"    {line.expandtabs()}")
        self._done += 1
        self._bar.update(self._task, completed=self._done, description=trend)
        if self._bar.disable and self._done % min(500, max(10, self._total // 10)) == 0:
            self._say(f"{self._done}/{self._total} {trend}")

    def _say(self, line: str) -> None:
        self._console.print(printable(line), soft_wrap=True)


def _advice(spec: Spec, performance: Performance) -> list[str]:
    """Returns the lines to print under a bot's first fault."""
    if len(performance.last_words) > 1:
        return performance.last_words
    if spec.is_python_class or performance.last_words:
        return []
    return [
        "A bot prints 'ready', then one move for each request, and flushes each line.",
        "Anything else belongs on standard error, which --show-stderr shows.",
    ]


def trend(results: Standings) -> str:
    if (score := results.first_bot_score) is None:
        return ""
    ratio = results.log_likelihood_ratio
    test = f", LLR {ratio:+.2f} of {BOUND:.2f}" if results.schedule.sprt else ""
    return f"{'won' if results.schedule.solo else 'first bot'} {score:.1%}{test}"


def show_result(result: dict[str, Any]) -> None:
    console = _console()
    if not console.is_terminal:
        console.width = 200  # In a file, a long command need not be folded.
    if result["games"] and "against" in result["bots"][0]:
        rated = [(place, bot) for place, bot in enumerate(result["bots"]) if not bot["benched"]]
        ranked = sorted(rated, key=lambda pair: -pair[1]["elo"])
        console.print(_rating_list([bot for _, bot in ranked]))
        console.line()
        if len(groups := _groups([bot for _, bot in ranked])) > 1:
            console.print("Games between these groups all went one way, so the gaps between them")
            console.print(f"are lower bounds: {' | '.join(groups)}")
            console.line()
        for first in range(0, len(ranked), _CROSS_COLUMNS):
            console.print(_cross_table(ranked, first))
            console.line()
    elif result["games"]:
        console.print(_solo_table(result) if "levels" in result else _elo_table(result))
    _show_absent(console, result)
    games = counted(result["games"], "game")
    if result.get("players", 2) > 2:
        games += f" of {result['players']} players"
    console.print(f"{games}, {result['unfinished']} unfinished, seed {result['seed']}")
    if waiting := result.get("waiting"):
        console.print(
            f"{counted(waiting, 'more game')} will count once all bots have played the deal."
        )
    if result["expansions"]:
        console.print(f"Expansions: {', '.join(result['expansions'])}")
    if test := result.get("sprt"):
        console.print(
            f"SPRT of {test['elo0']:+g} against {test['elo1']:+g} Elo: "
            f"{test['verdict'] or 'undecided'} (LLR {test['llr']:+.2f} of {test['bound']:.2f})"
        )
        if test["observed"] is not None:
            taken = f"The first bot took {test['observed']:.1%} of the wins"
            console.print(f"{taken}; the table corrects for the test's early stop.")


def _show_absent(console: Console, result: dict[str, Any]) -> None:
    """Lists the bots of a tournament that are benched or dropped."""
    if benched := [bot for bot in result["bots"] if bot.get("benched")]:
        console.print("These bots are benched, and none of their games count:")
        for bot in benched:
            console.print(printable(f"  {bot['name']}: {bot['benched']}"), soft_wrap=True)
        console.line()
    if dropped := result.get("dropped"):
        line = f"These bots are dropped, and their games are kept: {', '.join(dropped)}"
        console.print(printable(line), soft_wrap=True)
        console.line()


def _groups(bots: list[dict[str, Any]]) -> list[str]:
    groups: dict[int, list[str]] = {}
    for bot in bots:
        groups.setdefault(bot["group"], []).append(printable(bot["name"]))
    return [", ".join(names) for names in groups.values()]


def _elo_table(result: dict[str, Any]) -> Table:
    table = _table("Bot", "Score", "95%", "Elo", "95%", "Faults", "s/move")
    for bot in result["bots"]:
        elo, low, high = (elo_of(bot[key], len(result["bots"])) for key in ("score", "low", "high"))
        elos = f"{elo:+z.0f}", f"{low:+z.0f} to {high:+z.0f}"
        table.add_row(printable(bot["label"]), *_score(bot), *elos, *_faults_and_time(bot))
    return table


def _rating_list(bots: list[dict[str, Any]]) -> Table:
    table = _table("Bot", "Elo", "95%", "Score", "Games", "Faults", "s/move")
    for rank, bot in enumerate(bots, 1):
        elos = f"{bot['elo']:+z.0f}", f"{bot['elo_low']:+z.0f} to {bot['elo_high']:+z.0f}"
        figures = *elos, f"{bot['score']:.1%}", str(bot["games"]), *_faults_and_time(bot)
        table.add_row(f"{rank}. {printable(bot['name'])}", *figures)
    return table


def _cross_table(ranked: list[tuple[int, dict[str, Any]]], first: int) -> Table:
    """Returns the part of the cross table that starts at column `first`."""
    others = [other for other, _ in ranked[first : first + _CROSS_COLUMNS]]
    table = _table("Score against", *(f"{first + n + 1}." for n in range(len(others))))
    for rank, (_, bot) in enumerate(ranked, 1):
        scores = (bot["against"][other] for other in others)
        cells = ("-" if score is None else f"{score:.0%}" for score in scores)
        table.add_row(f"{rank}. {printable(bot['name'])}", *cells)
    return table


def _solo_table(result: dict[str, Any]) -> Table:
    (bot,) = result["bots"]
    table = _table(printable(bot["label"]), "Won", "95%", "Faults", "s/move")
    for level in result["levels"]:
        table.add_row(f"{level['level']} {level['goal']}", *_score(level))
    table.add_row("in all", *_score(bot), *_faults_and_time(bot))
    return table


def _table(first: str, *figures: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(first, overflow="fold")
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _score(line: dict[str, Any]) -> tuple[str, str]:
    return f"{line['score']:.1%}", f"{100 * line['low']:.1f} to {100 * line['high']:.1f}"


def _faults_and_time(bot: dict[str, Any]) -> tuple[str, str]:
    return str(bot["faults"]), f"{bot['seconds_per_move']:.4f}"
