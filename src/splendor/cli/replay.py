"""The command `splendor replay`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from splendor.cli.inputs import Json, read_record


def replay(
    file: Annotated[Path, typer.Argument(help="A game record.")], as_json: Json = False
) -> None:
    """Check a record and show its last position."""
    game = read_record(file)
    if as_json:
        print(json.dumps(game.view(None).to_json()))
        return

    from splendor.cli.terminal.screen import Screen

    Screen().show_position(game, seat=0 if game.rules.solo else None)
