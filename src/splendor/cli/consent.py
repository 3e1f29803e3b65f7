"""A saved match may be someone else's, so its outside bots run only with the user's consent."""

import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import typer

from splendor.bots.specs import is_outside, split_label
from splendor.cli.inputs import BadInput
from splendor.display.text import printable
from splendor.rules.words import quoted


def check_named(bots: Sequence[str], named: Sequence[str]) -> None:
    """Refuses a bot that is named beside `--resume` and does not play in the saved match."""
    for bot in named:
        if _unlabelled(bot) not in map(_unlabelled, bots):
            raise BadInput(f"a saved match has its own bots, and {quoted(bot, 200)} is not one")


def require_consent(command: str, folder: Path, bots: Sequence[str], named: Sequence[str]) -> None:
    """Returns only if each outside bot was named again, or the user agrees at a terminal."""
    trusted = set(map(_unlabelled, named))
    unnamed = [bot for bot in _outside(bots) if _unlabelled(bot) not in trusted]
    if not unnamed:
        return
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        raise BadInput(
            f"{folder} would run outside bots, with your rights. If you trust them, "
            f"name them again: {resume_command(command, folder, bots)}"
        )
    print(printable(f"{folder} would run these bots, with your rights:"), file=sys.stderr)
    for bot in unnamed:
        print(f"  {bot!r}", file=sys.stderr)  # This spells out whatever a terminal would hide.
    print("Run them? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        print("Nothing was run.", file=sys.stderr)
        raise typer.Exit(1)


def resume_command(command: str, folder: Path, bots: Sequence[str]) -> str:
    bots = _outside(bots)
    if any(bot.startswith("-") for bot in bots):
        bots = ["--", *bots]
    words = ["splendor", command, "--resume", str(folder), *bots]
    return printable(subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words))


def _outside(bots: Sequence[str]) -> list[str]:
    """Returns, as they were typed, the bots that run code from outside this package."""
    return [*dict.fromkeys(bot for bot in bots if is_outside(_unlabelled(bot)))]


def _unlabelled(bot: str) -> str:
    return split_label(bot)[1]
