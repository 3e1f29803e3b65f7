"""What is to be played. Every game follows from the match and its own number."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from splendor.arena.referee import Job, Seat
from splendor.arena.sprt import Sprt
from splendor.bots.ladder import distinct
from splendor.bots.specs import LONGEST_SECONDS, Spec, check_budget, parse_spec
from splendor.rules.variant import GEMS_BY_PLAYERS, Rules


@dataclass(frozen=True)
class Match:
    bots: tuple[str, ...]
    variants: tuple[Rules, ...]
    """One, or one for each solo level."""
    games: int
    """Asked for, of each variant."""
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
        if self.games < 1:
            raise ValueError(f"a match has at least 1 game, not {self.games}")
        if not 0 <= self.margin <= LONGEST_SECONDS:
            raise ValueError(f"the margin is 0 to {LONGEST_SECONDS} seconds, not {self.margin}")
        check_budget(self.seconds, self.simulations)

    @property
    def solo(self) -> bool:
        return self.variants[0].solo is not None

    @property
    def games_per_deal(self) -> int:
        """A deal is played from every seat, or at every solo level."""
        return len(self.bots) * len(self.variants)

    @property
    def length(self) -> int:
        """In games, rounded up to whole deals."""
        return -(-self.games // len(self.bots)) * self.games_per_deal

    def specs(self) -> list[Spec]:
        return [parse_spec(bot).with_budget(self.seconds, self.simulations) for bot in self.bots]

    def jobs(self, played: int = 0) -> Iterator[Job]:
        specs, names, seats = self.specs(), distinct(list(self.bots)), len(self.bots)
        # Who sits after whom matters too, so that changes from deal to deal.
        circles = [(0, *others) for others in permutations(range(1, seats))]
        for index in range(played, self.length):
            deal, within = divmod(index, self.games_per_deal)
            variant, shift = divmod(within, seats)
            circle = circles[deal % len(circles)]
            seated = tuple(
                # 31 bits suit the generators and the JSON readers of every language.
                Seat(bot, names[bot], specs[bot], self._seed("bot", index, bot) % 2**31)
                for bot in circle[shift:] + circle[:shift]
            )
            rules = self.variants[variant]
            yield Job(index + 1, rules, self._seed("deal", deal), seated, self.margin)

    def _seed(self, *purpose: object) -> int:
        """Hashed, so that a bot's seed says nothing of the deal."""
        text = " ".join(map(str, (self.seed, *purpose)))
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])
