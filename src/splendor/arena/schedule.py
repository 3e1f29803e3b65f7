"""What a match and a tournament have in common: bots, a budget, and numbered games."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from splendor.arena.referee import Job, Seat
from splendor.bots.ladder import distinct, plays_by_the_clock
from splendor.bots.specs import (
    LONGEST_SECONDS,
    Spec,
    check_budget,
    is_outside,
    parse_spec,
    split_label,
)
from splendor.rules.variant import Rules


class Schedule(ABC):
    """Every game follows from the settings and its own number."""

    bots: tuple[str, ...]
    games: int
    seed: int
    seconds: float
    simulations: int | None
    margin: float

    @property
    @abstractmethod
    def length(self) -> int:
        """In games."""

    @abstractmethod
    def game(self, index: int) -> tuple[Rules, int, Sequence[int]]:
        """Its rules, the number of its deal, and its bots in turn order."""

    def _check_budgets(self) -> None:
        if self.games < 1:
            raise ValueError(f"a match has at least 1 game, not {self.games}")
        if not 0 <= self.margin <= LONGEST_SECONDS:
            raise ValueError(f"the margin is 0 to {LONGEST_SECONDS} seconds, not {self.margin}")
        check_budget(self.seconds, self.simulations)

    def labels(self) -> list[str]:
        """No two are alike."""
        labels = [split_label(bot)[0] or bot for bot in self.bots]
        while len(set(labels)) < len(labels):
            labels = distinct(labels)
        return labels

    def specs(self) -> list[Spec]:
        specs = (parse_spec(split_label(bot)[1]) for bot in self.bots)
        return [spec.with_budget(self.seconds, self.simulations) for spec in specs]

    @property
    def is_timed(self) -> bool:
        """Says whether any bot plays by the clock."""
        return any(
            not spec.simulations and (spec.command or plays_by_the_clock(spec.name))
            for spec in self.specs()
        )

    def outside_bots(self) -> list[str]:
        """Returns, as they were typed, the bots that run code from outside this package."""
        return [*dict.fromkeys(bot for bot in self.bots if is_outside(split_label(bot)[1]))]

    def jobs(self, played: int = 0) -> Iterator[Job]:
        specs, labels = self.specs(), self.labels()
        for index in range(played, self.length):
            rules, deal, bots = self.game(index)
            seats = tuple(
                # 31 bits suit the generators and the JSON readers of every language.
                Seat(bot, labels[bot], specs[bot], self._seed("bot", index, bot) % 2**31)
                for bot in bots
            )
            yield Job(index + 1, rules, self._seed("deal", deal), seats, self.margin)

    def _seed(self, *purpose: object) -> int:
        """Hashed, so that a bot's seed says nothing of the deal."""
        text = " ".join(map(str, (self.seed, *purpose)))
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])
