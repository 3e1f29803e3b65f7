"""`splendor arena` plays a match, and `splendor tournament` rates many bots."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from splendor.bots.outside import MARGIN_SECONDS
from splendor.bots.specs import FORMS
from splendor.cli.consent import check_named, require_consent, resume_command
from splendor.cli.inputs import BadInput, Jobs, Json, Ray, as_bad_input
from splendor.cli.rule_options import RuleFlags, warn_of_unused, with_rule_flags
from splendor.cores import usable_cores
from splendor.rules.variant import HOUSE_RULES, SOLO_LEVELS
from splendor.rules.words import listed

if TYPE_CHECKING:
    from splendor.arena.folder import Folder
    from splendor.arena.referee import StartCheck
    from splendor.arena.results import Results

GAMES, SPRT_GAMES, SECONDS = 100, 20_000, 0.25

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
    typer.Option(help=f"Time for each move of master and outside bots. [default: {SECONDS}]"),
]
Simulations = Annotated[
    int | None, typer.Option(help="Simulations for each move of every bot, in place of time.")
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
    typer.Option(metavar="DIR", help="Continue what was saved. Name its outside bots again."),
]


class Run(NamedTuple):
    """The options that say how to run the games. They are not saved, and may change on resuming."""

    command: str
    bots: tuple[str, ...]
    jobs: int
    ray: str | None
    show_stderr: bool
    as_json: bool


@with_rule_flags()
def arena(
    bots: Bots = None,
    *,
    games: Annotated[
        int | None,
        typer.Option(help=f"Games to play, rounded up to whole deals. [default: {GAMES}]"),
    ] = None,
    seconds: Seconds = None,
    simulations: Simulations = None,
    seed: Seed = None,
    jobs: Jobs = 1,
    ray: Ray = None,
    solo: Annotated[
        list[str] | None,
        typer.Option(metavar="LEVEL", help=f"{listed([*SOLO_LEVELS, 'all'], 'or')}; repeatable."),
    ] = None,
    flags: RuleFlags,
    sprt: Annotated[
        str | None,
        typer.Option(
            metavar="ELO0,ELO1", help="Stop when it is clear which is the first bot's lead."
        ),
    ] = None,
    margin: Margin = None,
    show_stderr: ShowStderr = False,
    save: Save = None,
    resume: Resume = None,
    as_json: Json = False,
) -> None:
    """Play a match between bots, or one bot at solo."""
    from splendor.arena.folder import Folder
    from splendor.arena.results import Standings
    from splendor.arena.schedule import Match
    from splendor.arena.sprt import Sprt

    run = Run("arena", tuple(bots or ()), jobs, ray, show_stderr, as_json)
    given = _given(seconds=seconds, simulations=simulations, seed=seed, margin=margin)
    if resume:
        others = given or flags or solo or sprt is not None or save
        return _resume(Folder(resume, Match), Standings, games, bool(others), run)
    with as_bad_input():
        match = Match(
            bots=run.bots,
            variants=tuple(flags.rules(solo=level) for level in _levels(solo) or [None]),
            games=(SPRT_GAMES if sprt else GAMES) if games is None else games,
            sprt=None if sprt is None else Sprt.parse(sprt),
            **_defaults() | given,
        )
    return _start(Standings(match), Folder(save, Match) if save else None, run)


@with_rule_flags(HOUSE_RULES)
def tournament(
    bots: Bots = None,
    *,
    games: Annotated[
        int | None,
        typer.Option(help=f"Games for each pair, rounded up to be even. [default: {GAMES}]"),
    ] = None,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="Play only the first bot against each other one.")
    ] = False,
    seconds: Seconds = None,
    simulations: Simulations = None,
    seed: Seed = None,
    jobs: Jobs = 1,
    ray: Ray = None,
    flags: RuleFlags,
    margin: Margin = None,
    show_stderr: ShowStderr = False,
    save: Save = None,
    resume: Resume = None,
    as_json: Json = False,
) -> None:
    """Play every pair of bots, and rate them in one list."""
    from splendor.arena.folder import Folder
    from splendor.arena.results import Ratings
    from splendor.arena.schedule import Tournament

    run = Run("tournament", tuple(bots or ()), jobs, ray, show_stderr, as_json)
    given = _given(seconds=seconds, simulations=simulations, seed=seed, margin=margin)
    if resume:
        others = given or flags or gauntlet or save
        return _resume(Folder(resume, Tournament), Ratings, games, bool(others), run)
    with as_bad_input():
        games = GAMES if games is None else games
        new = Tournament(run.bots, flags.rules(), games, gauntlet=gauntlet, **_defaults() | given)
    return _start(Ratings(new), Folder(save, Tournament) if save else None, run)


def _levels(asked: list[str] | None) -> list[str | None]:
    named = (SOLO_LEVELS if level.lower() == "all" else [level.lower()] for level in asked or ())
    return list(dict.fromkeys(level for levels in named for level in levels))


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _defaults() -> dict[str, Any]:
    seed = SystemRandom().getrandbits(48)
    return {"seed": seed, "seconds": SECONDS, "simulations": None, "margin": MARGIN_SECONDS}


def _start(results: "Results[Any]", folder: "Folder[Any] | None", run: Run) -> None:
    warn_of_unused(results.schedule.game(0).rules)
    with _session() as stack:
        if folder:
            folder.check_unused()  # This is checked again under the lock, once the bots start.
        _play(stack, results, folder, run, is_new=True)
    _report(results, folder, run)


def _resume(
    folder: "Folder[Any]",
    results_of: "Callable[[Any], Results[Any]]",
    games: int | None,
    has_settings: bool,
    run: Run,
) -> None:
    """Continues what a folder holds, up to a larger number of `games` if one is given."""
    if has_settings:
        raise BadInput("a saved match has its own bots and settings; drop those")
    with _session() as stack:
        saved = folder.read_settings()
        results = results_of(saved if games is None else replace(saved, games=games))
        if results.schedule.length < saved.length:
            raise BadInput(
                f"{folder.path} is set to {saved.games} games; --games can only add to them"
            )
        check_named(saved, run.bots)
        stack.enter_context(folder.held())
        for outcome in folder.recover_outcomes(results.schedule):
            results.add(outcome)
        if not results.over:
            require_consent(run.command, folder.path, saved, run.bots)
            _play(stack, results, folder, run, is_new=False)
    _report(results, folder, run)


@contextmanager
def _session() -> Iterator[ExitStack]:
    """Holds the workers and the folder's lock, and reports a bad file or bot as bad input."""
    try:
        with ExitStack() as stack, as_bad_input():
            yield stack
    except OSError as error:
        raise BadInput(f"{error.filename or 'the match stopped'}: {error.strerror}") from None


