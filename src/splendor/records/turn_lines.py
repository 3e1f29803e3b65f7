"""A line of turns, cut wherever a number, a name or a bar says that another turn may begin."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from splendor.rules.errors import IllegalMove
from splendor.rules.notation import move_of, phrases
from splendor.rules.spelling import VERB, VERBS, fold, is_colour, plain_words, tokens_in
from splendor.rules.words import quoted

_LABEL = r"(?:(?P<unit>round|turn|move) ?#? ?|\b)(?P<number>[0-9]{1,9}) ?(?P<mark>[.):]+)?"
_HEADING = re.compile(rf"\W*{_LABEL}\W*")
_DECORATION = r"(?:[^\w/|;]|_){0,6}"
_LONGEST_NAME = 64
_LOOK_BACK = 100


class TurnLine(NamedTuple):
    line: int
    text: str
    """Folded, and without its comment."""


class Part(NamedTuple):
    """Steps of one turn, with what the line says of that turn."""

    text: str
    number: int | None = None
    unit: str | None = None
    seats: tuple[int, ...] = ()
    """Those that the name before it could mean."""


def is_heading(plain: str) -> bool:
    """Such as "Round 3", above its turns."""
    found = _HEADING.fullmatch(plain[:30])
    return bool(found and found["unit"] and len(plain) < 30)


def has_a_verb(plain: str) -> bool:
    return any(found["verb"] for found in VERB.finditer(plain[: 2 * _LOOK_BACK]))


def looks_like_a_move(plain: str, strictly: bool = False) -> bool:
    """Whether it has a verb and something to play; or, unless `strictly`, names several gems."""
    gems = [word for word in plain_words(plain[:_LOOK_BACK]) if _is_tokens(word)]
    for found in filter(lambda found: found["verb"], VERB.finditer(plain[:_LOOK_BACK])):
        verb, *rest = plain_words(plain[found.start() : found.start() + _LOOK_BACK // 2])
        names_a_piece = any(word.isdigit() or word in ("deck", "level") for word in rest[:3])
        if (
            verb == "resign"
            or (verb == "pass" and (not rest or rest[0] in VERBS or "turn" in rest[:3]))
            or (verb in ("buy", "reserve", "noble") and names_a_piece)
            or any(word in gems for word in rest[:3])
        ):
            return True
    if strictly:
        return False
    slip = re.search(r"([a-z]{3,9}) #?[0-9]{1,2}\W*$", plain[-30:])  # As in "rserve 27".
    is_slip = slip and get_close_matches(slip[1], ("buy", "reserve"), cutoff=0.6)
    is_a_name = len(gems) == len(plain.split()) == 2 and gems[0] != gems[1]  # "Ruby White"
    return bool(is_slip) or (sum(sum(tokens_in([word])) for word in gems) > 1 and not is_a_name)


def _is_tokens(word: str) -> bool:
    return is_colour(word) or (len(word) <= 3 and set(word) <= set("wugrky") and word != "guy")


class Splitter:
    def __init__(self, names: Sequence[str]) -> None:
        self._seats: dict[str, tuple[int, ...]] = {}
        for seat in range(len(names)):
            for word in ("player ", "player", "p"):
                self._seats[f"{word}{seat + 1}"] = (seat,)
        folded = [" ".join(fold(name).split()) for name in names]
        for name in folded:
            if 0 < len(name) <= _LONGEST_NAME:
                self._seats[name] = tuple(seat for seat, same in enumerate(folded) if same == name)
        choices = "|".join(map(re.escape, sorted(self._seats, key=len, reverse=True)))
        self._lead = re.compile(
            rf"(?P<label>{_LABEL}{_DECORATION})?(?P<bar>[/|;]{_DECORATION})?"
            rf"(?:(?<!\w)(?P<name>{choices})(?:['\u2019]s turn| then)?(?!\w)"
            rf"(?P<colon> ?[:|])?{_DECORATION})?$"
        )

    def parts(self, text: str) -> Iterator[Part]:
        text = text.removeprefix("moves: ")
        if (heading := _HEADING.fullmatch(text[:30])) and len(text) < 30:
            yield Part("", int(heading["number"]), heading["unit"])
            return
        current, start, seen = None, 0, 0
        for verb in VERB.finditer(text):
            if not verb["verb"] or self._is_in_a_name(text, verb):
                continue
            lead = self._lead.search(text, max(seen, verb.start() - _LOOK_BACK), verb.start())
            assert lead
            seen, cut = verb.end(), lead.start()
            if current is None:
                if re.search(r"[^\W_]", text[:cut]):
                    break
                current, start = self._part(lead, lead["label"], lead["name"]), verb.start()
                continue
            follows_a_bar = lead["label"] and text[start:cut].rstrip().endswith(("/", "|", ";"))
            is_label = (lead["unit"] or lead["mark"] or follows_a_bar) and _is_whole(
                text[start:cut]
            )
            is_name = lead["name"] and (lead["colon"] or not _could_be_an_object(lead["name"]))
            if is_label or is_name or (lead["bar"] and not lead["name"]):
                cut = cut if is_label else lead.start("bar" if lead["bar"] else "name")
                yield current._replace(text=text[start:cut])
                current, start = self._part(lead, is_label, lead["name"]), verb.start()
        if current is None:
            raise IllegalMove(self._why_not(text))
        yield current._replace(text=text[start:])

    def _is_in_a_name(self, text: str, verb: re.Match[str]) -> bool:
        """Of a player such as "Drew" or "Jack Box", before a colon or the real verb."""
        for name in (name for name in self._seats if verb[0] in name):
            start = verb.start() - name.find(verb[0])
            if start >= 0 and text.startswith(name, start):
                end = start + len(name)
                if text[end : end + 1] == ":" or (
                    text[end : end + 1] == " " and VERB.match(text, end + 1)
                ):
                    return True
        return False

    def _part(self, lead: re.Match[str], has_label: object, name: str | None) -> Part:
        seats = self._seats[name] if name else ()
        return (
            Part("", int(lead["number"]), lead["unit"], seats)
            if has_label
            else Part("", seats=seats)
        )

    def _why_not(self, text: str) -> str:
        rest = re.sub(rf"^\W*{_LABEL}\W*", "", text[: 2 * _LOOK_BACK])
        verb = next((found for found in VERB.finditer(rest) if found["verb"]), None)
        if verb and (before := rest[: verb.start()].strip(" :,|")):
            return f"{quoted(before)} is no player of this game, and no move"
        return f"{quoted(rest)} is no move; a move starts with take, reserve, buy or pass"


def _is_whole(text: str) -> bool:
    """Whether the last step needs no more, so that a number after it can begin another turn."""
    try:
        last = phrases(text)[-1]
        if last.verb in ("buy", "reserve", "draw"):
            return bool(last.words) and last.words[-1] not in ("deck", "level", "l")
        move_of(last)
    except IllegalMove:
        return False
    return True


def _could_be_an_object(name: str) -> bool:
    """As Ruby could in "take red, blue, ruby, box G"."""
    return all(word.isdigit() or _is_tokens(word) for word in plain_words(name))
