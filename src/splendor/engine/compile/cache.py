"""Chooses the folder for compiled code, and removes old ones."""

import atexit
import gc
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

from splendor.folders import cache_folder
from splendor.rules.variant import EXPANSIONS

_PACKAGE = Path(__file__).parents[2]
_STALE_SECONDS = 7 * 24 * 3600


@cache
def compiled_folder() -> Path:
    """Returns the folder, creating it if need be.

    It is named for a hash of the engine's sources, because Numba does not notice an edit in a file
    whose functions it has inlined.
    """
    sources = sorted([*_PACKAGE.glob("engine/**/*.py"), *_PACKAGE.glob("rules/data/*.csv")])
    sources += sorted(_PACKAGE.glob("envs/*.py"))
    sources += [_PACKAGE / "rules/pieces.py", _PACKAGE / "rules/variant.py"]
    sources += [_PACKAGE / f"rules/expansions/{name}.py" for name in EXPANSIONS]
    name = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    for parent in _parents():
        folder = parent / f"engine-{name}"
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            os.utime(folder)
            _drop_stale(parent)
            return folder
    return cache_folder() / f"engine-{name}"  # Nothing can be saved, but this may be read.


@contextmanager
def taking_turns(part: str) -> Iterator[None]:
    """Holds a lock, so that one process compiles and any others then load its work."""
    from filelock import FileLock  # A browser has none, and compiles nothing.

    with ExitStack() as held:
        with suppress(OSError):  # If no lock can be made, no compiled code can be shared either.
            held.enter_context(FileLock(compiled_folder() / f"{part}.lock"))
        if gc.isenabled():  # Collecting garbage would take a tenth of the time of compiling.
            gc.disable()
            held.callback(gc.enable)
        yield


def _parents() -> Iterator[Path]:
    yield cache_folder()
    try:
        # The folder must be private, because the code in it is run.
        temporary = tempfile.mkdtemp(prefix="splendor-")
    except OSError:
        return
    atexit.register(shutil.rmtree, temporary, ignore_errors=True)
    os.environ["SPLENDOR_CACHE"] = temporary  # Workers then share it.
    yield Path(temporary)


def _drop_stale(parent: Path) -> None:
    for folder in parent.glob("engine-" + "[0-9a-f]" * 16):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _STALE_SECONDS:
                shutil.rmtree(folder)
