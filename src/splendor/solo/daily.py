"""Which seed gives a day's deal. This needs no engine."""

import datetime

from splendor.rules.deal import shuffle_deal
from splendor.rules.shuffle import SplitMix64
from splendor.rules.variant import SOLO_LEVELS, Rules
from splendor.solo.challenge import Challenge

SHUFFLES = 12
"""How many the dealer tries before it arranges a table."""
_DAILY_SEEDS = 0xDA11 << 48


def daily_seed(level: str, day: datetime.date) -> int:
    return _DAILY_SEEDS + day.toordinal() * 4 + SOLO_LEVELS.index(level)


def may_be_daily(challenge: Challenge, day: datetime.date) -> bool:
    """False is certain. Only the dealer can confirm the rest."""
    level = challenge.rules.solo
    if level is None or challenge.rules != Rules(level, "points"):
        return False
    draws = SplitMix64(daily_seed(level, day))
    shuffles = (shuffle_deal(1, draws.next()) for _ in range(SHUFFLES))
    return challenge.arranged or challenge.deal in shuffles
