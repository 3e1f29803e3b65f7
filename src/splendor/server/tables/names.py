"""Players' names: any text that is short, visible and on one line."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from splendor.server.errors import Invalid
from splendor.server.limits import LONGEST_NAME

# They would turn the rest of a line of the log around.
_DIRECTION_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def checked_name(typed: str) -> str:
    if any(map(_is_control, typed.strip())):
        raise Invalid("A name cannot hold control characters.")
    name = " ".join(typed.split())
    if not _is_visible(name):
        raise Invalid("Type a name.")
    if len(name) > LONGEST_NAME:
        raise Invalid(f"A name has at most {LONGEST_NAME} characters.")
    return name


def mended_name(found: str) -> str:
    """A name from a record, which should open whatever its players were called."""
    words = "".join(" " if _is_control(char) else char for char in found).split()
    name = " ".join(words)[:LONGEST_NAME].strip()
    return name if _is_visible(name) else "Player"


def distinct_name(name: str, others: Iterable[str]) -> str:
    """Ann, or Ann 2 if there is an Ann already."""
    taken = set(map(_likeness, others))
    candidate, numbers = name, count(2)
    while _likeness(candidate) in taken:
        ending = f" {next(numbers)}"
        candidate = name[: LONGEST_NAME - len(ending)].rstrip() + ending
    return candidate


def _is_control(char: str) -> bool:
    return (
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(char) in _DIRECTION_CONTROLS
    )


def _is_visible(name: str) -> bool:
    return any(unicodedata.category(char)[0] not in "MZ" for char in _likeness(name))


def _likeness(name: str) -> str:
    shown = "".join(char for char in name if unicodedata.category(char) != "Cf")
    return unicodedata.normalize("NFKC", shown).casefold()
