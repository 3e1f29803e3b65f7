from typing import Annotated

import typer

from splendor.cli import matches
from splendor.cli.inputs import ExtraNobles, Jobs, Json, Ray, Takes, Target, rules_from


def tournament(
    bots: matches.Bots = None,
    games: Annotated[
        int | None,
        typer.Option(help=f"For each pair, rounded up to be even. [default: {matches.GAMES}]"),
    ] = None,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="Only the first bot against each of the others.")
    ] = False,
    seconds: matches.Seconds = None,
    simulations: matches.Simulations = None,
    seed: matches.Seed = None,
    jobs: Jobs = 1,
    ray: Ray = None,
    target: Target = None,
    takes: Takes = None,
    extra_nobles: ExtraNobles = False,
    margin: matches.Margin = None,
    show_stderr: matches.ShowStderr = False,
    save: matches.Save = None,
    resume: matches.Resume = None,
    as_json: Json = False,
) -> None:
    """Play every pair of bots, and rate them in one list."""
    from splendor.arena.folder import Folder
    from splendor.arena.ratings import Ratings
    from splendor.arena.tournament import Tournament

    folder = Folder(path, Tournament) if (path := resume or save) else None

    def new_ratings() -> Ratings:
        if folder and resume:
            fixed = seconds, simulations, seed, target, takes, margin, save
            return Ratings(matches.resumed(folder, games, gauntlet or extra_nobles or None, *fixed))
        new = Tournament(
            bots=tuple(bots or ()),
            rules=rules_from(None, None, target, takes, extra_nobles),
            games=matches.GAMES if games is None else games,
            gauntlet=gauntlet,
            **matches.with_defaults(seed, seconds, simulations, margin),
        )
        return Ratings(new)

    run = matches.Run(jobs, ray, show_stderr, save, resume, as_json, bots or ())
    matches.play_out("tournament", folder, new_ratings, run)
