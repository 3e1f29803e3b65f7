"""Commands for whoever hosts a server."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from splendor.cli.inputs import BadInput
from splendor.folders import data_folder

Db = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Where games are kept. [default: in your data folder]"),
]


def database_path(db: Path | None) -> Path:
    """One lock, by whichever link it is named."""
    return Path(os.path.realpath(db or data_folder() / "tables.sqlite"))


def backup(
    target: Annotated[str, typer.Argument(help="A file, or a folder/ for a dated one.")],
    db: Db = None,
) -> None:
    """Copy a server's database, also while games run."""
    from splendor.server.host.backups import back_up

    with as_bad_input():
        database = existing(database_path(db))
        if target.endswith(("/", os.sep)):
            Path(target).mkdir(0o700, parents=True, exist_ok=True)
        print(f"Saved as {back_up(database, Path(target))}")


def restore(file: Annotated[Path, typer.Argument(help="A backup.")], db: Db = None) -> None:
    """Put a backup in the place of a stopped server's database."""
    from splendor.server.host import backups

    with as_bad_input():
        restored = backups.restore(existing(file), database_path(db))
    print("Restored.")
    if restored.carried == "removals":
        print("Players who were erased after the backup, and devices that were removed, stay so.")
        print("The host's key and the invitation also stay as they were before the restore.")
    if restored.carried == "damaged":
        print("The old database is damaged, so erasures and removals since the backup are undone.")
    if restored.carried == "missing":
        print("This club's database was not there, so any erasures since the backup are undone.")
    if restored.carried in ("damaged", "missing"):
        option = f" --db {shlex.quote(str(db))}" if db else ""
        print("The host's key and the invitation are those of the backup, so old links may work")
        print("again, and a club that you closed since is open. Before you start the server, run:")
        print(f"  splendor admin page{option}")
        print(f"  splendor admin invite --new{option}  # only for a club by invitation")
    if restored.kept:
        print(f"The database that was there is now {restored.kept}")


def existing(path: Path) -> Path:
    if not path.is_file():
        raise BadInput(f"there is no database at {path}")
    return path


@contextmanager
def as_bad_input() -> Iterator[None]:
    from splendor.server.infra.errors import CannotStart, Refused

    try:
        yield
    except (CannotStart, Refused) as error:
        raise BadInput(str(error)) from None
    except OSError as error:
        raise BadInput(f"cannot use {error.filename}: {error.strerror}") from None
