"""`splendor site` writes the static site that needs no server."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from splendor.cli.inputs import BadInput


def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder, or an older site.")],
) -> None:
    """Write a site that needs no server, and works offline."""
    from splendor.site.build import write_site
    from splendor.site.tools import CannotBuild

    try:
        write_site(folder, lambda step: print(step, file=sys.stderr))
    except CannotBuild as error:
        raise BadInput(str(error)) from None
    except OSError as error:
        raise BadInput(f"cannot write the site to {folder}: {error.strerror}") from None
    print(f"The site is in {folder}. Put it on any static host that has HTTPS.")
