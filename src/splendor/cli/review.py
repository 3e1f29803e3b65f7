import json
from pathlib import Path
from typing import Annotated

import typer

from splendor.cli.inputs import Json, read_record


def review(
    file: Annotated[Path, typer.Argument(help="A game record.")], as_json: Json = False
) -> None:
    """Grade each decision of a game."""
    game = read_record(file)

    from rich.console import Console
    from rich.progress import track

    from splendor.analysis.reviews import decisions
    from splendor.analysis.reviews.report import seat_reports
    from splendor.cli.terminal.review import show_review

    errors = Console(stderr=True)
    reviewing = decisions.review(game, ids=True)
    quiet = not errors.is_terminal
    graded = list(
        track(
            reviewing, "Reviewing", len(game.history), console=errors, transient=True, disable=quiet
        )
    )
    # While the game goes on, nobody has lost it.
    seats = seat_reports(graded, game.names, game.winners if game.over else range(len(game.names)))
    if as_json:
        print(json.dumps({"moves": graded, "seats": seats}))
    else:
        show_review(game, graded, seats)
