"""Holds what `splendor arena` and `splendor tournament` share: options, workers and the report."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from splendor.bots.outside import MARGIN_SECONDS
from splendor.bots.specs import FORMS, Spec
from splendor.cli.consent import resume_command
from splendor.cli.inputs import BadInput, as_bad_input
from splendor.cores import usable_cores
from splendor.rules.words import listed

if TYPE_CHECKING:
    from splendor.arena.workers import Workers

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
    start_seconds: float | None = None

    def workers(self, specs: dict[int, Spec]) -> "Workers":
        from splendor.arena.referee import Launch
        from splendor.arena.workers import Workers

        jobs, cores = self.jobs, usable_cores()
        if jobs > cores and not self.ray and any(spec.is_timed for spec in specs.values()):
            print(f"Bots play by the clock, so --jobs is {cores}, one a core.", file=sys.stderr)
            jobs = cores
        launch = Launch(os.getcwd(), self.show_stderr, self.start_seconds)
        return Workers(jobs or cores, self.ray, launch)


def those_given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def default_settings() -> dict[str, Any]:
    seed = SystemRandom().getrandbits(48)
    return {"seed": seed, "seconds": SECONDS, "simulations": None, "margin": MARGIN_SECONDS}


@contextmanager
def session() -> Iterator[ExitStack]:
    """Holds the folder's lock, and reports a bad file or bot as bad input."""
    try:
        with ExitStack() as stack, as_bad_input():
            yield stack
    except OSError as error:
        raise BadInput(f"{error.filename or 'the match stopped'}: {error.strerror}") from None


@contextmanager
def until_stopped() -> Iterator[None]:
    """Ends the block at Ctrl-C or the death of a worker, so that the result so far is reported."""
    try:
        yield
    except BrokenExecutor as error:
        print(error, file=sys.stderr)
    except KeyboardInterrupt:
        pass


def report(result: dict[str, Any], folder: Path | None, bots: Sequence[str], run: Run) -> None:
    """Prints the result. If play was stopped early, it says how to go on and exits with 130."""
    from splendor.cli.scoreboard import show_result

    if run.as_json:
        print(json.dumps(result))
    else:
        show_result(result)
    if result["interrupted"]:
        advice = "--save makes it resumable."
        if folder and folder.exists():
            advice = f"go on with: {resume_command(run.command, folder, bots)}"
        print(f"Play was stopped early; {advice}", file=sys.stderr)
        raise typer.Exit(130)
