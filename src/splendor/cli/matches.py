"""What `arena` and `tournament` share: their options, and playing a schedule to its end."""

import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from splendor.bots.outside import MARGIN_SECONDS
from splendor.bots.specs import FORMS
from splendor.cli.consent import check_named, require_consent, resume_command
from splendor.cli.inputs import BadInput, as_bad_input
from splendor.cores import usable_cores
from splendor.rules.words import listed

if TYPE_CHECKING:
    from splendor.arena.folder import Folder
    from splendor.arena.ratings import Ratings
    from splendor.arena.referee import Entry
    from splendor.arena.standings import Standings

GAMES, SECONDS = 100, 0.25

Bots = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="BOT",
        help=f"{listed(FORMS, 'or')}. master@2000 and master@0.05s have budgets of their own, "
        "my.py:Bot,depth=3 has an option, and new=BOT has a name.",
    ),
]
Seconds = Annotated[
    float | None,
    typer.Option(help=f"Time a move, for master and outside bots. [default: {SECONDS}]"),
]
Simulations = Annotated[
    int | None, typer.Option(help="Search a move, for every bot, in place of the clock.")
]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same deals.")]
Margin = Annotated[
    float | None,
    typer.Option(
        help="Seconds by which an outside bot may run over in a game, all moves together. "
        f"[default: {MARGIN_SECONDS:g}]"
    ),
]
ShowStderr = Annotated[
    bool, typer.Option("--show-stderr", help="Show what outside bots print to standard error.")
]
Save = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Keep the settings, results and records here.")
]
Resume = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Go on with what was saved. Name its outside bots again."),
]


class Run(NamedTuple):
    """The options that say how to play, and not what."""

    jobs: int
    ray: str | None
    show_stderr: bool
    save: Path | None
    resume: Path | None
    as_json: bool
    named: Sequence[str]
    """The bots on the command line."""


def with_defaults(
    seed: int | None, seconds: float | None, simulations: int | None, margin: float | None
) -> dict[str, Any]:
    return {
        "seed": SystemRandom().getrandbits(48) if seed is None else seed,
        "seconds": SECONDS if seconds is None else seconds,
        "simulations": simulations,
        "margin": MARGIN_SECONDS if margin is None else margin,
    }


def resumed(folder: "Folder[Any]", games: int | None, *fixed: object) -> Any:
    """The saved settings, with more games if asked. `fixed` are the options that must be absent."""
    if any(option is not None for option in fixed):
        raise BadInput("a saved match has its own bots and settings; drop those")
    saved = folder.read_settings()
    wanted = saved if games is None else replace(saved, games=games)
    if wanted.length < saved.length:
        raise BadInput(f"{folder.path} is set to {saved.games} games; --games can only add to them")
    return wanted


def play_out(
    command: str,
    folder: "Folder[Any] | None",
    new_results: "Callable[[], Standings | Ratings]",
    run: Run,
) -> None:
    from splendor.cli.scoreboard import show_result

    try:
        with ExitStack() as stack:
            with as_bad_input():
                results = new_results()
                if folder and run.resume:
                    check_named(results.schedule, run.named)
                    stack.enter_context(folder.held())
                    for outcome in folder.recover_outcomes(results.schedule):
                        results.add(outcome)
                elif folder:
                    folder.check_unused()
            if not results.over:
                if run.resume:
                    require_consent(command, run.resume, results.schedule, run.named)
                with suppress(KeyboardInterrupt):
                    _play(stack, results, folder, run)
    except OSError as error:
        raise BadInput(f"{error.filename or 'the match stopped'}: {error.strerror}") from None
    if run.as_json:
        print(json.dumps(results.to_json()))
    else:
        show_result(results.to_json())
    if not results.over:
        advice = "--save makes it resumable."
        if folder and folder.path.exists():
            advice = f"go on with: {resume_command(command, folder.path, results.schedule)}"
        print(f"Play was stopped early; {advice}", file=sys.stderr)
        raise typer.Exit(130)


def _play(
    stack: ExitStack, results: "Standings | Ratings", folder: "Folder[Any] | None", run: Run
) -> None:
    from concurrent.futures import BrokenExecutor

    from splendor.arena.referee import Entry, play
    from splendor.cli.scoreboard import progress

    schedule, here = results.schedule, os.getcwd()
    try:
        with as_bad_input():
            names = tuple(spec.name for spec in schedule.specs())
            if schedule.is_timed and not run.ray and run.jobs > (cores := usable_cores()):
                print(f"Bots play by the clock, so --jobs is {cores}, one a core.", file=sys.stderr)
                run = run._replace(jobs=cores)
            run_all = _workers(stack, run, Entry(names, run.show_stderr, here))
            if folder and not run.resume:
                stack.enter_context(folder.held())
                folder.check_unused()
        if folder:
            folder.write_settings(schedule)
        left = schedule.jobs(played=len(results.outcomes))
        jobs = (job._replace(show_stderr=run.show_stderr, folder=here) for job in left)
        with progress(results) as show, closing(run_all(play, jobs)) as played:
            for outcome, record in played:
                if folder:
                    folder.add(outcome, record)
                results.add(outcome)
                show(outcome)
                if results.over and outcome.number < schedule.length:
                    break
    except BrokenExecutor as error:
        print(error, file=sys.stderr)


def _workers(stack: ExitStack, run: Run, entry: "Entry") -> Callable[..., Any]:
    """Once every bot has been seen to start where it is to play."""
    from splendor.arena import cluster
    from splendor.arena.pool import Pool
    from splendor.arena.referee import refusal

    if run.ray:
        cluster.connect(run.ray, run.show_stderr)
        for node, cause in cluster.on_every_node(refusal, entry).items():
            if cause:
                raise BadInput(f"on {node}: {cause}; each node needs the bot at the same path")
        return cluster.run_all
    pool = stack.enter_context(closing(Pool(run.jobs or usable_cores())))
    [cause] = pool.run_all(refusal, [entry])
    if cause:
        raise BadInput(cause)
    return pool.run_all
