import math
import sys
from pathlib import Path
from typing import Annotated

import typer

from splendor.cli.inputs import BadInput, read_record
from splendor.cli.output import print_record
from splendor.rules.words import counted


def solve(
    file: Annotated[Path, typer.Argument(help="A solo record: a deal, or a game so far.")],
    seconds: Annotated[float, typer.Option(help="The time limit, once compiled.")] = 10,
    shortest: Annotated[
        bool, typer.Option("--shortest", help="Spend all the time looking for fewer turns.")
    ] = False,
) -> None:
    """Look at the decks and continue a solo record to a win. Exit 1 if none is found."""
    if not 0 < seconds < math.inf:
        raise BadInput(f"the time limit must be above 0 seconds, not {seconds}")
    game = read_record(file)
    if not game.rules.solo:
        raise BadInput(f"{file} is a game for {len(game.names)}; only solo games can be solved")
    if game.starts_from_position:
        raise BadInput(f"{file} starts from a position, so the solver has no decks to look at")
    if game.termination:
        game.undo()  # A resigned game may still have had a win in it.

    from rich.console import Console

    from splendor.solo import solver

    with Console(stderr=True).status("Waking the solver", spinner="line") as status:
        line, impossible = solver.solve(
            game.state,
            seconds,
            shortest=shortest,
            progress=lambda width: status.update(f"Following {width:,} lines at once"),
        )
    if line is None:
        proof = "This cannot be won: every line was followed to a loss or to too few points."
        print(proof if impossible else "No win found. There may still be one.", file=sys.stderr)
        raise typer.Exit(1)
    for move in line:
        game.play(move)
        game.assisted.add("solver")
    print(f"Won in {counted(game.state.turn, 'turn')}.", file=sys.stderr)
    print_record(game)
