"""Defines a record's headers. A header that the program does not know is called a remark."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple, cast, get_args

from splendor.records.text import read_value, write_value
from splendor.rules.game import Cause, Handover
from splendor.rules.pieces import DECKS, ORIENT_DECKS
from splendor.rules.spelling import fold
from splendor.rules.variant import RULE_HEADERS

FORMAT = 2
"""This is the newest format. It adds marks, variations and expansions to format 1."""
MOST_HEADERS = 200
"""A record may hold this many remarks, and this many other headers."""

NAME = re.compile(r"[^\W\d_][\w\s.()'\u2019/-]{0,60}?(?<!\s)")
REPEATABLE = ("Player", "Bot", "Handover", "Position")
DECK_HEADERS = tuple(deck.name.title() for deck in DECKS.values())
KNOWN = (
    *REPEATABLE,
    *RULE_HEADERS,
    *DECK_HEADERS,
    *("Format", "Nobles", "Cities", "Result", "Termination", "Assisted"),
)

_HANDOVER = re.compile(
    rf"(?s)player ([1-4]) after step ([0-9]{{1,9}}), ({'|'.join(get_args(Cause))}), "
    "was (person|bot) (.+)"
)
_PART_OF_SOLO = ("goal", "level", "difficulty")
_NEVER_MISSED = {"extranobles", "cities", *(deck.name for deck in ORIENT_DECKS)}
"""A typo in one of these names cannot go unnoticed, because the deal is refused without them."""
_OF_EXPANSIONS = "Expansions", "Cities", *(deck.name.title() for deck in ORIENT_DECKS)
_REAL_WORDS = ("notes", "place", "played", "table", "tables", "tags")
_STANDARD_REMARK = re.compile(r"(?:Date|Site|Dealt|Fault|Unseen): .*|(?:Par|Game): [0-9]+")
_NEEDS_QUOTES = re.compile(
    r"^[^:]*[0-9]|(?<![\w#/.:-])[0-9]{2}(?![0-9]|[-:/.][0-9])"
    r"|\b(?:target|points?|playing|first|starts?|take|reserve|buy)\b"
)
_QUOTED_BEFORE = re.compile(r'"|[0-9]|player [1-4] ')
"""An earlier release may have put quotes around a value that begins so."""


class Header(NamedTuple):
    line: int
    name: str
    value: str


def key_of(name: str) -> str:
    """Returns the name without its case, spaces and hyphens."""
    return re.sub(r"[\s_-]", "", fold(name))


# A `Handover` is a remark unless its value has the right form, so its name is not reserved.
RESERVED = {key_of(name): name for name in KNOWN if name != "Handover"}


def near_miss(name: str) -> str | None:
    """Returns the known header that this name is a typo for. No remark may have such a name."""
    key = key_of(name)
    if key in _PART_OF_SOLO:
        return "Solo"
    close = get_close_matches(key, sorted(RESERVED.keys() - _NEVER_MISSED))
    typos = (RESERVED[known] for known in close if _is_typo(key, known))
    return None if key in _REAL_WORDS else next(typos, None)


def renamed_remark(name: str) -> str | None:
    """Returns a new name for a remark of format 1, if its own now belongs to the expansions."""
    meant = RESERVED.get(key_of(name)) or near_miss(name)
    return f"{name[:50]} remark" if meant in _OF_EXPANSIONS else None


def _is_typo(typed: str, meant: str) -> bool:
    """Counts the changed letters, as similarity alone would also refuse `Formatted`."""
    changes = SequenceMatcher(None, typed, meant).get_opcodes()
    letters = sum(max(b - a, d - c) for tag, a, b, c, d in changes if tag != "equal")
    swaps = (meant[:n] + meant[n + 1] + meant[n] + meant[n + 2 :] for n in range(len(meant) - 1))
    return letters <= (2 if len(meant) > 5 else 1) or typed in swaps


def is_standard_remark(name: str, value: str) -> bool:
    """Says whether this is a date, or a remark of the kind that this program writes."""
    return bool(_STANDARD_REMARK.fullmatch(f"{name}: {value}"))


def needs_quotes(name: str, value: str, players: Sequence[str]) -> bool:
    """Says whether the grammar wants this remark in quotes.

    Stored records depend on this rule, so it must not change. The importer of typed text may
    take a bare remark for a rule or a move only if it holds, so whatever is written opens again.
    """
    if is_standard_remark(name, value):
        return False
    line = fold(f"{name}: {value}")
    words = set(re.findall(r"\w+", line))
    names = (set(re.findall(r"\w+", fold(player[:100]))) for player in players)
    return bool(_NEEDS_QUOTES.search(line)) or any(parts and parts <= words for parts in names)


def write_remark(name: str, value: str, players: Sequence[str]) -> str:
    if write_value(value) != value:
        return write_value(value)
    is_bare = not needs_quotes(name, value, players) and read_remark(name, value, players) == value
    return value if is_bare else json.dumps(value, ensure_ascii=False)


def read_remark(name: str, text: str, players: Sequence[str]) -> str:
    """Undoes `write_remark`. Quotes that no release would have added stay, as in "Ace"."""
    with suppress(ValueError):
        if text.startswith('"'):
            value: str = json.loads(text)
            if _QUOTED_BEFORE.match(value) or needs_quotes(name, value, players):
                return value
    return read_value(text)


def write_handover(handover: Handover) -> str:
    seat, step, cause, name, was_bot = handover
    who = f"{'bot' if was_bot else 'person'} {write_value(name)}"
    return f"player {seat + 1} after step {step}, {cause}, was {who}"


def read_handover(text: str) -> Handover | None:
    """Returns None if the text is not in the form that `write_handover` writes."""
    if not (found := _HANDOVER.fullmatch(text)):
        return None
    seat, step, cause, kind, who = found.groups()
    return Handover(int(seat) - 1, int(step), cast(Cause, cause), read_value(who), kind == "bot")
