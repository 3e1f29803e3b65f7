"""Measures fair play: whether an engine's user stands out, and what the guard on analysis costs.

python benchmarks/fair_play.py evidence    # a simulated club with one player who uses the engine
python benchmarks/fair_play.py guard       # innocent positions against thousands of running games
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Sequence
from random import Random

from splendor import Game
from splendor.analysis.reviews.steps import review_steps
from splendor.bots.specs import parse_spec
from splendor.server.fairplay.evidence import Measure, Played, compare, played_by
from splendor.server.fairplay.trails import Sight, Trail, games_with

CLUB = "novice", "casual", "casual", "casual", "skilled", "skilled", "skilled"
ENGINE = "master@2000"


def play(bots: Sequence[str], seed: int, steps: int = 400) -> Game:
    game = Game(len(bots), seed=seed)
    players = [parse_spec(bot).make(seed=4 * seed + seat) for seat, bot in enumerate(bots)]
    while game.to_move is not None and game.step_count < steps:
        game.play(players[game.to_move].choose(game.view(game.to_move)))
    return game


def worded(measure: Measure) -> str:
    own, usual = (
        f"{span['low']:.0f} to {span['high']:.0f}" if span else "none"
        for span in (measure["interval"], measure["usual"])
    )
    return f"{measure['value']:.0f} ({own}); {usual}"


def evidence(rounds: int) -> None:
    bots, games = [*CLUB, ENGINE], defaultdict[int, list[Played]](list)
    rng = Random(0)
    for _ in range(rounds):
        order = rng.sample(range(len(bots)), len(bots))
        for pair in zip(order[::2], order[1::2]):
            game = play([bots[player] for player in pair], rng.getrandbits(32))
            review = list(review_steps(game))
            for seat, player in enumerate(pair):
                games[player] += filter(None, [played_by(seat, game, review)])
    print("| Player | Moves | Accuracy; usual | Agreement; usual |\n|---|---|---|---|")
    for player, bot in enumerate(bots):
        found = compare(games[player], [games[other] for other in games if other != player])
        measures = found["measures"]
        cells = [worded(measures[name]) for name in ("accuracy", "agreement")] if measures else []
        print(f"| {bot} | {found['moves']} | {' | '.join(cells) or 'too few | too few'} |")


def guard(running: int, innocent: int) -> None:
    packed = [Trail.of(play(["novice"] * 2, n, n % 60)).packed for n in range(running)]
    start = time.process_time()
    trails = {str(number): Trail(each) for number, each in enumerate(packed)}
    loading = time.process_time() - start
    games = (play(["novice"] * 2, running + number) for number in range(innocent))
    sights = {Sight.of(before) for game in games for before, _, _ in game.steps()}
    start = time.process_time()
    refused = sum(bool(games_with(trails, [sight])) for sight in sights)
    each = (time.process_time() - start) / len(sights)
    print(f"{running} games: {sum(map(len, packed)) / 1e6:.1f} MB, loaded in {loading:.2f} s")
    print(f"{refused} of {len(sights)} innocent positions refused, at {each * 1000:.2f} ms each")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("part", choices=["evidence", "guard"])
    parser.add_argument("--rounds", type=int, default=10, help="the games of each player")
    parser.add_argument("--running", type=int, default=2_000, help="the running rated games")
    parser.add_argument("--innocent", type=int, default=300, help="the games to be analysed")
    options = parser.parse_args()
    if options.part == "evidence":
        evidence(options.rounds)
    else:
        guard(options.running, options.innocent)
