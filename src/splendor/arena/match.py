"""Two to four bots at one table, or one at solo."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from splendor.arena.schedule import Schedule
from splendor.arena.sprt import Sprt
from splendor.rules.variant import GEMS_BY_PLAYERS, Rules


@dataclass(frozen=True)
class Match(Schedule):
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
        """In games, rounded up to whole deals."""
        return -(-self.games // len(self.bots)) * self.games_per_deal

    def game(self, index: int) -> tuple[Rules, int, Sequence[int]]:
        deal, within = divmod(index, self.games_per_deal)
        variant, shift = divmod(within, len(self.bots))
        # Who sits after whom matters too, so that changes from deal to deal.
        circles = [(0, *others) for others in permutations(range(1, len(self.bots)))]
        circle = circles[deal % len(circles)]
        return self.variants[variant], deal, circle[shift:] + circle[:shift]
