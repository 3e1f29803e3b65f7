"""Writes the static site: the page, Python, and a service worker that lists every file."""

import base64
import hashlib
import json
import re
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from splendor.site.runtime import runtime
from splendor.site.tools import CannotBuild, require_tools

_PAGE = Path(__file__).parents[1] / "server/static"
_SERVICE_WORKER = "site-worker.js"
_ONLY_FOR_SERVERS = "index.html", "service-worker.js"


def write_site(folder: Path, report: Callable[[str], object] = id) -> None:
    """Writes the site into a new or empty folder, or over an earlier site. Raises `CannotBuild`."""
    if folder.exists() and any(folder.iterdir()) and not (folder / _SERVICE_WORKER).exists():
        raise CannotBuild(f"{folder} holds other files; name a new or empty folder")
    require_tools()
    from splendor.engine.compile import webassembly

    report("Compiling the engine to WebAssembly. The first time, this takes a few minutes.")
    try:
        engine = webassembly.build()
    except ValueError as error:
        raise CannotBuild(str(error)) from None
    report("Packing Python.")
    python = runtime(engine)
    with tempfile.TemporaryDirectory() as draft:
        _assemble(site := Path(draft, "site"), python)
        outdated = _files_of(folder) - _files_of(site)
        shutil.copytree(site, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for file in list(folder.rglob("*")):
        if file.relative_to(folder).as_posix() in outdated:
            file.unlink()
    for emptied in folder.glob("python-*/"):
        with suppress(OSError):
            emptied.rmdir()


def _files_of(site: Path) -> set[str]:
    """Returns the paths that a site's service worker lists."""
    script = site / _SERVICE_WORKER
    return set(re.findall(r'"path": "(.*?)"', script.read_text("utf-8") if script.exists() else ""))


def _assemble(site: Path, python: Path) -> None:
    ignore = shutil.ignore_patterns(*_ONLY_FOR_SERVERS)
    shutil.copytree(_PAGE, site, ignore=ignore, dirs_exist_ok=True)
    shutil.copytree(python, site / python.name)
    (site / python.name / "about.json").rename(site / "about.json")
    index = (site / "site.html").rename(site / "index.html")
    _fill_in(index, "__PYTHON_FOLDER__", f"{python.name}/")
    files = [
        {
            "path": path.relative_to(site).as_posix(),
            "size": path.stat().st_size,
            "sha256": base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode(),
        }
        for path in sorted(site.rglob("*"))
        if path.is_file() and path.name != _SERVICE_WORKER
    ]
    _fill_in(site / _SERVICE_WORKER, "__SITE_FILES__", json.dumps(files))


def _fill_in(file: Path, placeholder: str, value: str) -> None:
    file.write_bytes(file.read_bytes().replace(placeholder.encode(), value.encode()))
