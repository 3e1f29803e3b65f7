"""The settings of a match, and the list of games that follows from them."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import ClassVar, NamedTuple

from splendor.arena.referee import Job, Seat
from splendor.arena.sprt import Sprt
from splendor.bots.ladder import distinct
from splendor.bots.specs import LONGEST_SECONDS, Spec, check_budget, parse_spec, split_label
from splendor.rules.variant import GEMS_BY_PLAYERS, Rules


class Pairing(NamedTuple):
    """Says what one game is: its rules, the number of its deal, and its bots in turn order."""

    rules: Rules
    deal: int
    bots: Sequence[int]


def labels_of(bots: Iterable[str]) -> list[str]:
    """Returns a distinct name for each bot."""
    labels = [split_label(bot)[0] or bot for bot in bots]
    while len(set(labels)) < len(labels):
        labels = distinct(labels)
    return labels


class Settings:
    """Holds what matches and tournaments share: the budgets, and the seed of all their games."""

    # Saved settings with an unknown key, such as a later release's house rule, are refused.
    __pydantic_config__: ClassVar = {"extra": "forbid"}

    games: int
    seed: int
    seconds: float
    simulations: int | None
    margin: float

    def _check_budgets(self) -> None:
        if self.games < 1:
            raise ValueError(f"a match has at least 1 game, not {self.games}")
        if not 0 <= self.margin <= LONGEST_SECONDS:
            raise ValueError(f"the margin is 0 to {LONGEST_SECONDS} seconds, not {self.margin}")
        check_budget(self.seconds, self.simulations)

    def spec_of(self, bot: str) -> Spec:
        return parse_spec(split_label(bot)[1]).with_budget(self.seconds, self.simulations)

    def deal_seed(self, deal: int) -> int:
        return self._seed("deal", deal)

    def bot_seed(self, *seat: object) -> int:
        """Returns 31 bits, which suit the generators and the JSON readers of every language."""
        return self._seed("bot", *seat) % 2**31

    def _seed(self, *purpose: object) -> int:
        """Derives a seed by hashing, so that a bot cannot work out the deal from its own seed."""
        text = " ".join(map(str, (self.seed, *purpose)))
        return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:8])


@dataclass(frozen=True)
class Match(Settings):
    """Two to four bots play at one table, or one bot plays solo.

    Each game depends only on the settings and its number, so play can resume.
    """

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
        """Returns the number of games to play, which is rounded up to whole deals."""
        return -(-self.games // len(self.bots)) * self.games_per_deal

    def game(self, index: int) -> Pairing:
        """Returns the game with this index, counted from 0."""
        deal, within = divmod(index, self.games_per_deal)
        variant, shift = divmod(within, len(self.bots))
        # The order around the table matters too, so it changes from deal to deal.
        circles = [(0, *others) for others in permutations(range(1, len(self.bots)))]
        circle = circles[deal % len(circles)]
        return Pairing(self.variants[variant], deal, circle[shift:] + circle[:shift])

    def labels(self) -> list[str]:
        return labels_of(self.bots)

    def specs(self) -> list[Spec]:
        return list(map(self.spec_of, self.bots))

    def jobs(self, played: int = 0) -> Iterator[Job]:
        specs, labels = self.specs(), self.labels()
        for index in range(played, self.length):
            rules, deal, bots = self.game(index)
            seats = (Seat(bot, labels[bot], specs[bot], self.bot_seed(index, bot)) for bot in bots)
            yield Job(index + 1, rules, self.deal_seed(deal), tuple(seats), self.margin)