def _play(
    stack: ExitStack, results: "Results[Any]", folder: "Folder[Any] | None", run: Run, is_new: bool
) -> None:
    """Plays the remaining games, until they end, Ctrl-C is pressed or a worker dies."""
    from splendor.arena.referee import StartCheck, play
    from splendor.cli.scoreboard import progress

    schedule, here = results.schedule, os.getcwd()
    if schedule.is_timed and not run.ray and run.jobs > (cores := usable_cores()):
        print(f"Bots play by the clock, so --jobs is {cores}, one a core.", file=sys.stderr)
        run = run._replace(jobs=cores)
    try:
        names = tuple(spec.name for spec in schedule.specs())
        run_all = _workers(stack, run, StartCheck(names, run.show_stderr, here))
        if folder and is_new:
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
    except KeyboardInterrupt:
        pass


def _workers(stack: ExitStack, run: Run, check: "StartCheck") -> Callable[..., Any]:
    """Starts the workers, checks that every bot starts on them, and returns their `run_all`."""
    from splendor.arena import cluster
    from splendor.arena.pool import Pool
    from splendor.arena.referee import start_failure

    if run.ray:
        cluster.connect(run.ray, run.show_stderr)
        for node, cause in cluster.on_every_node(start_failure, check).items():
            if cause:
                raise BadInput(f"on {node}: {cause}; each node needs the bot at the same path")
        return cluster.run_all
    pool = stack.enter_context(closing(Pool(run.jobs or usable_cores())))
    [cause] = pool.run_all(start_failure, [check])
    if cause:
        raise BadInput(cause)
    return pool.run_all


def _report(results: "Results[Any]", folder: "Folder[Any] | None", run: Run) -> None:
    from splendor.cli.scoreboard import show_result

    if run.as_json:
        print(json.dumps(results.to_json()))
    else:
        show_result(results.to_json())
    if not results.over:
        advice = "--save makes it resumable."
        if folder and folder.path.exists():
            advice = f"go on with: {resume_command(run.command, folder.path, results.schedule)}"
        print(f"Play was stopped early; {advice}", file=sys.stderr)
        raise typer.Exit(130)
