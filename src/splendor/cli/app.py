"""The `splendor` command. Subcommands import what they need when they run, to start quickly."""

import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from splendor.cli import (
    admin,
    analyse,
    arena,
    bench,
    bot,
    dataset,
    deal,
    hosting,
    importing,
    insights,
    play,
    puzzles,
    replay,
    review,
    serve,
    site,
    solve,
    tournament,
    train,
)
from splendor.cli.connect.command import connect
from splendor.cli.inputs import BadInput
from splendor.cli.output import is_closed_pipe
from splendor.display.text import printable
from splendor.extras import MissingExtra

HELP_OPTIONS = ["-h", "--help"]

app = typer.Typer(
    help="Play, study and program Splendor. An unofficial project. Alone, it runs 'serve'.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": HELP_OPTIONS},
)
COMMANDS = (
    serve.serve,
    play.play,
    replay.replay,
    review.review,
    insights.insights,
    analyse.analyse,
    puzzles.puzzles,
    deal.deal,
    solve.solve,
    arena.arena,
    tournament.tournament,
    bot.bot,
    connect,
    dataset.dataset,
    bench.bench,
    train.train,
    site.site,
    hosting.backup,
    hosting.restore,
)
for command in COMMANDS:
    app.command()(command)
app.command("import")(importing.import_game)
app.add_typer(admin.admin, name="admin")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"splendor {version('splendor')} from {Path(__file__).parents[1]}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, help="Show the version and its folder."),
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A name may not fit the terminal's encoding.
    try:
        status = app(_with_command(sys.argv[1:]), prog_name="splendor", standalone_mode=False)
        sys.stdout.flush()
    except (BadInput, MissingExtra) as error:
        status = _refuse(str(error))
    except typer.TyperException as error:
        status = _refuse(error.format_message())
    except (typer.Abort, KeyboardInterrupt):
        status = 130
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Exit flushes once more.
        status = 1
    sys.exit(status)


def _with_command(arguments: list[str]) -> list[str]:
    """Reads `splendor` and `splendor --port 80` as `serve`, and `help play` as `play --help`."""
    match arguments:
        case ["help", *topic]:
            return [*topic, "--help"]
        case [first, *_] if first in (*HELP_OPTIONS, "--version") or not first.startswith("-"):
            return arguments
    return ["serve", *arguments]


def _refuse(message: str) -> int:
    print("splendor:", *map(printable, message.split("\n")), file=sys.stderr)
    return 2
