"""How many simulated Swiss leagues have an avoidable fault, and how long pairing takes."""

import argparse
import sys
import time
from itertools import product
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from simulated_leagues import has_avoidable_fault, new_league, play_round


def main(leagues: int, seed: int) -> None:
    rng = Random(seed)
    for withdrawals in (0, 1, 2):
        faulty = [
            has_avoidable_fault(new_league("swiss", players, extra_rounds), withdrawals, rng)
            for players, extra_rounds in product(range(4, 33), (0, 1))
            # The small leagues are the hard ones, and the quickest to play.
            for _ in range(leagues * (10 if players <= 8 else 1))
        ]
        print(f"{withdrawals} withdrawals: {sum(faulty)} of {len(faulty):,} leagues", flush=True)
    league, times = new_league("swiss", 64, extra_rounds=14), []
    while league.status != "over":
        started = time.process_time()
        play_round(league, rng)
        times.append(time.process_time() - started)
    print(f"the slowest of {len(times)} rounds of 64 players: {max(times):.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--leagues", type=int, default=4, help="of each size and length")
    parser.add_argument("--seed", type=int, default=1_000)
    main(**vars(parser.parse_args()))
