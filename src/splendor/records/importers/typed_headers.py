"""Rewrites typed headers in their strict form."""

import re
from collections.abc import Iterable

from splendor.records.headers import (
    DECK_HEADERS,
    RESERVED,
    Header,
    key_of,
    near_miss,
    read_handover,
)
from splendor.records.parser import BOT
from splendor.records.text import refusal
from splendor.records.writing import result_text
from splendor.rules.faces import with_numbers
from splendor.rules.game import Game
from splendor.rules.spelling import VERB, fold
from splendor.rules.variant import EXPANSIONS, GOALS, HOUSE_RULES

_LONGEST_VALUE = 4_000
_SEAT = re.compile(r"(?:player|seat|p)([1-4])")
_DECK = re.compile(r"(?:level|tier)([1-3])(?:deck|cards)?")
_ORIENT_DECK = re.compile(r"orient(?:deck|level|tier)([1-3])")
_LIST = re.compile(r"[0-9]\W{1,3}[0-9]|\(")
_BETWEEN_EXPANSIONS = ("and", "the", "trading")
_DENIALS = {"no", "none", "not", "never", "without", "false"}
_RULE_VALUES = {
    key_of(option.header + option.to_text(choice)): option.to_text(choice)
    for option in HOUSE_RULES
    if not option.is_list
    for choice in option.choices
}
"""The strict value of each house rule's header, by the key of its whole line: "takesuptothree"."""


def name_of(typed: str) -> str | None:
    """Returns our name for a header, whatever its case and spacing, and for `Player 2`."""
    key = key_of(typed[:100])
    if deck := _DECK.fullmatch(key):
        return f"Deck{deck[1]}"
    if deck := _ORIENT_DECK.fullmatch(key):
        return f"Orient{deck[1]}"
    if key == "expansion":
        return "Expansions"
    return "Player" if _SEAT.fullmatch(key) else RESERVED.get(key)


def known_name(header: Header) -> str | None:
    """Returns our name for this header, or None for a remark or a turn."""
    if key_of(header.name) == "handover":
        return "Handover" if read_handover(header.value) else None
    lists_no_cards = _DECK.fullmatch(key_of(header.name)) and not _LIST.search(header.value)
    return None if lists_no_cards else name_of(header.name)


def strict(header: Header, name: str, players_so_far: int) -> Header:
    """Returns the header with our `name`, and with its value spelled as the grammar wants."""
    if (seat := _SEAT.fullmatch(key_of(header.name))) and int(seat[1]) != players_so_far + 1:
        raise refusal("records.player_misnumbered", due=players_so_far + 1)
    return Header(header.line, name, _strict_value(name, header.value))


def _strict_value(name: str, value: str) -> str:
    if name in ("Player", "Handover", "Result"):
        return value
    if name == "Bot":
        found = re.fullmatch(r"(?is)(.{1,60}?\sis)\s(.+)", value)
        tidy = f"{' '.join(fold(found[1]).split())} {found[2]}" if found else value
        return tidy if BOT.fullmatch(tidy) else value
    if len(value) > _LONGEST_VALUE:
        raise refusal("records.header_too_long", name=name, most=_LONGEST_VALUE)
    if name == "Position":
        return with_numbers(fold(value)).replace(";", ",")
    text = with_numbers(fold(value)) if name in ("Nobles", *DECK_HEADERS) else fold(value)
    words = re.findall(r"[^\s,;]+", text)
    match name:
        case "Format":
            return re.sub(r"^splendor ?([0-9]+)(?:\.0)?$", r"splendor \1", " ".join(words))
        case "Solo":
            words.sort(key=lambda word: word in GOALS)
        case "Target":
            return re.sub(r"^to |(?: (?:points?|pts|vp|prestige))*\.?$", "", " ".join(words))
        case "Takes":
            words = re.findall(r"[^\W_]+", text.replace("3", "three"))
        case "Expansions":
            words = [word for word in re.findall(r"\w+", text) if word not in _BETWEEN_EXPANSIONS]
            if words in ([], ["no"], ["base"], ["base", "game"]):
                return "none"
            if words in (["all"], ["all", "four"], ["all", "4"]):
                return " ".join(EXPANSIONS)
        case "Assisted":
            helps = re.findall(r"[\w-]+", text)
            if helps[1:] and not _DENIALS.isdisjoint(helps):  # "No hints" must not become "hints".
                raise refusal("records.bad_assisted")
            return ", ".join(word for word in helps if word not in _DENIALS)
    return _RULE_VALUES.get(key_of(name + "".join(words)), " ".join(words))


def check_names(remarks: Iterable[Header]) -> None:
    for line, name, _ in remarks:
        if meant := near_miss(name):
            raise refusal("records.mistyped_header", line, name=name, meant=meant)


def check_colon(text: str, is_in_the_record: bool) -> None:
    """Refuses a header without its colon. Above the record only a house rule counts as one."""
    plain = " ".join(fold(text).replace("=", " ").split())
    first, _, rest = plain.partition(" ")
    is_a_rule = key_of(plain) in _RULE_VALUES
    is_a_header = is_in_the_record and first in RESERVED and first != "player" and rest
    if is_a_rule or (is_a_header and "|" not in rest and not VERB.search(plain)):
        raise refusal("records.no_colon", text=text)


def full_result(stated: Header, game: Game) -> Header:
    """Completes a true result that lacks some of its three parts, or that names the winner."""
    if not game.over:
        return stated
    actual = result_text(game)
    verdict, points, turns = map(_words, actual.rsplit(", ", 2))
    points, turns = points.rpartition(" ")[0], turns.rpartition(" ")[0]
    if len(game.winners) == 1 and not game.rules.solo:
        [winner] = game.winners
        verdict = f"(?:player {winner + 1}|{re.escape(_words(game.names[winner]))}) (?:wins|won)"
        if len(game.names) == 2:  # In "Ben won 16-12" the winner's points come first.
            points += f"|(?<=[a-z] ){' '.join(points.split()[:: -1 if winner else 1])}"
    form = f"(?:{verdict} )?(?:(?:{points})(?: points?)? )?(?:(?:in |after )?{turns} turns? )?"
    is_true = re.fullmatch(form, f"{_words(stated.value)} ")
    return stated._replace(value=actual) if is_true else stated


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))
