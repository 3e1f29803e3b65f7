"""Measures whether the chances that the product shows come true.

Fast bots play fresh games, and a few positions of each get the analysis board's first pass. The
luck of the later draws is taken out of each result, which keeps its mean and cuts its noise.
A run of all the sizes of table redraws the plot in the docs.
"""

import argparse
from collections.abc import Iterator
from math import ceil
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

from splendor import Game
from splendor.analysis.best_moves import PASSES, Analyser
from splendor.bots import make_bot
from splendor.engine.compile.jit import Array
from splendor.engine.game import convert
from splendor.engine.search.configs import default_config
from splendor.train.luck import judge_of_luck, play_with_luck

GAMES = {1: 800, 2: 400, 3: 200, 4: 150}
PLAYING, SAMPLED = 100, 4
SOLO_LUCK = 1.6
"""One unit of the solo search's value is worth this many wins."""
PLOT = Path(__file__).parents[1] / "docs/images/calibration.svg"


class Sample(NamedTuple):
    """Holds the prediction and the result for one seat in one position."""

    value: float
    chance: float
    won: float
    luck: float
    lead: int
    round: int


def samples(players: int, seeds: range, simulations: int) -> Iterator[Sample]:
    judge = judge_of_luck(default_config(players).weights)
    for seed in seeds:
        rng, bot = Random(seed), make_bot("master", seed=seed, simulations=PLAYING)
        level = rng.choice(("medium", "hard", "hard", "hard"))
        game = Game(players, seed=seed) if players > 1 else Game.solo(level, seed=seed)
        views, lucks = [], []
        while not game.over and game.state.turn < 100 * players:
            state, packed = game.state, convert.pack(game.state)
            views.append(state.view(state.mover))
            actions = convert.actions_of(game.play(bot.choose(views[-1])), state, packed)
            lucks.append(np.sum([play_with_luck(judge, packed, action) for action in actions], 0))
        for step in rng.sample(range(len(views)), SAMPLED):
            view, luck = views[step], np.sum(lucks[step:], 0) * (1 if players > 1 else SOLO_LUCK)
            best = Analyser(view).best_lines(simulations)[0]
            for seat, chance in enumerate(best.chances):
                points = [player.points for player in view.players]
                lead = points.pop(seat) - max(points, default=0)
                won = (seat in game.winners) / max(1, len(game.winners))
                yield Sample(best.value, chance, won, luck[seat], lead, view.turn // players)


def baseline(lead: Array, rounds: Array, won: Array) -> Array:
    """Predicts from lead and round alone, by a logistic fit to the positions being scored."""
    inputs = np.stack([np.ones(len(lead)), lead, rounds / 25, lead * rounds / 25], 1)
    weights = np.zeros(4)
    for _ in range(20):
        chance: Array = 1 / (1 + np.exp(-inputs @ weights))
        weights += np.linalg.solve(
            inputs.T * (chance * (1 - chance)) @ inputs, inputs.T @ (won - chance)
        )
    return chance


def fit_solo(found: Array) -> None:
    """Prints how often each value of the solo search ends in a win."""
    for part in np.array_split(found[found[:, 0].argsort()], 14):
        value, _, won, luck, *_ = part.mean(0)
        print(f"value {value:.3f}: {won - luck:.3f}")


def fit_table(found: Array) -> None:
    """Prints the power of two players' chances that has the best Brier score."""
    _, chances, won, luck, *_ = found.T
    powers = np.arange(0.7, 1.5, 0.01)[:, None]
    raised = chances**powers / (chances**powers + (1 - chances) ** powers)
    best = ((raised - (won - luck)) ** 2).mean(1).argmin()
    print(f"multiply TABLE_POWER by {powers[best, 0]:.2f}")


def report(players: int, games: int, simulations: int, axes: Any) -> None:
    found = samples(players, range(700_000, 700_000 + games), simulations)
    _, chances, won, luck, lead, rounds = np.array([*found]).T
    tenths = [np.minimum(chances * 10, 9).astype(int) == tenth for tenth in range(10)]
    said, came = (np.array([a[t].mean() for t in tenths if t.any()]) for a in (chances, won - luck))
    briers = (np.mean((guess - won) ** 2) for guess in (chances, baseline(lead, rounds, won)))
    title = f"{players} players" if players > 1 else "solo"
    print(f"{title}: {games} games, worst tenth off by {100 * abs(said - came).max():.1f}")
    print("  Brier {:.3f}; on lead and round alone {:.3f}".format(*briers))
    print(f"  won less said: {np.round(100 * (came - said), 1).tolist()}")
    print(f"  chances in each tenth: {[int(tenth.sum()) for tenth in tenths]}", flush=True)
    axes.fill_between([0, 100], [-5, 95], [5, 105], color="0.9")
    axes.plot(100 * said, 100 * came, "o-")
    axes.set(title=title, xlabel="Predicted chance, %", xlim=(0, 100), ylim=(0, 100), aspect=1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="print numbers for analysis/chances.py")
    parser.add_argument("--players", nargs="+", type=int, choices=GAMES, default=[*GAMES])
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of games")
    parser.add_argument("--simulations", type=int, default=PASSES[0], help="of each search")
    wanted = parser.parse_args()
    sizes = {players: ceil(GAMES[players] * wanted.scale) for players in wanted.players}
    if wanted.fit:
        for players, fit in ((1, fit_solo), (2, fit_table)):
            if players in sizes:
                seeds = range(600_000, 600_000 + sizes[players])
                fit(np.array([*samples(players, seeds, wanted.simulations)]))
    else:
        figure = Figure(figsize=(11, 3.2), layout="constrained")
        for (players, games), axes in zip(sizes.items(), figure.subplots(1, len(GAMES))):
            report(players, games, wanted.simulations, axes)
        figure.supylabel("Games won, %", size="medium")
        if sizes == GAMES:
            figure.savefig(PLOT, metadata={"Date": None, "Creator": None})
