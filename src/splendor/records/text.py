"""From a file's bytes to its lines, however it was saved; and values that survive the trip."""

import json
import math
import re
import unicodedata

from splendor.rules.errors import RecordError

LARGEST_RECORD = 1_000_000
MOST_REMARKS = 200

# The first that fits wins. Latin-1 takes any byte, so a comment in another code page does no harm.
_NARROW = ["utf_8", "cp1252", "latin_1"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_WEB_PAGE = re.compile(r"(?i)\s*(?:<(?:!doctype|html|head|script|!--|\?xml)|from: <saved by)")


def is_web_page(source: str | bytes) -> bool:
    start = source[:2000] if isinstance(source, str) else source[:4000].decode("latin-1")
    return bool(_WEB_PAGE.match(start.replace("\0", "").lstrip("\ufeff\xef\xbb\xbf\xff\xfe")))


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
    from charset_normalizer import from_bytes  # Here, so that `import splendor` stays instant.

    wide = b"\0" in data.rstrip(b"\x1a\0")
    # A few names are too little to go by, so no reading is dropped for looking odd.
    found = from_bytes(
        data,
        cp_isolation=_WIDE if wide else _NARROW,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    # Binary data, or the wrong byte order, reads as text with hardly a line end.
    readings = [r for r in found if not wide or len(str(r).splitlines()) > 2]
    if not readings:
        raise RecordError("the file is cut or damaged, or is not plain text", 1)
    return str(max(readings, key=lambda r: [name in r.could_be_from_charset for name in _NARROW]))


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
