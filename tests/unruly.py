"""Seating `unruly_bot.py`, and seeing what became of it."""

import json
import sys
from pathlib import Path

from filelock import FileLock


def unruly(fault, folder):
    return (
        f'exec:"{sys.executable}" "{Path(__file__).with_name("unruly_bot.py")}" {fault} "{folder}"'
    )


def starts(folder):
    return len((folder / "starts").read_text())


def requests(folder):
    return [json.loads(line) for line in (folder / "requests").read_text().splitlines()]


def its_child_is_gone(folder):
    with FileLock(folder / "child", timeout=30) as lock:
        return lock.is_locked
