import json
from pathlib import Path
from typing import Annotated

import typer

from splendor.cli.inputs import BadInput, Json, as_bad_input, read_record
from splendor.cli.output import print_record


def review(
    file: Annotated[Path, typer.Argument(help="A game record.")],
    as_json: Json = False,
    as_record: Annotated[
        bool,
        typer.Option("--annotated", help="Print a record with marks, reasons and better lines."),
    ] = False,
) -> None:
    """Grade each decision of a game."""
    if as_json and as_record:
        raise BadInput("give --json or --annotated, not both")
    game = read_record(file)

    from rich.console import Console
    from rich.progress import Progress

    from splendor import analysis
    from splendor.analysis.reviews.annotated import annotated
    from splendor.cli.terminal.review import show_review

    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Reviewing", total=game.step_count)
        graded = analysis.review(game, progress=lambda done: bar.update(task, completed=done))
    if as_json:
        print(json.dumps(graded.to_json()))
    elif as_record:
        with as_bad_input():
            print_record(annotated(game, graded.to_json()["moves"], graded.earlier + graded.seats))
    else:
        show_review(game, graded.to_json()["moves"], graded.earlier + graded.seats)
