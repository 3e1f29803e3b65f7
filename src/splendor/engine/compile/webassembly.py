"""Builds `engine.wasm`, the engine as a library that Pyodide can load."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from splendor.engine.compile.cache import compiled_folder, taking_turns

_OLDEST_LINKER = 14
_ADVICE = "Install LLVM's linker, as with `apt install lld` or `brew install lld`."


def build() -> Path:
    """Returns the file, and builds it if this version of the engine has none yet.

    Raises `ValueError` if the linker is missing or too old, or if a step fails.
    """
    built = compiled_folder() / "engine.wasm"
    with taking_turns("webassembly"):
        if not built.exists():
            linker = find_linker()
            with TemporaryDirectory(dir=built.parent) as folder:
                compiled, linked = Path(folder, "engine.o"), Path(folder, built.name)
                _run(sys.executable, "-P", "-m", "splendor.engine.exports", compiled)
                _run(linker, "--shared", "--experimental-pic", "-s", compiled, "-o", linked)
                os.replace(linked, built)
    return built


def find_linker() -> str:
    """Returns the path of `wasm-ld`. Raises `ValueError` if it is missing or too old."""
    linker = shutil.which("wasm-ld")
    if not linker:
        raise ValueError(f"building the engine for browsers needs wasm-ld. {_ADVICE}")
    version = re.search(r"LLD (\d+)", _run(linker, "--version"))
    if version and int(version[1]) < _OLDEST_LINKER:
        raise ValueError(
            f"building the engine for browsers needs wasm-ld {_OLDEST_LINKER} or later,"
            f" but {linker} is version {version[1]}. {_ADVICE}"
        )
    return linker


def _run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        reason = done.stderr.strip() or f"{command[0]} ended with status {done.returncode}"
        raise ValueError(f"the engine could not be built for browsers: {reason}")
    return done.stdout
