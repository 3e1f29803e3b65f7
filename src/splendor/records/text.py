"""From a file's bytes to its lines, however it was saved; and values that survive the trip."""

import codecs
import json
import re
import unicodedata

from splendor.rules.errors import RecordError

LARGEST_RECORD = 1_000_000
MOST_REMARKS = 200

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]


def lines_of(source: str | bytes) -> list[str]:
    if len(source) > LARGEST_RECORD:
        raise RecordError("this is over 1 MB, the limit for a record (a long game is under 10 kB)")
    text = source if isinstance(source, str) else _decode(source)
    # Ctrl-Z ends some DOS files. `splitlines` would also break at characters that names may hold.
    lines = re.split(r"\r{0,2}\n|\r", text.lstrip("\ufeff").rstrip("\x1a\0"))
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            raise RecordError("this is not plain text; save the record as a text file", number)
    return lines


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and data.count(0) > len(data) // 4:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding is None:
            return data.decode("cp1252", errors="replace")
        line = data[: error.start].decode(encoding, errors="ignore").count("\n") + 1
        raise RecordError(
            f"the file is cut or damaged: this is not valid {encoding}", line
        ) from None


def write_value(value: str) -> str:
    """A value as it is, or as a JSON string if one line could not hold it."""
    return json.dumps(value) if _needs_quotes(value) else value


def read_value(text: str) -> str:
    """Quotes count only where `write_value` would put them, so a typed "Ace" keeps its own."""
    text = text.strip()
    if text.startswith('"'):
        try:
            value: str = json.loads(text)
        except ValueError:
            return text
        if _needs_quotes(value):
            return value
    return text


def _needs_quotes(value: str) -> bool:
    breaks = any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in value)
    # Asked before `read_value`, which would peel nested quotes without end.
    escapes = value.startswith('"') and "\\" in value
    return breaks or escapes or not value or read_value(value) != value
