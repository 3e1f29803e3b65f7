"""Reads ZIPs within fixed limits. Nothing is written to disk, so no name can escape a folder."""

import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from splendor.records.text import refusal
from splendor.rules.errors import RecordError

LARGEST_ZIP = 50_000_000
MOST_FILES = 10_000
LARGEST_UNPACKED = 500_000_000
MOST_GROWTH = 200
"""A ZIP may unpack to this many times its size. Games shrink to a third or a twentieth."""
_ANY_GROWTH_UP_TO = 20_000_000
_ENTRY_MARK = b"PK\x01\x02"
_IS_ENCRYPTED, _HAS_UTF8_NAME = 0x1, 0x800

Reader = Callable[[], bytes]
"""Returns a file's content. It is called only if the file is wanted."""


def is_zip_name(name: str) -> bool:
    return name.lower().endswith(".zip") and not is_clutter(name)


def is_clutter(name: str) -> bool:
    """Says whether a path is that of a hidden file, or of one that a system adds to folders."""
    return any(
        part in ("__macosx", "thumbs.db", "desktop.ini") or (part[:1] == "." and part.strip("."))
        for part in name.lower().split("/")
    )


def files_in_zip(content: bytes) -> list[tuple[str, Reader]]:
    """Returns the files of a ZIP and of the ZIPs in it, in the order of their names.

    Raises `RecordError` if it is damaged or past a limit, before any game is unpacked.
    """
    if len(content) > LARGEST_ZIP:
        raise refusal("zip.too_large", megabytes=LARGEST_ZIP // 10**6)
    budget = _Budget(len(content))
    files: list[tuple[str, Reader]] = []
    for name, read in budget.open(content):
        if not is_zip_name(name):
            files.append((name, read))
            continue
        try:
            inner = budget.open(read())
        except RecordError as error:
            if error.reason.code not in _LOCAL_FAULTS:
                raise
            files.append((name, partial(_fail, error)))
            continue
        if any(is_zip_name(inner_name) for inner_name, _ in inner):
            raise refusal("zip.too_deep")
        files += [(f"{name}/{inner_name}", reader) for inner_name, reader in inner]
    return files


_LOCAL_FAULTS = "zip.damaged", "zip.encrypted", "zip.unknown_method"
"""These spoil one file of a ZIP, and leave the others readable."""


class _Budget:
    """Counts the files and the bytes of a ZIP together with those of the ZIPs in it."""

    def __init__(self, packed: int) -> None:
        self._packed, self._files, self._unpacked = packed, 0, 0

    def open(self, content: bytes) -> list[tuple[str, Reader]]:
        # `zipfile` takes seconds to list a million entries, so they are counted by their marks.
        self._require_count(content.count(_ENTRY_MARK))
        with _as_damage():
            archive = ZipFile(io.BytesIO(content))
        entries = archive.infolist()
        self._require_count(len(entries))
        self._files += len(entries)
        self._unpacked += sum(entry.file_size for entry in entries)
        if self._unpacked > LARGEST_UNPACKED:
            raise refusal("zip.unpacks_too_large", megabytes=LARGEST_UNPACKED // 10**6)
        if self._unpacked > max(_ANY_GROWTH_UP_TO, MOST_GROWTH * self._packed):
            raise refusal("zip.grows_too_much", times=MOST_GROWTH)
        files = ((_name_of(entry), partial(_unpack, archive, entry)) for entry in entries)
        return sorted((file for file in files if file[0][-1:] != "/"), key=lambda file: file[0])

    def _require_count(self, more: int) -> None:
        if self._files + more > MOST_FILES:
            raise refusal("zip.too_many_files", most=MOST_FILES)


def _name_of(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _HAS_UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _unpack(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.flag_bits & _IS_ENCRYPTED:
        raise refusal("zip.encrypted")
    # With the other methods, `zipfile` unpacks a whole block however little is asked for.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise refusal("zip.unknown_method")
    if entry.file_size > LARGEST_ZIP:
        raise refusal("zip.file_too_large", megabytes=LARGEST_ZIP // 10**6)
    with _as_damage(), archive.open(entry) as file:
        return file.read(entry.file_size)  # An entry that hides its true size fails its checksum.


def _fail(error: RecordError) -> bytes:
    raise error


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, zlib.error):
        raise refusal("zip.damaged") from None
