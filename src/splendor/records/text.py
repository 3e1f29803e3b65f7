"""From a file's bytes to its lines, however it was saved; and values that survive the trip."""

import json
import re
import unicodedata

from splendor.rules.errors import RecordError

LARGEST_RECORD = 1_000_000

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def lines_of(source: str | bytes) -> list[str]:
    if len(source) > LARGEST_RECORD:
        raise RecordError("this is over 1 MB, the limit for a record (a long game is under 10 kB)")
    text = source if isinstance(source, str) else decoded(source)
    # Ctrl-Z ends some DOS files. `splitlines` would also break at characters that names may hold.
    lines = re.split(r"\r{0,2}\n|\r", text.lstrip("\ufeff").rstrip("\x1a\0"))
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            raise RecordError("this is not plain text; save the record as a text file", number)
    return lines


def decoded(data: bytes) -> str:
    import chardet  # It is imported here so that `import splendor` stays instant.

    found = chardet.detect(data, max_bytes=LARGEST_RECORD, include_encodings=_ENCODINGS)
    return data.decode(found["encoding"] or "utf-8", errors="replace")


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
