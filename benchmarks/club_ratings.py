"""How near ratings come to the truth in simulated clubs, and how soon they are established."""

import argparse
import sys
from pathlib import Path
from statistics import median

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from simulated_clubs import GAMES, NEAR, play_clubs, share_near

CLUB_SIZES = 4, 6, 16, 50, 200
TABLE_SIZES = {"2": [2], "3": [3], "4": [4], "2 to 4": [2, 3, 4]}


def main(players: int, seed: int) -> None:
    print(
        f"| Club | Players a game | Games until `?` ends, median | Within {GAMES} games"
        f" | Within {NEAR} points when `?` ends | After {GAMES} games |\n{'|---' * 6}|"
    )
    for size in CLUB_SIZES:
        for label, table_sizes in TABLE_SIZES.items():
            tally = play_clubs(size, table_sizes, players, seed := seed + 1)
            print(
                f"| {size} | {label} | {median(tally.games_to_establish):.0f}"
                f" | {tally.share_in_time:.1%} | {share_near(tally.first_errors):.1%}"
                f" | {share_near(tally.last_errors):.1%} |",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2_400, help="in all the clubs of one row")
    parser.add_argument("--seed", type=int, default=1_000)
    main(**vars(parser.parse_args()))
