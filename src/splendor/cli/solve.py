"""The command `splendor solve`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from splendor.analysis.solving import SECONDS, solved
from splendor.cli.inputs import as_bad_input, read_record
from splendor.cli.output import print_record
from splendor.rules.words import counted


def solve(
    file: Annotated[Path, typer.Argument(help="A solo record: a deal, or a game so far.")],
    seconds: Annotated[float, typer.Option(help="The time limit, once compiled.")] = SECONDS,
    shortest: Annotated[
        bool, typer.Option("--shortest", help="Spend all the time looking for fewer turns.")
    ] = False,
) -> None:
    """Look at the decks and continue a solo record to a win. Exit 1 if none is found."""
    game = read_record(file)

    from rich.console import Console

    with Console(stderr=True).status("Loading the solver", spinner="line") as status:

        def show(width: int) -> None:
            status.update(f"Following {width:,} lines at once")

        with as_bad_input():
            won, impossible = solved(game, seconds, shortest, show)
    if won is None:
        proof = "This cannot be won: every line was followed to a loss or to too few points."
        print(proof if impossible else "No win found. There may still be one.", file=sys.stderr)
        raise typer.Exit(1)
    print(f"Won in {counted(won.state.turn, 'turn')}.", file=sys.stderr)
    print_record(won)
