"""Writes and reads an export, which is a gzipped file with one JSON object on each line."""

import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec

from splendor.messages import Message
from splendor.server.infra.errors import Invalid, TooLarge
from splendor.server.transfer import items
from splendor.server.transfer.items import FORMAT, KIND, Header, Item

LARGEST_EXPORT = 50_000_000
LARGEST_UNPACKED = 500_000_000
MOST_GROWTH = 100
"""A file may unpack to this many times its size. A real one unpacks to about five times."""
LONGEST_LINE = 5_000_000
DEEPEST_NESTING = 10
MOST_ITEMS: dict[type[Item], int] = {
    items.Player: 1,
    items.Game: 20_000,
    items.Study: 2_000,
    items.Result: 100_000,
    items.SeenDeal: 100_000,
    items.PuzzleTry: 100_000,
}

_GZIP, _GZIP_MARK = 31, b"\x1f\x8b"
_BLOCK = 16_000
_SQUARE, _NO_BRACKETS = bytes.maketrans(b"{}", b"[]"), bytes(set(range(256)) - set(b"[]{}"))
_decode = msgspec.json.Decoder[Item](Item).decode


class Writer:
    """Packs items one at a time. The file is all the bytes that `write` returns, up to `End`."""

    def __init__(self) -> None:
        self._packer = zlib.compressobj(wbits=_GZIP)
        self._header = msgspec.json.encode(Header(KIND, FORMAT)) + b"\n"

    def write(self, *written: Item) -> bytes:
        lines = b"".join(msgspec.json.encode(item) + b"\n" for item in written if is_valid(item))
        packed, self._header = self._packer.compress(self._header + lines), b""
        is_last = written and isinstance(written[-1], items.End)
        return packed + self._packer.flush() if is_last else packed


def is_valid(item: Item) -> bool:
    """An item made from a damaged row must be left out, or the whole file would be refused."""
    try:
        _decode(line := msgspec.json.encode(item))
    except ValueError:
        return False
    return len(line) <= LONGEST_LINE


@dataclass
class Contents:
    """Holds the small items of a file. Its games and studies are read again, one at a time."""

    player: items.Player = field(default_factory=items.Player)
    results: list[items.Result] = field(default_factory=list)
    deals: list[items.SeenDeal] = field(default_factory=list)
    puzzles: list[items.PuzzleTry] = field(default_factory=list)
    left_out: int = 0


def contents_of(file: bytes) -> Contents:
    """Reads a whole file, and raises `Refused` if any of it is damaged or past a limit."""
    contents, counts = Contents(), Counter[type[Item]]()
    for item in items_in(file):
        counts[type(item)] += 1
        if counts[type(item)] > MOST_ITEMS.get(type(item), 1):
            raise TooLarge(Message("transfer.too_many_items"))
        match item:
            case items.Player():
                contents.player = item
            case items.Result():
                contents.results.append(item)
            case items.SeenDeal():
                contents.deals.append(item)
            case items.PuzzleTry():
                contents.puzzles.append(item)
            case items.End():
                contents.left_out = item.left_out
    return contents


def items_in(file: bytes) -> Iterator[Item]:
    lines, item = _lines(file), None
    _check_header(next(lines, b""))
    for number, line in enumerate(lines, 2):
        try:
            item = _decode(_shallow(line))
        except ValueError:
            raise Invalid(Message("transfer.bad_line", line=number)) from None
        yield item
    if not isinstance(item, items.End):
        raise Invalid(Message("transfer.damaged"))


def _shallow(line: bytes) -> bytes:
    """Refuses deeply nested JSON, which would overflow the stack and end Python in a browser."""
    unescaped = line.replace(b"\\\\", b"").replace(b'\\"', b"")
    outside_strings = b"".join(unescaped.split(b'"')[::2])
    brackets = outside_strings.translate(_SQUARE, _NO_BRACKETS)
    for _ in range(DEEPEST_NESTING):
        brackets = brackets.replace(b"[]", b"")
    if brackets:
        raise ValueError("the brackets are nested too deeply, or do not match")
    return line


def _check_header(line: bytes) -> None:
    try:
        header = msgspec.json.decode(_shallow(line), type=Header)
    except ValueError:
        header = None
    if header is None or header.kind != KIND or header.format < 1:
        raise Invalid(Message("transfer.foreign"))
    if header.format > FORMAT:
        raise Invalid(Message("transfer.newer"))


def _lines(file: bytes) -> Iterator[bytes]:
    """Some browsers unpack a download by themselves, so a file that is not gzipped is read too."""
    is_packed = file.startswith(_GZIP_MARK)
    blocks = (file[start : start + _BLOCK] for start in range(0, len(file), _BLOCK))
    most = min(LARGEST_UNPACKED, max(LONGEST_LINE, MOST_GROWTH * len(file)))
    line, size, is_first = bytearray(), 0, True
    for block in _unpacked(blocks) if is_packed else blocks:
        if (size := size + len(block)) > most:
            raise TooLarge(Message("transfer.unpacks_too_large"))
        *ends, rest = block.split(b"\n")
        for end in ends:
            yield bytes(line + end)
            line, is_first = bytearray(), False
        line += rest
        if len(line) > LONGEST_LINE:
            too_long = Message("transfer.line_too_long", megabytes=LONGEST_LINE // 10**6)
            raise Invalid(Message("transfer.foreign")) if is_first else TooLarge(too_long)
    if line:
        yield bytes(line)


def _unpacked(blocks: Iterator[bytes]) -> Iterator[bytes]:
    unpacker = zlib.decompressobj(_GZIP)
    try:
        for block in blocks:
            while not unpacker.eof and (part := unpacker.decompress(block, _BLOCK)):
                block = unpacker.unconsumed_tail
                yield part
    except zlib.error:
        raise Invalid(Message("transfer.damaged")) from None
    if not unpacker.eof:
        raise Invalid(Message("transfer.damaged"))
