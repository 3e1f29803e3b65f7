"""From a file's bytes to its lines, however it was saved; and values that survive the trip."""

import json
import math
import re
import unicodedata

from splendor.rules.errors import RecordError

LARGEST_RECORD = 1_000_000
MOST_REMARKS = 200

# Latin-1 takes any byte, so a comment in some other code page does not spoil a game.
_NARROW = ["utf_8", "cp1252", "latin_1"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]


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
    from charset_normalizer import from_bytes  # Here, so that `import splendor` stays instant.

    # A few names are too little to go by, so no reading is dropped for looking odd.
    encodings = _WIDE if b"\0" in data.rstrip(b"\x1a\0") else _NARROW
    readings = from_bytes(
        data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False
    )
    if not readings:
        raise RecordError("the file is cut or damaged, or is not plain text", 1)
    # The wrong byte order has no line ends. UTF-8, then Windows-1252, wins wherever it is valid.
    best = max(
        readings, key=lambda r: ("\n" in str(r), *(e in r.could_be_from_charset for e in _NARROW))
    )
    return str(best)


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
