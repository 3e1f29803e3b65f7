"""Packs the Python that the browser needs. It runs in Pyodide under Node, after `preload`.

Whatever has been imported by then is packed as bytecode, which starts sooner. Other modules stay
source, which is smaller, unless they are listed here as never needed.
"""

import asyncio
import gzip
import io
import marshal
import re
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any

from splendor.site.browser.database import PagedDatabase
from splendor.site.browser.server import api, serving

_OURS, _PACKAGES, _OUT = Path("/ours"), Path("/packages"), Path("/out")
_NEVER_NEEDED = re.compile(
    r"""(^|/)(__pycache__|tests?|\.\w+)/ | \.(pyi|so|h|c|a|pxd|pyx|pc|ini|typed|build)$ | ^bin/
    | \.dist-info/(?!METADATA|entry_points)
    | ^numpy/(?!_core/\w+\.py|lib/|ma/) | ^pydantic/(v1/|mypy|deprecated/) | ^opentelemetry/
    | ^babel/locale-data/(?!(root|en|en_001|en_GB)\.dat) | ^anyio/_backends/_trio | ^idna/""",
    re.VERBOSE,
)
_NEVER_NEEDED_OF_PYTHON = re.compile(
    r"""(_pyrepl|multiprocessing|unittest|wsgiref|xml|xmlrpc|logging|email/mime)/
    | (_pyio|_pydatetime|argparse|bdb|cmd|compileall|configparser|doctest|fileinput|ftplib|imaplib
    | mailbox|modulefinder|optparse|pdb|pickletools|plistlib|poplib|profile|pstats|pydoc|smtplib
    | socketserver|tarfile|timeit|trace|wave|http/(server|cookiejar))\.py""",
    re.VERBOSE,
)
_READS_ITS_SOURCE = "anyio/__init__.py"


async def pack() -> None:
    (_OUT / "about.json").write_bytes(await _about())
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    imported.discard(tarfile.__file__)
    files = [("python_stdlib.zip", _standard_library(imported)), *_package_files(imported)]
    with (
        gzip.GzipFile(_OUT / "packages.bin", "wb", mtime=0) as zipped,
        tarfile.open(fileobj=zipped, mode="w", format=tarfile.USTAR_FORMAT) as archive,
    ):
        for name, content in files:
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    with (_OUT / "licences.txt").open("wb") as licences:
        for path in sorted(_PACKAGES.glob("*.dist-info/**/LICEN[CS]E*")):
            title = f"{path.relative_to(_PACKAGES)}\n\n".encode()
            licences.write(title + path.read_bytes() + b"\n\n")


async def _about() -> bytes:
    """Starts the app on an empty database, and returns its answer at `/api/about`."""

    async def save(*_: object) -> None:
        pass

    answers = asyncio.Queue[dict[str, Any]]()
    database = PagedDatabase(Path("games.db"), (), save)
    no_engine: Any = None
    async with serving(database, no_engine, answers.put_nowait, api()) as gateway:
        request = {"id": 0, "method": "GET", "path": "/api/about", "headers": [], "body": b""}
        gateway.receive({"type": "request", **request})
        if (answer := await answers.get())["status"] != 200:
            raise RuntimeError(answer["body"])
    return bytes(answer["body"])


def _standard_library(imported: set[str | None]) -> bytes:
    """Returns a ZIP that is not compressed, since one archive of everything compresses better."""
    original, packed = Path(zipfile.__file__).parents[1], io.BytesIO()
    with (
        zipfile.ZipFile(original) as sources,
        zipfile.ZipFile(packed, "w") as archive,
    ):
        for name in sorted(sources.namelist()):
            content = sources.read(name)
            if str(original / name) in imported:
                name, content = (
                    f"{name}c",
                    _bytecode(compile(content, name, "exec", dont_inherit=True)),
                )
            elif _NEVER_NEEDED_OF_PYTHON.match(name):
                continue
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


def _package_files(imported: set[str | None]) -> Iterator[tuple[str, bytes]]:
    for root in (_OURS, _PACKAGES):
        for path in sorted(root.rglob("*")):
            name, is_imported = path.relative_to(root).as_posix(), str(path) in imported
            is_imported &= not name.startswith("pydantic/v1/")  # FastAPI only looks for it.
            if is_imported and path.suffix == ".py" and name != _READS_ITS_SOURCE:
                yield f"{name}c", _bytecode(SourceFileLoader(name, str(path)).get_code(name))
            elif is_imported or (not _NEVER_NEEDED.search(name) and path.is_file()):
                yield name, path.read_bytes()


def _bytecode(code: Any) -> bytes:
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
