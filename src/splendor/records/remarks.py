"""Remarks that look like a move or a rule. They are written in quotes, and so read as remarks."""

import json
import re
from contextlib import suppress

from splendor.records.header_names import Header, holds_moves, key_of
from splendor.records.text import read_value, write_value
from splendor.rules.spelling import fold
from splendor.rules.variant import Rules

_TARGET = re.compile(
    r"\b(?:(?:play\w{0,3}|game|race|first)(?: up)? (?:to|until)|target|limit|ends at|to win"
    r"|condition|rules?|variant)\b\D{0,12}?(?<![\w-])([0-9]{2})\b(?![-:/.][0-9])"
    r"|\b([0-9]{2})[ -](?:points?|pts|prestige)(?: points)? (?:to win|game)"
)
_STARTER = re.compile(r"(?:first|starting|start)player|starts|starter|whostarts|goesfirst")
_TAKES = re.compile(r"\btak\w{1,3} up.to.(?:three|3)\b")


def missing_rule(text: str, rules: Rules | None = None) -> str | None:
    """The header that folded prose seems to ask for, and these rules lack."""
    target = int(found[1] or found[2]) if (found := _TARGET.search(text)) else None
    if target and not (rules and rules.target == target):
        return f"Target: {target}"
    if _TAKES.search(text) and not (rules and rules.takes == "up-to-three"):
        return "Takes: up-to-three"
    return None


def names_the_starter(header: Header) -> bool:
    return bool(_STARTER.fullmatch(header.key))


def write_remark(name: str, value: str) -> str:
    return json.dumps(value, ensure_ascii=False) if _misleads(name, value) else write_value(value)


def read_remark(header: Header) -> str:
    with suppress(ValueError, RecursionError):
        if header.text.lstrip()[:1] == '"' and _misleads(header.name, json.loads(header.text)):
            return str(json.loads(header.text))
    return read_value(header.text)


def _misleads(name: str, value: str) -> bool:
    header = Header(0, name, value)
    if write_value(value) != value:
        return False
    if value[:1] == '"':  # It would lose its own quotes if it misled without them.
        return read_remark(header) != value
    is_rule = header.key != key_of(name) or header.meant or missing_rule(fold(f"{name} {value}"))
    return bool(is_rule or names_the_starter(header) or holds_moves(header, is_dealt=False))
