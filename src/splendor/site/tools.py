"""Runs the programs that the build needs, and keeps what they make in the user's cache."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from splendor.folders import cache_folder

_NEEDED = {
    "node": "Node.js 20 or later",
    "npm": "npm, which comes with Node.js",
    "wasm-ld": "the linker wasm-ld, from the package lld",
}
_MOST_KEPT = 4


class CannotBuild(Exception):
    """Its text is for whoever ran the command."""


def require_tools() -> None:
    if missing := [what for program, what in _NEEDED.items() if not shutil.which(program)]:
        raise CannotBuild(f"building the site needs {'; '.join(missing)}. Nothing else does")


def run(purpose: str, program: str, *arguments: str | Path) -> None:
    command = [shutil.which(program) or program, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_lines = "\n".join(done.stderr.strip().splitlines()[-12:])
        raise CannotBuild(f"could not {purpose}:\n{last_lines}")


def cached_folder(name: str, fill: Callable[[Path], None]) -> Path:
    """Returns the folder of this name, which `fill` makes whole or not at all if it is missing.

    A name is a kind, a dash and a hash. Only the latest few folders of each kind are kept.
    """
    parent, kind = cache_folder() / "site", name.partition("-")[0]
    parent.mkdir(parents=True, exist_ok=True)
    with FileLock(parent / f"{kind}.lock"):
        if not (parent / name).exists():
            with tempfile.TemporaryDirectory(dir=parent) as draft:
                (made := Path(draft, name)).mkdir()
                fill(made)
                made.rename(parent / name)
        (parent / name).touch()
        by_age = sorted(parent.glob(f"{kind}-*"), key=lambda folder: folder.stat().st_mtime)
        for old in by_age[:-_MOST_KEPT]:
            shutil.rmtree(old, ignore_errors=True)
    return parent / name
