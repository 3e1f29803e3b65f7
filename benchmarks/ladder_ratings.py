"""Measures how often the ladder's 95% intervals hold the true strength, on simulated ladders."""

import argparse
import statistics
import sys
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from simulated_ladders import SimulatedLadder

BOTS = 20
FIELDS = {"Among the anchors": (-200, 1400), "Below `novice`": (-900, 0)}


def main(ladders: int, seed: int) -> None:
    print("| True strengths | Games for each bot | Inside the interval | Median margin |")
    for field, (lowest, highest) in FIELDS.items():
        for rounds in 6, 30, 170:
            games, inside, margins = [], [], []
            for each in range(seed, seed + ladders):
                rng = Random(f"strengths {each}")
                strengths = {f"bot{n}": rng.uniform(lowest, highest) for n in range(BOTS)}
                ladder = SimulatedLadder({bot: bot for bot in strengths}, each)
                ladder.play(strengths, rounds)
                for bot, (rating, low, high) in ladder.ratings.items():
                    games.append(len(ladder.history.latest[bot]))
                    inside.append(low <= strengths[bot] <= high)
                    margins.append(high - rating)
            figures = statistics.median(games), statistics.fmean(inside), statistics.median(margins)
            print("| {} | {:.0f} | {:.1%} | ±{:.0f} |".format(field, *figures))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ladders", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1000)
    main(**vars(parser.parse_args()))
