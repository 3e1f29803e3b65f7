"""Makes the site's folder of Python: Pyodide, our code with its packages, and the engine."""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path

from splendor.site.downloads import PYODIDE, downloads
from splendor.site.tools import cached_folder, run

_PACKAGE = Path(__file__).parents[1]
_LEFT_OUT = "arena", "cli", "dataset", "envs", "train", "static", "__pycache__"
# Some hosts do not know that `.mjs` is JavaScript.
_PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}


def runtime(engine: Path) -> Path:
    """Returns the folder, which is named for a hash of all that goes into it."""
    files = {
        path.relative_to(_PACKAGE).as_posix(): path
        for path in sorted(_PACKAGE.rglob("*"))
        if path.is_file() and not set(path.relative_to(_PACKAGE).parts) & {*_LEFT_OUT}
    } | {"engine/compile/engine.wasm": engine}
    digest = hashlib.sha256()
    for name, path in files.items():
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return cached_folder(f"python-{digest.hexdigest()[:16]}", lambda folder: _fill(folder, files))


def _fill(folder: Path, files: dict[str, Path]) -> None:
    downloaded = downloads()
    pyodide = downloaded / "node_modules/pyodide"
    for name, served in _PYODIDE_FILES.items():
        shutil.copyfile(pyodide / name, folder / served)
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), "utf-8")
    with tempfile.TemporaryDirectory() as ours:
        for name, path in files.items():
            (copy := Path(ours, "splendor", name)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
        script = Path(__file__).with_name("pack.mjs")
        run("pack Python", "node", script, pyodide, downloaded / "packages", ours, folder)
    with (folder / "licences.txt").open("a", encoding="utf-8") as licences:
        licences.write(
            f"Pyodide {PYODIDE} is under the Mozilla Public License 2.0, and its source is at "
            "https://github.com/pyodide/pyodide. Python is under the Python Software Foundation "
            "License, at https://docs.python.org/3/license.html.\n"
        )
