"""The training schedule of each network: games, simulations and learning rates."""

from math import ceil
from typing import NamedTuple

from splendor.rules.variant import EXPANSIONS


class Recipe(NamedTuple):
    games: dict[int, int]
    """A generation plays this many games for each number of players."""
    steps: int
    """A generation fits this many batches, which uses each example about three times."""
    gate_deals: dict[int, int]
    """A gate plays this many deals from every seat, for each number of players."""
    generations: int = 70
    simulations: tuple[int, int] = (100, 400)
    """A full search has this many simulations in the first generation and in the last."""
    rate: tuple[float, float] = (4e-3, 5e-4)
    window: tuple[int, int] = (2, 24)
    """Examples are kept for this many generations, at first and at most."""
    gate_every: int = 20
    gate_simulations: int = 50
    expansions: tuple[str, ...] = ()
    """Each game has one or more of these."""

    def scaled(self, scale: float, generations: int | None, warm: bool) -> "Recipe":
        """Returns a longer or shorter recipe. A `warm` one starts from trained weights."""
        recipe = self._replace(
            games={players: ceil(games * scale) for players, games in self.games.items()},
            steps=ceil(self.steps * scale),
            generations=generations or self.generations,
            gate_deals={players: ceil(deals * scale) for players, deals in self.gate_deals.items()},
        )
        if not warm:
            return recipe
        simulations, rate, window = self.simulations[1], self.rate[1], self.window[1]
        return recipe._replace(
            simulations=(simulations, simulations),
            rate=(2 * rate, rate / 5),
            window=(window, window),
        )

    def simulations_at(self, generation: int) -> int:
        return round(self._between(self.simulations, generation))

    def rate_at(self, generation: int) -> float:
        """Returns the learning rate. It is lower until the window is full, to avoid overfitting."""
        filled = min(1, (generation + 1) / self.window_at(generation))
        return filled * self._between(self.rate, generation)

    def window_at(self, generation: int) -> int:
        first, most = self.window
        return min(most, first + generation // 3)

    def _between(self, ends: tuple[float, float], generation: int) -> float:
        progress = min(1, generation / max(1, self.generations - 1))
        return float(ends[0] * (ends[1] / ends[0]) ** progress)


RECIPES = {
    "table": Recipe(
        {2: 800, 3: 20, 4: 12},
        steps=280,
        gate_deals={2: 400},
        simulations=(100, 800),
        window=(2, 30),
    ),
    "multiplayer": Recipe({3: 260, 4: 200}, steps=260, gate_deals={3: 120, 4: 80}),
    "solo": Recipe(
        {1: 1000},
        steps=300,
        gate_deals={1: 600},
        generations=40,
        simulations=(100, 1200),
        window=(2, 30),
    ),
    "expansions": Recipe(
        {2: 440, 3: 48, 4: 32},
        steps=240,
        gate_deals={2: 200},
        generations=40,
        simulations=(100, 200),
        rate=(4e-3, 1.25e-3),
        window=(2, 14),
        expansions=EXPANSIONS,
    ),
}
