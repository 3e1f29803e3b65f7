"""The settings of a match or a tournament, and the list of games that follows from them."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations
from typing import ClassVar, Literal, NamedTuple

from splendor.arena.referee import Job, Seat
from splendor.arena.sprt import Sprt
from splendor.bots.ladder import distinct, plays_by_the_clock
from splendor.bots.specs import (
    LONGEST_SECONDS,
    Spec,
    check_budget,
    is_outside,
    parse_spec,
    split_label,
)
from splendor.rules.variant import GEMS_BY_PLAYERS, Rules


class Pairing(NamedTuple):
    """Says what one game is: its rules, the number of its deal, and its bots in turn order."""

    rules: Rules
    deal: int
    bots: Sequence[int]


class Schedule(ABC):
    """Lists games. Each game depends only on the settings and its number, so play can resume."""

    # Saved settings with an unknown key, such as a later release's house rule, are refused.
    __pydantic_config__: ClassVar = {"extra": "forbid"}

    bots: tuple[str, ...]
    games: int
    seed: int
    seconds: float
    simulations: int | None
    margin: float

    @property
    @abstractmethod
    def games_per_deal(self) -> int: ...

    @property
    @abstractmethod
    def length(self) -> int:
        """Returns the total number of games to play.

        Each deal is played `games_per_deal` times, so this is rounded up to a multiple of that.
        """

    @abstractmethod
    def game(self, index: int) -> Pairing:
        """Returns the game with this index, counted from 0."""

    def _check_budgets(self) -> None:
        if self.games < 1:
            raise ValueError(f"a match has at least 1 game, not {self.games}")
        if not 0 <= self.margin <= LONGEST_SECONDS:
            raise ValueError(f"the margin is 0 to {LONGEST_SECONDS} seconds, not {self.margin}")
        check_budget(self.seconds, self.simulations)

    def labels(self) -> list[str]:
        """Returns a distinct name for each bot."""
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
        """Derives a seed by hashing, so that a bot cannot work out the deal from its own seed."""
        text = " ".join(map(str, (self.seed, *purpose)))
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])


@dataclass(frozen=True)
class Match(Schedule):
    """Two to four bots play at one table, or one bot plays solo."""

    bots: tuple[str, ...]
    variants: tuple[Rules, ...]
    """A solo match has rules for each level. Any other match has one set of rules."""
    games: int
    """This many games were asked for under each set of rules."""
    seed: int
    seconds: float
    simulations: int | None
    margin: float
    sprt: Sprt | None = None

    def __post_init__(self) -> None:
        if not self.variants:
            raise ValueError("a match needs rules")
        if self.solo and len(self.bots) != 1:
            raise ValueError(f"a solo match has one bot, not {len(self.bots)}")
        if not self.solo and len(self.bots) not in GEMS_BY_PLAYERS:
            raise ValueError(f"a match has 2 to 4 bots, or 1 with --solo; not {len(self.bots)}")
        if self.solo and self.sprt:
            raise ValueError("a sequential test compares bots, so it cannot be run at solo")
        self._check_budgets()

    @property
    def solo(self) -> bool:
        return self.variants[0].solo is not None

    @property
    def games_per_deal(self) -> int:
        """A deal is played from every seat, or at every solo level."""
        return len(self.bots) * len(self.variants)

    @property
    def length(self) -> int:
        return -(-self.games // len(self.bots)) * self.games_per_deal

    def game(self, index: int) -> Pairing:
        deal, within = divmod(index, self.games_per_deal)
        variant, shift = divmod(within, len(self.bots))
        # The order around the table matters too, so it changes from deal to deal.
        circles = [(0, *others) for others in permutations(range(1, len(self.bots)))]
        circle = circles[deal % len(circles)]
        return Pairing(self.variants[variant], deal, circle[shift:] + circle[:shift])


MOST_BOTS = 64


@dataclass(frozen=True)
class Tournament(Schedule):
    """Bots play in pairs: all against all, or in a gauntlet the first against each other."""

    bots: tuple[str, ...]
    rules: Rules
    games: int
    """This many games were asked for between each pair."""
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
        """Every pair plays a deal from both seats before the next, so stopping favours nobody."""
        return 2 * len(self.pairs)

    @property
    def length(self) -> int:
        return -(-self.games // 2) * self.games_per_deal

    def game(self, index: int) -> Pairing:
        deal, within = divmod(index, self.games_per_deal)
        pair, is_swapped = divmod(within, 2)
        return Pairing(self.rules, deal, self.pairs[pair][:: -1 if is_swapped else 1])
