"""Players' names: any text that is short, visible and on one line."""

import unicodedata
from collections.abc import Iterable
from itertools import count

import regex

from splendor.display.names import UNNAMED
from splendor.server.limits import LONGEST_NAME
from splendor.server.tables.denial import Denied, Reason

# They would turn the rest of a line of the log around.
_DIRECTION_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}]")
_BLANK = regex.compile("[\u2800\U0001d159]")  # Symbols by their category, which draw nothing.


def checked_name(typed: str) -> str:
    if any(map(_is_control, typed.strip())):
        raise Denied(Reason.NAME_HAS_CONTROLS)
    name = " ".join(typed.split())
    if not _is_visible(name):
        raise Denied(Reason.NAME_EMPTY)
    if len(name) > LONGEST_NAME:
        raise Denied(Reason.NAME_TOO_LONG)
    return UNNAMED if likeness(name) == "you" else name


def mended_name(found: str) -> str:
    """A name from a record, which should open whatever its players were called."""
    words = "".join(" " if _is_control(char) else char for char in found).split()
    name = " ".join(words)[:LONGEST_NAME].strip()
    return name if _is_visible(name) and likeness(name) != "you" else UNNAMED


def distinct_name(name: str, others: Iterable[str]) -> str:
    """Ann, or Ann 2 if there is an Ann already."""
    taken = set(map(likeness, others))
    candidate, numbers = name, count(2)
    while likeness(candidate) in taken:
        ending = f" {next(numbers)}"
        candidate = name[: LONGEST_NAME - len(ending)].rstrip() + ending
    return candidate


def distinct_names(names: Iterable[str]) -> list[str]:
    """An open seat's name stays empty."""
    given: list[str] = []
    for name in names:
        given.append(name and distinct_name(name, given))
    return given


def _is_control(char: str) -> bool:
    return (
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(char) in _DIRECTION_CONTROLS
    )


def _is_visible(name: str) -> bool:
    return any(unicodedata.category(char)[0] not in "MZ" for char in likeness(name))


def likeness(name: str) -> str:
    """Names that look alike have the same."""
    shown = _BLANK.sub(" ", name)
    shown = unicodedata.normalize("NFKC", _INVISIBLE.sub("", shown)).casefold()
    return " ".join(shown.split())
