"""Players' names: any text that is short, visible and on one line."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Set
from functools import cache, lru_cache
from itertools import count

from splendor.display.text import UNNAMED
from splendor.messages import Message
from splendor.server.infra.errors import Invalid
from splendor.server.infra.limits import LONGEST_NAME

# These characters would reverse the direction of the text that follows a name.
_DIRECTION_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
# These are Unicode's default ignorable code points, apart from its format characters.
_IGNORABLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U000e0000-\U000e0fff]"
)
_BLANK = re.compile("[\u2800\U0001d159]")  # These count as symbols, but draw nothing.


def checked_name(typed: str) -> str:
    if any(map(is_control, typed.strip())):
        raise Invalid(Message("players.name_has_controls"))
    name = " ".join(typed.split())
    if not _is_visible(name):
        raise Invalid(Message("players.name_empty"))
    if len(name) > LONGEST_NAME:
        raise Invalid(Message("players.name_too_long", most=LONGEST_NAME))
    return UNNAMED if likeness(name) == "you" else name


def mended_name(found: str) -> str:
    """Makes a name from a record acceptable, so that no record is refused for its names."""
    words = "".join(" " if is_control(char) else char for char in found).split()
    name = " ".join(words)[:LONGEST_NAME].strip()
    return name if _is_visible(name) and likeness(name) != "you" else UNNAMED


def distinct_name(name: str, others: Iterable[str], reserved: Set[str] = frozenset()) -> str:
    """Returns Ann, or Ann 2 if one of the others looks like Ann or her hashes are `reserved`."""
    taken = {look for other in others for look in _looks(other)}
    candidate, numbers = name, count(2)
    while taken & _looks(candidate) or (reserved and reserved & hashes_of(candidate)):
        ending = f" {next(numbers)}"
        candidate = name[: LONGEST_NAME - len(ending)].rstrip() + ending
    return candidate


def looks_like_any(name: str, others: Iterable[str]) -> bool:
    looks = _looks(name)
    return any(not looks.isdisjoint(_looks(other)) for other in others)


def hashes_of(name: str) -> set[str]:
    """Returns hashes by which a name and its look-alikes can be refused without storing it."""
    return {hashlib.sha256(ascii(look).encode()).hexdigest() for look in _looks(name)}


def distinct_names(names: Iterable[str]) -> list[str]:
    """Numbers the names that look like an earlier one. An open seat's empty name is kept."""
    given: list[str] = []
    for name in names:
        given.append(name and distinct_name(name, given))
    return given


def is_control(char: str) -> bool:
    return (
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(char) in _DIRECTION_CONTROLS
    )


def _is_visible(name: str) -> bool:
    return any(unicodedata.category(char)[0] not in "MZ" for char in _plain(name))


def likeness(name: str) -> str:
    """Returns a text that is the same for names which differ only in case, in width, in invisible
    characters, or in letters that look like those of another alphabet."""
    folded = unicodedata.normalize("NFD", _plain(name).casefold())
    return "".join(char if char.isascii() else _skeleton(char) for char in folded)


@lru_cache(20_000)  # A new player's name is compared with all the others.
def _looks(name: str) -> frozenset[tuple[str, str]]:
    """Two names look alike if they share one of these.

    No one text can do: Ian is `ian` in another case and looks like `lan`, but Lan is another name.
    """
    as_typed = _skeleton(_plain(_skeleton(name)))
    return frozenset({("in any case", likeness(name)), ("as typed", as_typed)})


def _plain(name: str) -> str:
    drawn = _IGNORABLE.sub("", _BLANK.sub(" ", name))
    shown = "".join(char for char in drawn if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", shown).split())


def _skeleton(text: str) -> str:
    """Replaces each character by the one that stands for its look-alikes, as UTS 39 defines."""
    mapped = unicodedata.normalize("NFD", text).translate(_prototypes())
    return unicodedata.normalize("NFD", mapped)


@cache
def _prototypes() -> dict[int, str]:
    from confusable_homoglyphs.confusables import confusables_data

    # The library lists each of Unicode's pairs in both directions, so a prototype is known by
    # having the most look-alikes. It also keeps the marks that surround right-to-left letters.
    alike = defaultdict[str, set[str]](set)
    for text, others in confusables_data.items():
        alike[text.strip("\u200e")] |= {other["c"].strip("\u200e") for other in others}
    prototypes = {
        ord(char): max([char, *others], key=lambda one: (len(one), len(alike[one]), -ord(one[0])))
        for char, others in alike.items()
        if len(char) == 1
    }
    # Unicode's prototype of m is rn, but Amie and Arnie are two ordinary names.
    return {code: "m" if text == "rn" else text for code, text in prototypes.items()}
