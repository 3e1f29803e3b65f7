"""Deals that the dealer made in advance, so that nobody waits for the engine to compile.

Each line of `shipped.txt` is a level, then a day or a goal, then a code.
`benchmarks/ship_deals.py` adds more.
"""

import datetime
import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from splendor.rules.variant import Rules
from splendor.solo.challenge import Challenge
from splendor.solo.codes import decode

FILE = Path(__file__).with_name("shipped.txt")


def daily(level: str, day: datetime.date) -> Challenge | None:
    return next(map(decode, codes(level, str(day))), None)


def stock(rules: Rules) -> Iterator[Challenge]:
    """Yields the shipped winnable deals in a random order. There are none for house rules."""
    if rules.solo and rules.goal and rules == Rules(rules.solo, rules.goal):
        known = codes(rules.solo, rules.goal)
        yield from map(decode, random.sample(known, len(known)))


def codes(level: str, day_or_goal: str) -> list[str]:
    return _all_codes().get((level, day_or_goal), [])


@cache
def _all_codes() -> dict[tuple[str, str], list[str]]:
    found: dict[tuple[str, str], list[str]] = {}
    for level, day_or_goal, code in map(str.split, FILE.read_text("ascii").splitlines()):
        found.setdefault((level, day_or_goal), []).append(code)
    return found
