"""How many simulated Swiss leagues have an avoidable fault, and how long pairing takes."""

import argparse
import sys
import time
from itertools import product
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from simulated_leagues import (
    has_avoidable_fault,
    has_avoidable_repeat,
    new_league,
    play_round,
    seat_runs,
)


def tables_of_two(leagues: int, rng: Random) -> None:
    for withdrawals, late in (0, 0), (1, 0), (2, 0), (0, 1), (1, 2):
        faulty = [
            has_avoidable_fault(new_league("swiss", players, extra_rounds), withdrawals, rng, late)
            for players, extra_rounds in product(range(4, 33), (0, 1))
            # The small leagues are the hard ones, and the quickest to play.
            for _ in range(leagues * (10 if players <= 8 else 1))
        ]
        changes = f"{withdrawals} withdrawals, {late} late entries"
        print(f"{changes}: {sum(faulty)} of {len(faulty):,} leagues", flush=True)


def larger_tables(leagues: int, table_size: int, rng: Random) -> None:
    repeats, runs = [], []
    for players, extra_rounds, _ in product(range(4, 17), (0, 1), range(leagues)):
        league = new_league("swiss", players, extra_rounds, table_size)
        while league.status != "over":
            play_round(league, rng)
            repeats.append(has_avoidable_repeat(league))
        runs.append(seat_runs(league) > 0)
    print(
        f"tables of {table_size}: an avoidable repeat in {sum(repeats)} of {len(repeats):,} rounds,"
        f" one seat three times running in {sum(runs)} of {len(runs):,} leagues",
        flush=True,
    )


def main(leagues: int, seed: int) -> None:
    rng = Random(seed)
    tables_of_two(leagues, rng)
    for table_size in 3, 4:
        larger_tables(leagues, table_size, rng)
    for table_size in 2, 3, 4:
        league, times = new_league("swiss", 64, 14, table_size), []
        while league.status != "over":
            started = time.process_time()
            play_round(league, rng)
            times.append(time.process_time() - started)
        slowest = f"the slowest of {len(times)} rounds of 64 players"
        print(f"tables of {table_size}, {slowest}: {max(times):.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--leagues", type=int, default=4, help="of each size and length")
    parser.add_argument("--seed", type=int, default=1_000)
    main(**vars(parser.parse_args()))
