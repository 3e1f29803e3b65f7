"""Measures how `master` gains with thinking time, and redraws the plot in the docs.

At each length of time it plays two-player games against `master` with the shortest. Every deal is
played from both seats, and the luck of the draws is taken out of each result. The longer times get
fewer deals, because their games cost more.
"""

from functools import partial
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean

import typer
from matplotlib.figure import Figure

from splendor import Game
from splendor.bots import make_bot
from splendor.bots.ladder import warm_up
from splendor.engine.search.configs import default_network
from splendor.rules.turn import after
from splendor.train.gate import Score
from splendor.train.luck import judge_of_luck, luck_of

SHORTEST = 0.01
DEALS = {0.03: 150, 0.1: 80, 0.3: 40, 1.0: 24, 3.0: 16}
LONGEST_GAME = 200
PLOT = Path(__file__).parents[1] / "docs/images/thinking-time.svg"


def result(seconds: float, deal: int, seat: int) -> float:
    """Plays one game, and returns the share of the win, less the luck, of the slower bot's seat."""
    state, luck, judge = Game(seed=deal).state, 0.0, judge_of_luck(default_network(2))
    times = [seconds if place == seat else SHORTEST for place in range(2)]
    bots = [make_bot("master", seed=deal, seconds=time) for time in times]
    while not state.over and state.turn < LONGEST_GAME:
        move = bots[state.mover].choose(state.view(state.mover))
        luck += luck_of(judge, state, move)[seat]
        state = after(state, move)
    return ((seat in state.winners) / len(state.winners) if state.over else 0.5) - luck


def score_on(seconds: float, deal: int) -> float:
    return fmean(result(seconds, deal, seat) for seat in range(2))


def plot(scores: dict[float, Score]) -> None:
    figure = Figure(figsize=(6, 3.2), layout="constrained")
    axes, times = figure.subplots(), [SHORTEST, *scores]
    means, margins = zip((0.5, 0.0), *scores.values())
    axes.errorbar(times, [100 * m for m in means], [100 * m for m in margins], fmt="o-", capsize=3)
    axes.set(xscale="log", xlabel="Seconds a move", ylabel=f"Score against {SHORTEST} s, %")
    axes.set_xticks(times, [f"{time:g}" for time in times])
    figure.savefig(PLOT, metadata={"Date": None, "Creator": None})


def main(scale: float = 1, jobs: int = 1, seed: int = 8_100_000) -> None:
    """`scale` multiplies the deals. The plot is redrawn only if it is at least 1."""
    scores = {}
    with Pool(jobs, warm_up, ["master"]) as pool:
        for seconds, wanted in DEALS.items():
            deals = range(seed, seed := seed + max(2, round(wanted * scale)))
            score = scores[seconds] = Score.of(pool.map(partial(score_on, seconds), deals, 1))
            shown = f"{score.mean:.1%} ± {100 * score.margin:.1f}, {score.elo:+.0f} Elo"
            print(f"{seconds:4g} s, {2 * len(deals):4} games: {shown}", flush=True)
    if scale >= 1:
        plot(scores)


if __name__ == "__main__":
    typer.run(main)
