from pathlib import Path
from typing import Annotated

import typer

from splendor.cli.inputs import read_record
from splendor.cli.output import print_record


def import_game(
    file: Annotated[Path, typer.Argument(help="A replay page saved from Board Game Arena.")],
) -> None:
    """Print another site's game, or a typed one, as a clean record."""
    print_record(read_record(file))
