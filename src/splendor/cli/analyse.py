import json
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from splendor import Game, analysis
from splendor.analysis.position import SIMULATIONS, spare_cores
from splendor.cli.inputs import Json, as_bad_input, read_record


def analyse(
    file: Annotated[Path, typer.Argument(help="A game record.")],
    simulations: Annotated[
        int | None,
        typer.Option(help=f"Search this much; the result repeats. [default: {SIMULATIONS}]"),
    ] = None,
    seconds: Annotated[float | None, typer.Option(help="Search for this long instead.")] = None,
    lines: Annotated[int, typer.Option(help="How many moves to show.")] = 3,
    weights: Annotated[
        str | None, typer.Option(metavar="FILE", help="Use this network, not the shipped one.")
    ] = None,
    cores: Annotated[
        int | None, typer.Option(help="Use at most this many cores. [default: all]")
    ] = None,
    as_json: Json = False,
) -> None:
    """Find the best moves of a record's last position, from the mover's view."""
    from rich.console import Console

    game = read_record(file)
    waiting = "Thinking; the first time takes a while"
    with Console(stderr=True).status(waiting, spinner="line"), as_bad_input():
        view = game.known_view(game.to_move)
        best = analysis.analyse(
            view,
            simulations=simulations,
            seconds=seconds,
            lines=lines,
            weights=weights,
            cores=spare_cores() if cores is None else cores,
        )
    if as_json:
        moves = [
            {
                "move": str(line.move),
                "chances": line.chances,
                "line": [*map(str, line.continuation)],
                "wins_in": line.wins_in,
            }
            for line in best
        ]
        print(json.dumps({"moves": moves}))
    else:
        _show(game, best)


def _show(game: Game, best: list[analysis.Line]) -> None:
    from splendor.cli.terminal.screen import Screen

    screen, seat = Screen(), game.state.mover
    screen.show_position(game, seat)
    screen.say()
    screen.say(f"The chance that {game.names[seat]} wins, and the play expected:", "dim")
    for line in best:
        proven = f"  (wins in {line.wins_in})" if line.wins_in else ""
        screen.say(f"{line.chances[seat]:4.0%}  {line.move}{proven}", "bold")
        if line.continuation:
            ahead = game.copy()
            steps = [(ahead.state.turn, ahead.play(move)) for move in line.moves]
            turns = groupby(steps, key=lambda step: step[0])
            told = (f"{turn + 1}. {', '.join(str(move) for _, move in own)}" for turn, own in turns)
            screen.say_indented("  ".join(told))
