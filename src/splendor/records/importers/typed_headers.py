"""Typed headers in their strict form."""

import re
from collections.abc import Iterable

from splendor.records.handovers import read_handover
from splendor.records.headers import RESERVED, Header, key_of, near_miss
from splendor.records.parser import BOT
from splendor.records.writing import result_text
from splendor.rules.errors import RecordError
from splendor.rules.faces import with_numbers
from splendor.rules.game import Game
from splendor.rules.spelling import VERB, fold
from splendor.rules.variant import GOALS
from splendor.rules.words import quoted

_LONGEST_VALUE = 4_000
_SEAT = re.compile(r"(?:player|seat|p)([1-4])")
_DECK = re.compile(r"(?:level|tier)([1-3])(?:deck|cards)?")
_LIST = re.compile(r"[0-9]\W{1,3}[0-9]|\(")


def name_of(typed: str) -> str | None:
    """Returns our name for a header, whatever its case and spacing, and for `Player 2`."""
    key = key_of(typed[:100])
    if deck := _DECK.fullmatch(key):
        return f"Deck{deck[1]}"
    return "Player" if _SEAT.fullmatch(key) else RESERVED.get(key)


def ours(header: Header) -> str | None:
    """Returns our name for this header, or None for a remark or a turn."""
    if key_of(header.name) == "handover":
        return "Handover" if read_handover(header.value) else None
    lists_no_cards = _DECK.fullmatch(key_of(header.name)) and not _LIST.search(header.value)
    return None if lists_no_cards else name_of(header.name)


def strict(header: Header, name: str, players_so_far: int) -> Header:
    """Returns the header with our `name`, and with its value spelled as the grammar wants."""
    if (seat := _SEAT.fullmatch(key_of(header.name))) and int(seat[1]) != players_so_far + 1:
        raise ValueError(f"this is player {players_so_far + 1}; list the players in turn order")
    return Header(header.line, name, _strict_value(name, header.value))


def _strict_value(name: str, value: str) -> str:
    if name in ("Player", "Handover", "Result"):
        return value
    if name == "Bot":
        found = re.fullmatch(r"(?is)(.{1,60}?\sis)\s(.+)", value)
        tidy = f"{' '.join(fold(found[1]).split())} {found[2]}" if found else value
        return tidy if BOT.fullmatch(tidy) else value
    if len(value) > _LONGEST_VALUE:
        raise ValueError(f"'{name}:' is at most {_LONGEST_VALUE:,} characters long")
    if name == "Position":
        return with_numbers(fold(value)).replace(";", ",")
    text = with_numbers(fold(value)) if name == "Nobles" or "Deck" in name else fold(value)
    words = re.findall(r"[^\s,;]+", text)
    match name:
        case "Format":
            return re.sub(r"^splendor ?([0-9]+)(?:\.0)?$", r"splendor \1", " ".join(words))
        case "Solo":
            words.sort(key=lambda word: word in GOALS)
        case "Target":
            return re.sub(r"^to |(?: (?:points?|pts|vp|prestige))*\.?$", "", " ".join(words))
        case "Takes":
            return re.sub("[_\u2010-\u2015]", "-", "-".join(words)).replace("3", "three")
        case "Assisted":
            helps = re.findall(r"[\w-]+", text)
            return ", ".join(word for word in helps if word not in ("no", "none", "false"))
    return " ".join(words)


def check_names(remarks: Iterable[Header]) -> None:
    for line, name, _ in remarks:
        if meant := near_miss(name):
            raise RecordError(f"unknown header {quoted(name)}; did you mean '{meant}:'?", line)


def check_colon(text: str, is_in_the_record: bool) -> None:
    """Refuses `Target 21`. Above the record, `Solo no more` is a title."""
    plain = " ".join(fold(text).replace("=", " ").split())
    first, _, rest = plain.partition(" ")
    is_a_rule = re.fullmatch(r"target [0-9]+|takes up.to.three", plain)
    is_a_header = is_in_the_record and first in RESERVED and first != "player" and rest
    if is_a_rule or (is_a_header and "|" not in rest and not VERB.search(plain)):
        raise ValueError(f"a header needs a colon after its name: {quoted(text)}")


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
