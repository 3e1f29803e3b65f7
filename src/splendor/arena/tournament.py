"""Any number of bots in pairs: a round robin, or a gauntlet of the first against each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal

from splendor.arena.schedule import Schedule
from splendor.rules.variant import Rules

MOST_BOTS = 64


@dataclass(frozen=True)
class Tournament(Schedule):
    bots: tuple[str, ...]
    rules: Rules
    games: int
    """Asked for, of each pair."""
    seed: int
    seconds: float
    simulations: int | None
    margin: float
    gauntlet: bool = False
    format: Literal[1] = 1

    def __post_init__(self) -> None:
        if not 2 <= len(self.bots) <= MOST_BOTS:
            raise ValueError(f"a tournament has 2 to {MOST_BOTS} bots, not {len(self.bots)}")
        self.rules.check_players(2)
        self._check_budgets()

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        pairs = combinations(range(len(self.bots)), 2)
        return [pair for pair in pairs if pair[0] == 0 or not self.gauntlet]

    @property
    def games_per_deal(self) -> int:
        """All pairs play a deal from both seats before the next, so a stop favours nobody."""
        return 2 * len(self.pairs)

    @property
    def length(self) -> int:
        return -(-self.games // 2) * self.games_per_deal

    def game(self, index: int) -> tuple[Rules, int, Sequence[int]]:
        deal, within = divmod(index, self.games_per_deal)
        pair, is_swapped = divmod(within, 2)
        return self.rules, deal, self.pairs[pair][:: -1 if is_swapped else 1]
