from typing import Annotated

import typer

from splendor.cli import matches
from splendor.cli.inputs import ExtraNobles, Goal, Jobs, Json, Ray, Takes, Target, rules_from
from splendor.rules.variant import SOLO_LEVELS
from splendor.rules.words import listed

SPRT_GAMES = 20_000


def arena(
    bots: matches.Bots = None,
    games: Annotated[
        int | None,
        typer.Option(help=f"How many, rounded up to whole deals. [default: {matches.GAMES}]"),
    ] = None,
    seconds: matches.Seconds = None,
    simulations: matches.Simulations = None,
    seed: matches.Seed = None,
    jobs: Jobs = 1,
    ray: Ray = None,
    solo: Annotated[
        list[str] | None,
        typer.Option(metavar="LEVEL", help=f"{listed([*SOLO_LEVELS, 'all'], 'or')}; repeatable."),
    ] = None,
    goal: Goal = None,
    target: Target = None,
    takes: Takes = None,
    extra_nobles: ExtraNobles = False,
    sprt: Annotated[
        str | None,
        typer.Option(metavar="ELO0,ELO1", help="Stop once it is clear which fits the first bot."),
    ] = None,
    margin: matches.Margin = None,
    show_stderr: matches.ShowStderr = False,
    save: matches.Save = None,
    resume: matches.Resume = None,
    as_json: Json = False,
) -> None:
    """Play a match between bots, or one bot at solo."""
    from splendor.arena.folder import Folder
    from splendor.arena.match import Match
    from splendor.arena.sprt import Sprt
    from splendor.arena.standings import Standings

    folder = Folder(path, Match) if (path := resume or save) else None

    def new_standings() -> Standings:
        if folder and resume:
            fixed = seconds, simulations, seed, goal, target, takes, sprt, margin, save
            return Standings(matches.resumed(folder, games, solo or extra_nobles or None, *fixed))
        levels = _levels(solo) if solo else [None]
        match = Match(
            bots=tuple(bots or ()),
            variants=tuple(
                rules_from(level, goal, target, takes, extra_nobles) for level in levels
            ),
            games=(SPRT_GAMES if sprt else matches.GAMES) if games is None else games,
            sprt=None if sprt is None else Sprt.parse(sprt),
            **matches.with_defaults(seed, seconds, simulations, margin),
        )
        return Standings(match)

    run = matches.Run(jobs, ray, show_stderr, save, resume, as_json, bots or ())
    matches.play_out("arena", folder, new_standings, run)


def _levels(asked: list[str]) -> list[str]:
    named = (SOLO_LEVELS if level.lower() == "all" else [level.lower()] for level in asked)
    return list(dict.fromkeys(level for levels in named for level in levels))
