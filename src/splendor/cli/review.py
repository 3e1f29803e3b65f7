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
    from splendor.analysis.reviews.report import earlier_reports, seat_reports
    from splendor.cli.terminal.review import show_review

    errors = Console(stderr=True)
    reviewing = decisions.review(game, ids=True)
    quiet = not errors.is_terminal
    graded = list(
        track(
            reviewing, "Reviewing", len(game.history), console=errors, transient=True, disable=quiet
        )
    )
    seats, earlier = seat_reports(graded, game), earlier_reports(graded, game)
    if as_json:
        print(json.dumps({"moves": graded, "seats": seats, "earlier": earlier}))
    else:
        show_review(game, graded, earlier + seats)
