"""`splendor arena` plays a match."""

from contextlib import ExitStack, closing
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from splendor.cli.consent import check_named, require_consent
from splendor.cli.inputs import BadInput, Jobs, Json, Ray, as_bad_input
from splendor.cli.rule_options import RuleFlags, warn_of_unused, with_rule_flags
from splendor.cli.runs import (
    GAMES,
    Bots,
    Margin,
    Resume,
    Run,
    Save,
    Seconds,
    Seed,
    ShowStderr,
    Simulations,
    default_settings,
    report,
    session,
    those_given,
    until_stopped,
)
from splendor.rules.variant import SOLO_LEVELS
from splendor.rules.words import listed

if TYPE_CHECKING:
    from splendor.arena.folder import MatchFolder
    from splendor.arena.results import Standings

SPRT_GAMES = 20_000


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
    from splendor.arena.folder import MatchFolder
    from splendor.arena.results import Standings
    from splendor.arena.schedule import Match
    from splendor.arena.sprt import Sprt

    run = Run("arena", tuple(bots or ()), jobs, ray, show_stderr, as_json)
    given = those_given(seconds=seconds, simulations=simulations, seed=seed, margin=margin)
    if resume:
        if given or flags or solo or sprt is not None or save:
            raise BadInput("a saved match has its own bots and settings; drop those")
        return _resume(MatchFolder(resume), games, run)
    with as_bad_input():
        match = Match(
            bots=run.bots,
            variants=tuple(flags.rules(solo=level) for level in _levels(solo) or [None]),
            games=(SPRT_GAMES if sprt else GAMES) if games is None else games,
            sprt=None if sprt is None else Sprt.parse(sprt),
            **default_settings() | given,
        )
    return _start(Standings(match), MatchFolder(save) if save else None, run)


def _levels(asked: list[str] | None) -> list[str | None]:
    named = (SOLO_LEVELS if level.lower() == "all" else [level.lower()] for level in asked or ())
    return list(dict.fromkeys(level for levels in named for level in levels))


def _start(standings: "Standings", folder: "MatchFolder | None", run: Run) -> None:
    warn_of_unused(standings.schedule.variants[0])
    with session() as stack:
        if folder:
            folder.check_unused()  # This is checked again under the lock, once the bots start.
        _play(stack, standings, folder, run, is_new=True)
    report(standings.to_json(), folder.path if folder else None, standings.schedule.bots, run)


def _resume(folder: "MatchFolder", games: int | None, run: Run) -> None:
    """Continues what a folder holds, up to a larger number of `games` if one is given."""
    from splendor.arena.results import Standings

    with session() as stack:
        saved = folder.read_settings()
        standings = Standings(saved if games is None else replace(saved, games=games))
        if standings.schedule.length < saved.length:
            raise BadInput(
                f"{folder.path} is set to {saved.games} games; --games can only add to them"
            )
        check_named(saved.bots, run.bots)
        stack.enter_context(folder.held())
        for outcome in folder.recover_outcomes(standings.schedule):
            standings.add(outcome)
        if not standings.over:
            require_consent(run.command, folder.path, saved.bots, run.bots)
            _play(stack, standings, folder, run, is_new=False)
    report(standings.to_json(), folder.path, saved.bots, run)


def _play(
    stack: ExitStack, standings: "Standings", folder: "MatchFolder | None", run: Run, is_new: bool
) -> None:
    """Plays the remaining games, until they end, Ctrl-C is pressed or a worker dies."""
    from splendor.cli.scoreboard import Progress, trend

    match, done = standings.schedule, len(standings.outcomes)
    specs = dict(enumerate(match.specs()))
    with until_stopped(), closing(run.workers(specs)) as workers:
        for cause in workers.start_failures(specs).values():
            raise BadInput(cause)
        if folder and is_new:
            stack.enter_context(folder.held())
            folder.check_unused()
        if folder:
            folder.write_settings(match)
        progress = Progress(match.labels(), specs)
        with progress.shown(done, match.length), closing(workers.play(match.jobs(done))) as played:
            for outcome, record in played:
                if folder:
                    folder.add(outcome, record, match)
                standings.add(outcome)
                progress.advance(outcome, range(len(specs)), trend(standings))
                if standings.over and outcome.number < match.length:
                    break
