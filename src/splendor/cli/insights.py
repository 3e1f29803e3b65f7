"""Says what one player's games have in common. Each game's summary is cached, by its content."""

import hashlib
import json
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from splendor import Game, dumps, loads
from splendor.cli.inputs import BadInput, Jobs, Json, as_bad_input
from splendor.display.text import printable
from splendor.files import write_atomically
from splendor.folders import cache_folder
from splendor.rules.variant import Rules
from splendor.rules.words import counted, listed, quoted

if TYPE_CHECKING:
    from splendor.analysis.insights.report import Finding
    from splendor.analysis.insights.summary import GameSummary

_MOST_NAMES = 8


class _Job(NamedTuple):
    record: str
    seat: int
    player: str
    expansions: tuple[str, ...]


def insights(
    paths: Annotated[list[Path], typer.Argument(help="Records, or folders or ZIPs of them.")],
    player: Annotated[str, typer.Option(metavar="NAME", help="The player's name in the games.")],
    expansions: Annotated[
        str | None,
        typer.Option(
            metavar="NAME,...",
            help="Use the games with exactly these expansions, or none."
            " [default: the base game, or else the commonest]",
        ),
    ] = None,
    jobs: Jobs = 0,
    as_json: Json = False,
) -> None:
    """Find what a player's games have in common."""
    from splendor.analysis.insights.report import report_on
    from splendor.cli.terminal.insights import show_insights

    with as_bad_input():
        wanted = None if expansions is None else _expansions_in(expansions)
    games, chosen = _alike(_games_of(player, paths), wanted)
    report = report_on(_summaries(games, jobs), chosen)
    if as_json:
        print(json.dumps({**report, "findings": list(map(_with_files, report["findings"]))}))
    else:
        show_insights(player, report)


def _games_in(paths: list[Path]) -> Iterator[tuple[str, Game]]:
    from splendor.records.collection import Failed, Found, games_in

    if missing := [path for path in paths if not path.exists()]:
        raise BadInput(f"cannot read {missing[0]}: there is no such file or folder")
    for entry in games_in(paths):
        if isinstance(entry, Found):
            yield entry.file, entry.game
        elif isinstance(entry, Failed):
            _tell(f"{entry.file} is left out: {entry.reason.as_clause()}")


def _games_of(player: str, paths: list[Path]) -> dict[str, _Job]:
    """Returns a job for each distinct game in which the player moved, under its file's name."""
    from splendor.analysis.insights.own_moves import steps_of

    jobs, names = dict[str, _Job](), Counter[str]()
    for file, game in _games_in(paths):
        names.update(game.names)
        seats = [seat for seat in range(len(game.names)) if steps_of(game, seat, player)]
        if len(seats) > 1:
            _tell(f"{file} is left out, because several of its players have that name.")
        elif seats:
            jobs[file] = _Job(dumps(game), seats[0], player.casefold(), game.rules.expansions)
    if not jobs:
        known = listed([quoted(name) for name, _ in names.most_common(_MOST_NAMES)], "and")
        others = f"; the commonest names are {known}" if names else ""
        raise BadInput(f"found no game with moves by one player called {quoted(player)}{others}")
    return jobs


def _expansions_in(text: str) -> tuple[str, ...]:
    return Rules.from_json({"expansions": "" if text == "none" else text}).expansions


def _alike(
    games: dict[str, _Job], wanted: tuple[str, ...] | None
) -> tuple[dict[str, _Job], tuple[str, ...]]:
    """Returns the games with one set of expansions, and that set. It tells of the others."""
    counts = Counter(job.expansions for job in games.values())
    if wanted is None:
        wanted = () if () in counts else counts.most_common(1)[0][0]
    for other, count in counts.most_common():
        if other != wanted:
            option = f"--expansions {','.join(other) or 'none'}"
            _tell(f"Leaving out {counted(count, 'game')}; to see those, give {option}.")
    if wanted not in counts:
        raise BadInput("none of that player's games has exactly those expansions")
    return {file: job for file, job in games.items() if job.expansions == wanted}, wanted


def _summaries(games: dict[str, _Job], workers: int) -> "dict[str, GameSummary]":
    from rich.console import Console
    from rich.progress import track

    from splendor.arena.pool import on_cores

    known = {file: summary for file, job in games.items() if (summary := _cached(job))}
    if new := [file for file in games if file not in known]:
        _tell(f"Reviewing {counted(len(new), 'game')}.")
        errors = Console(stderr=True)
        bar: dict[str, Any] = {"console": errors, "disable": not errors.is_terminal}
        try:
            with on_cores(workers if len(new) > 1 else 1) as run_all:
                done = run_all(_reviewed, (games[file] for file in new))
                known |= zip(new, list(track(done, "", len(new), transient=True, **bar)))
        except BrokenExecutor as error:
            raise BadInput(str(error)) from None
    return {file: known[file] for file in games}


def _cache_file(job: _Job) -> Path:
    from splendor.analysis.insights.summary import VERSION
    from splendor.server.reviews.store import REVIEWER

    name = hashlib.sha256(json.dumps([REVIEWER, VERSION, *job]).encode()).hexdigest()[:32]
    return cache_folder() / "insights" / f"{name}.json"


def _cached(job: _Job) -> "GameSummary | None":
    import msgspec

    from splendor.analysis.insights.summary import GameSummary

    with suppress(OSError, ValueError):
        return msgspec.json.decode(_cache_file(job).read_bytes(), type=GameSummary)
    return None


def _reviewed(job: _Job) -> "GameSummary":
    import msgspec

    from splendor.analysis.insights.own_moves import graded_summary

    summary, file = graded_summary(loads(job.record), job.seat, job.player), _cache_file(job)
    with suppress(OSError):  # Without a cache, the next run is only slower.
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, msgspec.json.encode(summary))
    return summary


def _with_files(finding: "Finding") -> dict[str, Any]:
    positions = [
        {"file" if key == "game" else key: value for key, value in position.items()}
        for position in finding["positions"]
    ]
    return {**finding, "positions": positions}


def _tell(text: str) -> None:
    print(printable(text), file=sys.stderr)
