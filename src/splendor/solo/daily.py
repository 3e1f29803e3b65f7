"""Finds the seed of a day's deal, without loading the engine."""

import datetime

from splendor.rules.deal import SplitMix64, shuffle_deal
from splendor.rules.variant import SOLO_LEVELS, Rules
from splendor.solo.challenge import Challenge

SHUFFLES = 12
"""The dealer tries this many shuffles before it arranges the face-up cards."""
_DAILY_SEEDS = 0xDA11 << 48


def daily_seed(level: str, day: datetime.date) -> int:
    return _DAILY_SEEDS + day.toordinal() * 4 + SOLO_LEVELS.index(level)


def may_be_daily(challenge: Challenge, day: datetime.date) -> bool:
    """Says whether this could be that day's deal. Only the dealer can tell for certain."""
    level = challenge.rules.solo
    if level is None or challenge.rules != Rules(level, "points"):
        return False
    draws = SplitMix64(daily_seed(level, day))
    shuffles = (shuffle_deal(1, draws.next()) for _ in range(SHUFFLES))
    return challenge.arranged or challenge.deal in shuffles
