"""A saved match may be someone else's, so its outside bots run only with the user's consent."""

import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from splendor.bots.specs import split_label
from splendor.cli.inputs import BadInput
from splendor.display.text import printable
from splendor.rules.words import quoted

if TYPE_CHECKING:
    from splendor.arena.schedule import Schedule


def check_named(schedule: "Schedule", named: Sequence[str]) -> None:
    """Refuses a bot that is named beside `--resume` and does not play in the saved match."""
    for bot in named:
        if _unlabelled(bot) not in map(_unlabelled, schedule.bots):
            raise BadInput(f"a saved match has its own bots, and {quoted(bot, 200)} is not one")


def require_consent(command: str, folder: Path, schedule: "Schedule", named: Sequence[str]) -> None:
    """Returns only if each outside bot was named again, or the user agrees at a terminal."""
    trusted = set(map(_unlabelled, named))
    unnamed = [bot for bot in schedule.outside_bots() if _unlabelled(bot) not in trusted]
    if not unnamed:
        return
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        raise BadInput(
            f"{folder} would run outside bots, with your rights. If you trust them, "
            f"name them again: {resume_command(command, folder, schedule)}"
        )
    print(printable(f"{folder} would run these bots, with your rights:"), file=sys.stderr)
    for bot in unnamed:
        print(f"  {bot!r}", file=sys.stderr)  # This spells out whatever a terminal would hide.
    print("Run them? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        print("Nothing was run.", file=sys.stderr)
        raise typer.Exit(1)


def resume_command(command: str, folder: Path, schedule: "Schedule") -> str:
    bots = schedule.outside_bots()
    if any(bot.startswith("-") for bot in bots):
        bots = ["--", *bots]
    words = ["splendor", command, "--resume", str(folder), *bots]
    return printable(subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words))


def _unlabelled(bot: str) -> str:
    return split_label(bot)[1]
