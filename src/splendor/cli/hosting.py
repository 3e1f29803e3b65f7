"""Commands for whoever hosts a server."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from splendor.cli.inputs import BadInput
from splendor.display.text import printable
from splendor.folders import data_folder

Db = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Where games are kept. [default: in your data folder]"),
]
Player = Annotated[str, typer.Argument(help="A name, or an id from 'players'.")]
ById = Annotated[bool, typer.Option("--id", help="Take PLAYER as an id, and never as a name.")]

admin = typer.Typer(
    help="Look after a server's players and tables, whether or not it runs.", rich_markup_mode=None
)


def database_path(db: Path | None) -> Path:
    """One lock, by whichever link it is named."""
    return Path(os.path.realpath(db or data_folder() / "tables.sqlite"))


def backup(
    target: Annotated[str, typer.Argument(help="A file, or a folder/ for a dated one.")],
    db: Db = None,
) -> None:
    """Copy a server's database, also while games run."""
    from splendor.server.host.backups import back_up

    with _as_bad_input():
        database = _existing(database_path(db))
        if target.endswith(("/", os.sep)):
            Path(target).mkdir(0o700, parents=True, exist_ok=True)
        print(f"Saved as {back_up(database, Path(target))}")


def restore(file: Annotated[Path, typer.Argument(help="A backup.")], db: Db = None) -> None:
    """Put a backup in the place of a stopped server's database."""
    from splendor.server.host import backups

    with _as_bad_input():
        restored = backups.restore(_existing(file), database_path(db))
    print("Restored.")
    if restored.has_removals:
        print("Players who were erased after the backup, and devices that were removed, stay so.")
    if restored.is_unreadable:
        print("The old database is damaged, so erasures and removals since the backup are undone.")
    if restored.kept:
        print(f"The database that was there is now {restored.kept}")


@admin.callback()
def _options(context: typer.Context, db: Db = None) -> None:
    """`--db` may come before the action or after it."""
    if db:
        context.default_map = {context.invoked_subcommand or "": {"db": db}}


@admin.command()
def players(db: Db = None) -> None:
    """List the players who have a name, each after their id."""
    if not _do(db, "players"):
        print("No player has a name yet.", file=sys.stderr)


@admin.command()
def tables(db: Db = None) -> None:
    """List the unfinished games by link: id, state and players."""
    if not _do(db, "tables"):
        print("No game by link is unfinished.", file=sys.stderr)


@admin.command()
def rename(player: Player, name: str, by_id: ById = False, db: Db = None) -> None:
    """Give a player another name, also in their past games."""
    id, who = _find(db, player, by_id)
    _do(db, "rename", id, name)
    print(f"Renamed {who}.")


@admin.command()
def remove(player: Player, by_id: ById = False, db: Db = None) -> None:
    """Erase a player for good, as they can themselves. At a terminal it asks first."""
    id, who = _find(db, player, by_id)
    if sys.stdin.isatty():
        typer.confirm(f"Erase {who} and their games for good?", abort=True)
    _do(db, "remove", id)
    print(f"Removed {who}.")


@admin.command()
def key(player: Player, by_id: ById = False, db: Db = None) -> None:
    """Make a recovery key for a player who has lost their devices. It replaces their others."""
    id, who = _find(db, player, by_id)
    _do(db, "key", id)
    print(f"This key is for {who}. It works once, under 'You and your devices'.", file=sys.stderr)


@admin.command()
def close(table: Annotated[str, typer.Argument(help="Its id or link.")], db: Db = None) -> None:
    """End a game with no result."""
    _do(db, "close", table)
    print("Closed.")


@admin.command()
def ratings(db: Db = None) -> None:
    """Work out all ratings again from the results."""
    _do(db, "ratings")
    print("Rebuilt.")


def _find(db: Path | None, player: str, by_id: bool) -> tuple[str, str]:
    """Returns the player's id, and their name and id as they are shown."""
    [[id, name]] = _ask(db, "find", player, "id" if by_id else "name or id")
    return id, printable(f"{name} (id {id})")


def _do(db: Path | None, action: str, *arguments: str) -> int:
    """Prints the action's rows, and returns how many there are."""
    rows = _ask(db, action, *arguments)
    for row in rows:
        print("  ".join(map(printable, row)))
    return len(rows)


def _ask(db: Path | None, action: str, *arguments: str) -> list[list[str]]:
    from splendor.server.host.admin import administer

    with _as_bad_input():
        return administer(_existing(database_path(db)), action, *map(printable, arguments))


def _existing(path: Path) -> Path:
    if not path.is_file():
        raise BadInput(f"there is no database at {path}")
    return path


@contextmanager
def _as_bad_input() -> Iterator[None]:
    from splendor.server.infra.errors import CannotStart, Refused

    try:
        yield
    except (CannotStart, Refused) as error:
        raise BadInput(str(error)) from None
    except OSError as error:
        raise BadInput(f"cannot use {error.filename}: {error.strerror}") from None
