"""Turns a file's bytes into lines, quotes values, and says on which line an error lies."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from splendor.messages import Explained, Message, Param
from splendor.rules.errors import RecordError

LARGEST_RECORD = 1_000_000

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def refusal(code: str, line: int | None = None, /, **params: Param) -> RecordError:
    """Returns an error to raise. Inside `errors_at_line` it needs no line of its own."""
    return RecordError(Message(code, **params), line)


@contextmanager
def errors_at_line(line: int) -> Iterator[None]:
    """Turns any refusal that names no line, also one by the rules, into a `RecordError` here."""
    try:
        yield
    except RecordError as error:
        raise RecordError(error.reason, error.line or line) from None
    except Explained as error:
        raise RecordError(error.message, line) from None


def lines_of(source: str | bytes) -> list[str]:
    if len(source) > LARGEST_RECORD:
        raise refusal("records.too_large")
    text = source if isinstance(source, str) else decoded(source)
    # Ctrl-Z ends some DOS files. `splitlines` would also break at characters that names may hold.
    lines = re.split(r"\r{0,2}\n|\r", text.lstrip("\ufeff").rstrip("\x1a\0"))
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            raise refusal("records.not_text", number)
    return lines


def decoded(data: bytes) -> str:
    import chardet  # It is imported here so that `import splendor` stays instant.

    found = chardet.detect(data, max_bytes=LARGEST_RECORD, include_encodings=_ENCODINGS)
    return data.decode(found["encoding"] or "utf-8", errors="replace")


def write_value(value: str) -> str:
    """Returns the value as it is, or as a JSON string if it would not be read back the same."""
    return json.dumps(value) if _needs_quotes(value) else value


def read_value(text: str) -> str:
    """Undoes `write_value`. Quotes that it would not have added stay, as in a typed "Ace"."""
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
    # This is tested first, or `read_value` would recurse once for each level of nested quotes.
    escapes = value.startswith('"') and "\\" in value
    return breaks or escapes or not value or read_value(value) != value
