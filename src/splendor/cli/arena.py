import json
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Annotated, Any

import typer

from splendor.bots.outside import MARGIN_SECONDS, check_starts
from splendor.bots.specs import FORMS
from splendor.cli.inputs import BadInput, Goal, Json, Ray, Takes, Target, as_bad_input, rules_from
from splendor.cores import usable_cores
from splendor.rules.variant import SOLO_LEVELS
from splendor.rules.words import listed

if TYPE_CHECKING:
    from splendor.arena.folder import Folder
    from splendor.arena.standings import Standings

GAMES, SPRT_GAMES, SECONDS = 100, 20_000, 0.25
MOST_JOBS = 61 if sys.platform == "win32" else 1024  # A process pool on Windows takes no more.


def arena(
    bots: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BOT",
            help=f"{listed(FORMS, 'or')}. master@2000 and master@0.05s have budgets of their own.",
        ),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(help=f"How many, rounded up to whole deals. [default: {GAMES}]"),
    ] = None,
    seconds: Annotated[
        float | None,
        typer.Option(help=f"Time a move, for master and outside bots. [default: {SECONDS}]"),
    ] = None,
    simulations: Annotated[
        int | None, typer.Option(help="Search a move, for every bot, in place of the clock.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same deals.")] = None,
    jobs: Annotated[
        int, typer.Option(min=0, max=MOST_JOBS, help="Games at once; 0 is one for each core.")
    ] = 1,
    ray: Ray = None,
    solo: Annotated[
        list[str] | None,
        typer.Option(metavar="LEVEL", help=f"{listed([*SOLO_LEVELS, 'all'], 'or')}; repeatable."),
    ] = None,
    goal: Goal = None,
    target: Target = None,
    takes: Takes = None,
    sprt: Annotated[
        str | None,
        typer.Option(metavar="ELO0,ELO1", help="Stop once it is clear which fits the first bot."),
    ] = None,
    margin: Annotated[
        float | None,
        typer.Option(help=f"Seconds an outside bot may run over. [default: {MARGIN_SECONDS:g}]"),
    ] = None,
    show_stderr: Annotated[
        bool, typer.Option("--show-stderr", help="Show what outside bots print to standard error.")
    ] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the match and its records here.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Go on with a saved match.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Play a match between bots, or one bot at solo."""
    from splendor.arena import cluster, pool
    from splendor.arena.folder import Folder
    from splendor.arena.match import Match
    from splendor.arena.sprt import Sprt
    from splendor.arena.standings import Standings
    from splendor.cli.scoreboard import show_result

    path = resume or save
    folder = Folder(path) if path else None
    try:
        with ExitStack() as stack:
            with as_bad_input():
                if folder and resume:
                    fixed = seconds, simulations, seed, goal, target, takes, sprt, margin, save
                    if bots or solo or any(option is not None for option in fixed):
                        raise BadInput("a saved match has its own bots and settings; drop those")
                    match = folder.read_match()
                else:
                    levels = _levels(solo) if solo else [None]
                    match = Match(
                        bots=tuple(bots or ()),
                        variants=tuple(rules_from(level, goal, target, takes) for level in levels),
                        games=SPRT_GAMES if sprt else GAMES,
                        seed=SystemRandom().getrandbits(48) if seed is None else seed,
                        seconds=SECONDS if seconds is None else seconds,
                        simulations=simulations,
                        margin=MARGIN_SECONDS if margin is None else margin,
                        sprt=None if sprt is None else Sprt.parse(sprt),
                    )
                standings = Standings(match if games is None else replace(match, games=games))
                _check_bots(standings)
                if ray:
                    cluster.connect(ray)
                if folder:
                    stack.enter_context(folder.held())
                    _open(folder, standings, resuming=resume is not None)
            with suppress(KeyboardInterrupt):
                local = partial(pool.run_all, workers=jobs or min(MOST_JOBS, usable_cores()))
                _play(standings, folder, cluster.run_all if ray else local, show_stderr)
    except OSError as error:
        raise BadInput(f"{error.filename or 'the match stopped'}: {error.strerror}") from None
    result = standings.to_json()
    if as_json:
        print(json.dumps(result))
    else:
        show_result(result)
    if not standings.over:
        advice = (
            f"'splendor arena --resume {path}' goes on" if path else "--save makes it resumable"
        )
        print(f"The match was stopped early; {advice}.", file=sys.stderr)
        raise typer.Exit(130)


def _levels(asked: list[str]) -> list[str]:
    named = (SOLO_LEVELS if level.lower() == "all" else [level.lower()] for level in asked)
    return list(dict.fromkeys(level for levels in named for level in levels))


def _check_bots(standings: "Standings") -> None:
    """A misspelt class is bad input, not a bot that loses every game."""
    for spec in standings.match.specs():
        if spec.is_python_class:
            check_starts(spec.name, spec.command)


def _open(folder: "Folder", standings: "Standings", resuming: bool) -> None:
    if resuming:
        for outcome in folder.recover_outcomes(standings.match):
            standings.add(outcome)
    else:
        folder.check_unused()
    folder.write_match(standings.match)


def _play(
    standings: "Standings", folder: "Folder | None", run_all: Callable[..., Any], show_stderr: bool
) -> None:
    from concurrent.futures import BrokenExecutor

    from splendor.arena.referee import play
    from splendor.cli.scoreboard import progress

    if standings.over:
        return
    left = standings.match.jobs(played=len(standings.outcomes))
    jobs = (job._replace(show_stderr=show_stderr) for job in left)
    try:
        with progress(standings) as show, closing(run_all(play, jobs)) as played:
            for outcome, record in played:
                if folder:
                    folder.add(outcome, record)
                standings.add(outcome)
                show(outcome)
                if standings.over and outcome.number < standings.match.length:
                    break
    except BrokenExecutor as error:
        print(error, file=sys.stderr)
