"""Adds to `solo/shipped.txt` the deals that it lacks: first the stock, then the days in order.

Stop it at any time, and run it again to go on.
"""

import argparse
import datetime
from collections.abc import Iterator
from itertools import product

from splendor.rules.variant import GOALS, SOLO_LEVELS, Rules
from splendor.solo import shipped
from splendor.solo.challenge import Challenge
from splendor.solo.codes import encode
from splendor.solo.daily import daily_seed
from splendor.solo.deals import winnable_deal

FIRST_DAY = datetime.date(2026, 12, 25)
STOCK_SEEDS = 0x570C << 48
"""The stock's seeds start here, far from the daily seeds and any that a person would type."""


def lacking(stock: int, until: datetime.date) -> Iterator[tuple[str, Rules, int]]:
    """Yields the day or goal, the rules and the seed of each deal that is not shipped yet."""
    for index, (number, level, goal) in enumerate(product(range(stock), SOLO_LEVELS, GOALS)):
        if number >= len(shipped.codes(level, goal)):
            yield goal, Rules(level, goal), STOCK_SEEDS + index
    for ahead, level in product(range((until - FIRST_DAY).days + 1), SOLO_LEVELS):
        day = FIRST_DAY + datetime.timedelta(ahead)
        if not shipped.codes(level, str(day)):
            yield str(day), Rules(level, "points"), daily_seed(level, day)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("until", type=datetime.date.fromisoformat, help="the last day")
    parser.add_argument("--stock", type=int, default=12, help="deals for each level and goal")
    options = parser.parse_args()
    with shipped.FILE.open("a", buffering=1, encoding="ascii", newline="\n") as file:
        for day_or_goal, rules, seed in lacking(options.stock, options.until):
            code = encode(Challenge(rules, *winnable_deal(rules, seed)))
            file.write(f"{rules.solo} {day_or_goal} {code}\n")
            print(rules.solo, day_or_goal, flush=True)


if __name__ == "__main__":
    main()
