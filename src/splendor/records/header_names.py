"""Which header a line is: one of ours, a slip for one, a rule in other words, or a remark."""

import re
from collections.abc import Container
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from splendor.records.turn_lines import has_a_verb, looks_like_a_move
from splendor.rules.faces import with_numbers
from splendor.rules.spelling import VERB, fold
from splendor.rules.variant import GOALS, SOLO_LEVELS

HEADER = re.compile(r"\s*+([^\W\d_][\w\s.()'/-]{0,60}?)(?<!\s)\s*+[:\uff1a](.*)", re.DOTALL)

REPEATABLE = ("player", "bot", "position")
KNOWN = (
    *REPEATABLE,
    *("format", "solo", "target", "takes", "extranobles", "deck1", "deck2", "deck3", "nobles"),
    *("result", "termination", "assisted"),
)
# Kept as remarks, these would change the game without a word.
_MISPLACED = {"goal": "Solo", "level": "Solo", "difficulty": "Solo"}
# Everyday headers that happen to lie near ours.
_HARMLESS = ("notes", "place", "played", "table", "tables", "tags")
_PROSE = ["note", "notes", "comment", "comments", "remark", "opening", "subject", "ps"]
_PROSE += ["event", "site", "place", "location"]

_SEAT = re.compile(r"(?:player|seat|p)([1-4])")
_LEAD = re.compile(r"(?:player|seat|p|turn|round|move)[0-9]+.*")
_TARGET = re.compile(r"target|towin|winat|winning|(?:play|race|first|game)(?:ing|ed)?to|goal$")
_POINTS = re.compile(r"(?:to )?([0-9]{1,9})(?: (?:points?|pts|vp|prestige))*\.?")
_VALUES = {
    "target": _POINTS,
    "takes": re.compile(r"up.to.(?:three|3)|three"),
    "solo": re.compile(f"(?:{'|'.join(SOLO_LEVELS)}) (?:{'|'.join(GOALS)})"),
}


class Header(NamedTuple):
    line: int
    name: str
    text: str
    is_trusted: bool = False
    """Whether it is known to be a remark, if its name is none of ours."""

    @property
    def is_remark(self) -> bool:
        """Whatever it seems to say."""
        return self.is_trusted and not is_known(self.name)

    @property
    def key(self) -> str:
        key = key_of(self.name)
        if self.is_remark:
            return key
        if _SEAT.fullmatch(key):
            return "player"
        has_number = re.search(r"[0-9]|twenty|teen", fold(self.text[:100]))
        return "target" if has_number and _TARGET.search(key) else key

    @property
    def seat(self) -> int | None:
        """Of "Player 2:"."""
        return int(found[1]) - 1 if (found := _SEAT.fullmatch(key_of(self.name))) else None

    @property
    def words(self) -> list[str]:
        return re.findall(r"[^\s,;]+", fold(self.text))

    @property
    def pieces(self) -> list[str]:
        """The words, with each face as its number."""
        return re.findall(r"[^\s,;]+", with_numbers(fold(self.text)))

    @property
    def points(self) -> int | None:
        return int(found[1]) if (found := _POINTS.fullmatch(" ".join(self.words))) else None

    def _is_for(self, key: str) -> bool:
        return len(self.text) < 100 and bool(_VALUES[key].fullmatch(" ".join(self.words)))

    @property
    def meant(self) -> str | None:
        """The header of ours that this is probably a slip for, by its name or by its value."""
        key = key_of(self.name)
        if (slip := near_miss(self.name)) or self.is_remark:
            return slip
        if self._is_for("solo") or (self._is_for("takes") and len(self.words[0]) != len("three")):
            return "Solo" if self._is_for("solo") else "Takes"
        for known in get_close_matches(key, [*_VALUES, "points"], cutoff=0.6):
            if key not in _HARMLESS and self._is_for(known := known.replace("points", "target")):
                return known.title()
        return None


def key_of(name: str) -> str:
    return re.sub(r"[\s_-]", "", fold(name))


def is_known(name: str) -> bool:
    return key_of(name) in KNOWN


def holds_moves(header: Header, is_dealt: bool, players: Container[str] = ()) -> bool:
    """Kept as a remark, a line like "Ann: takes 2 red" would lose its turn without a word.

    Below the deal, where turns stand, a hint of one is enough.
    """
    key, text = key_of(header.name), fold(header.text[:200].partition("# ")[0]).strip()
    if key == "takes":
        return is_dealt and looks_like_a_move(text)
    if header.is_remark or key in _PROSE or key in KNOWN:
        return False
    line = f"{fold(header.name)}: {text}"
    if is_dealt:
        is_led = key in players or _LEAD.fullmatch(key)
        return bool((is_led and text) or has_a_verb(line) or looks_like_a_move(text))
    verb = VERB.search(line)
    is_early = verb and len(re.findall(r"[^\W\d]+", line[: verb.start()])) <= 3
    return bool(is_early and header.seat is None and looks_like_a_move(line, strictly=True))


def near_miss(name: str) -> str | None:
    """The header of ours that this name is probably a slip for."""
    key = key_of(name)
    if key in _HARMLESS:
        return None
    for known in get_close_matches(key, KNOWN):
        if known != "extranobles" and _is_typo(key, known):  # Its nobles are refused without it.
            return known.title()
    return _MISPLACED.get(key)


def _is_typo(typed: str, meant: str) -> bool:
    """Similarity alone would also refuse honest headers, such as `Formatted` or `Results by`."""
    changes = SequenceMatcher(None, typed, meant).get_opcodes()
    letters = sum(max(b - a, d - c) for tag, a, b, c, d in changes if tag != "equal")
    swaps = (meant[:n] + meant[n + 1] + meant[n] + meant[n + 2 :] for n in range(len(meant) - 1))
    return letters <= (2 if len(meant) > 5 else 1) or typed in swaps
