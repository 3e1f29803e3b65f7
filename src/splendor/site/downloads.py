"""Fetches Pyodide with npm and the browser's packages with pip, and keeps them for next time."""

import hashlib
import sys
from pathlib import Path

from splendor.site.tools import cached_folder, run

PYODIDE = "314.0.8"
_WHEELS = "--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"
_REQUIREMENTS = Path(__file__).with_name("requirements.txt")


def downloads() -> Path:
    """Returns a folder that holds the folders `node_modules` and `packages`."""
    pins = hashlib.sha256(PYODIDE.encode() + _REQUIREMENTS.read_bytes()).hexdigest()
    return cached_folder(f"downloads-{pins[:16]}", _download)


def _download(folder: Path) -> None:
    run(
        "download Pyodide",
        "npm",
        "install",
        "--prefix",
        folder,
        "--ignore-scripts",
        "--no-audit",
        f"pyodide@{PYODIDE}",
    )
    pip = sys.executable, "-m", "pip", "install", "--target", folder / "packages"
    options = (
        "--no-deps",
        "--no-compile",
        "--ignore-requires-python",
        "--only-binary",
        ":all:",
        *_WHEELS,
    )
    run("download the packages", *pip, *options, "--requirement", _REQUIREMENTS)
