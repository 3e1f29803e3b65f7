"""Compares the mover's mean chance after the analysis board's first pass and after its last."""

import argparse
from statistics import fmean, stdev

from splendor import Game
from splendor.analysis.best_moves import PASSES, Analyser
from splendor.bots import make_bot

ROUND = 9


def chances(players: int, seed: int) -> list[float]:
    game = Game(players, seed=seed) if players > 1 else Game.solo("hard", seed=seed)
    bot = make_bot("master", seed=seed, simulations=100)
    while game.state.turn < (ROUND - 1) * players:
        game.play(bot.choose(game.view(game.to_move)))
    analyser = Analyser(game.view(0))
    return [analyser.best_lines(depth)[0].chances[0] for depth in (PASSES[0], PASSES[-1])]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--positions", type=int, default=40)
    parser.add_argument("--seed", type=int, default=800_000, help="tune on other deals")
    wanted = parser.parse_args()
    for players in wanted.players:
        pairs = [chances(players, wanted.seed + n) for n in range(wanted.positions)]
        first, last = map(fmean, zip(*pairs))
        margin = 1.96 * stdev(b - a for a, b in pairs) / len(pairs) ** 0.5
        change = f"{100 * (last - first):+.1f} ± {100 * margin:.1f} points"
        print(f"{players} players: {first:.1%} at first, {last:.1%} at last, {change}", flush=True)
