"""A sequential test of other search settings, or other weights, against the shipped ones.

The luck of the draws is taken out of each score, so a verdict takes far fewer games.

python benchmarks/search_tuning.py --exploration 0.5
python benchmarks/search_tuning.py --weights runs/more/best.npz --seed 5000
"""

from collections import Counter
from pathlib import Path

import typer

from splendor import Game
from splendor.arena.sprt import Sprt, estimate_after, verdict
from splendor.engine.game import convert
from splendor.engine.network.weights import load_weights
from splendor.engine.search.configs import default_config
from splendor.train.gate import Side, score_on


def main(
    weights: Path | None = None,
    exploration: float | None = None,
    early_exploration: float | None = None,
    fpu_reduction: float | None = None,
    recency: float | None = None,
    guesses: int | None = None,
    guess_simulations: int | None = None,
    solo: bool = False,
    players: int = 2,
    simulations: int = 500,
    sprt: str = "0,30",
    most_deals: int = 400,
    seed: int = 2_000_000,
) -> None:
    old = default_config(1 if solo else players)
    new = old._replace(
        weights=old.weights if weights is None else load_weights(weights),
        exploration=old.exploration if exploration is None else exploration,
        early_exploration=old.early_exploration if early_exploration is None else early_exploration,
        fpu_reduction=old.fpu_reduction if fpu_reduction is None else fpu_reduction,
        recency=old.recency if recency is None else recency,
        guesses=guesses or old.guesses,
        guess_simulations=guess_simulations or old.guess_simulations,
    )
    test, scores, ratio = Sprt.parse(sprt), list[float](), 0.0
    while len(scores) < most_deals and not verdict(ratio):
        deal = seed + len(scores)
        game = Game.solo("hard", seed=deal) if solo else Game(players, seed=deal)
        start = convert.pack(game.state)
        scores.append(score_on(start, Side(new, simulations), Side(old, simulations), deal << 10))
        ratio = test.log_likelihood_ratio(Counter(scores), 2)
    score, low, high = estimate_after(test, scores, 2)
    result = verdict(ratio) or "undecided"
    print(f"{result} after {len(scores)} deals: {score:.1%} ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    typer.run(main)
