"""Whether the review's chances come true.

Fast bots play fresh games, and a few positions of each are evaluated as a review would do it.
A run of all the modes redraws the plot in the docs.
"""

import argparse
from collections.abc import Iterator
from math import ceil
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from splendor.analysis.best_moves import start_search
from splendor.analysis.chances import calibrated
from splendor.engine.compile.jit import Array
from splendor.engine.game import convert
from splendor.engine.game.position import OVER
from splendor.engine.search.configs import default_config
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.rules.deal import set_up, shuffle_deal
from splendor.rules.variant import Rules

GAMES = {"2 players": 2000, "3 and 4 players": 1200, "solo": 2000}
PLAYING, EVALUATING, SAMPLED = 100, 1000, 4
PLOT = Path(__file__).parents[1] / "docs/images/calibration.svg"


def samples(mode: str, seeds: range) -> Iterator[tuple[list[float], int, float, float, int, int]]:
    """The search's values, a seat, its share of the win, its chance and lead, and the round."""
    for seed in seeds:
        rng = Random(seed)
        players = {"solo": 1, "2 players": 2}.get(mode) or rng.choice((3, 4))
        rules = (
            Rules(rng.choice(("medium", "hard", "hard", "hard")), "points")
            if players == 1
            else Rules()
        )
        packed, positions = convert.pack(set_up(rules, players, shuffle_deal(players, seed))), []
        while packed["step"] != OVER and packed["turn"] < 100 * players:
            positions.append(packed.copy())
            search = SearchRun(
                packed, Budget(PLAYING), default_config(players), rng.getrandbits(64)
            )
            convert.play(packed, search.decide())
        winners = int(packed["winners"])
        for position in rng.sample(positions, SAMPLED):
            search, seat = start_search(position, EVALUATING, seed=0), rng.randrange(players)
            search.simulate(EVALUATING)
            points = position["points"].tolist()[:players]
            lead = points.pop(seat) - max(points, default=0)
            won = (winners >> seat & 1) / max(1, winners.bit_count())
            values = search.chances()[:players]
            chance = calibrated(values, position)[seat]
            yield values, seat, won, chance, lead, position["turn"] // players


def baseline(lead: Array, rounds: Array, won: Array) -> Array:
    """A logistic fit on lead and round, to the very positions that it is scored on."""
    inputs = np.stack([np.ones(len(lead)), lead, rounds / 25, lead * rounds / 25], 1)
    weights = np.zeros(4)
    for _ in range(20):
        chance: Array = 1 / (1 + np.exp(-inputs @ weights))
        weights += np.linalg.solve(
            inputs.T * (chance * (1 - chance)) @ inputs, inputs.T @ (won - chance)
        )
    return chance


def fit(games: int) -> None:
    """How often each solo value is a win. At a table the search's values need no fitting."""
    values, _, won, *_ = zip(*samples("solo", range(600_000, 600_000 + games)))
    for part in np.array_split(np.argsort([value[0] for value in values]), 10):
        mean = np.mean([values[n][0] for n in part])
        print(f"value {mean:.3f}: {np.take(won, part).mean():.3f}")


def report(mode: str, games: int, axes: Any) -> None:
    _, _, *columns = zip(*samples(mode, range(700_000, 700_000 + games)))
    won, chances, lead, rounds = map(np.array, columns)
    tenths = [np.minimum(chances * 10, 9).astype(int) == tenth for tenth in range(10)]
    said, came = (np.array([a[t].mean() for t in tenths if t.any()]) for a in (chances, won))
    briers = (np.mean((guess - won) ** 2) for guess in (chances, baseline(lead, rounds, won)))
    print(f"{mode}: {len(won)} positions, worst tenth off by {100 * abs(said - came).max():.1f}")
    print("  Brier {:.3f}; on lead and round alone {:.3f}".format(*briers))
    print(f"  positions in each tenth: {[int(tenth.sum()) for tenth in tenths]}", flush=True)
    axes.fill_between([0, 100], [-5, 95], [5, 105], color="0.9")
    axes.plot(100 * said, 100 * came, "o-")
    axes.set(title=mode, xlabel="Predicted chance, %", xlim=(0, 100), ylim=(0, 100), aspect=1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="print numbers for review/chances.py")
    parser.add_argument("--modes", nargs="+", choices=GAMES, default=[*GAMES])
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of games")
    wanted = parser.parse_args()
    sizes = {mode: ceil(GAMES[mode] * wanted.scale) for mode in wanted.modes}
    if wanted.fit:
        fit(ceil(GAMES["solo"] * wanted.scale))
    else:
        figure = Figure(figsize=(9, 3.3), layout="constrained")
        for (mode, games), axes in zip(sizes.items(), figure.subplots(1, len(GAMES))):
            report(mode, games, axes)
        figure.supylabel("Games won, %", size="medium")
        if sizes.keys() == GAMES.keys():
            figure.savefig(PLOT, metadata={"Date": None, "Creator": None})
