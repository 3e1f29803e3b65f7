"""Plays each level against the one below, and counts its moves that look absurd.

python benchmarks/ladder.py
python benchmarks/ladder.py --expansions cities --levels master --against heuristic --seconds 0.02
"""

import argparse
from random import Random

from splendor import Game, State
from splendor.arena.estimates import elo_of, estimate
from splendor.bots import NAMES, Bot, make_bot
from splendor.bots.search_bot import SearchBot
from splendor.bots.simple import Novice
from splendor.engine.search.search_run import Budget
from splendor.engine.search.tree import SearchConfig
from splendor.rules.moves import Buy, Move, Take
from splendor.rules.variant import ROUND_CAP, TOKEN_LIMIT

DEALS, MASTER_DEALS = 500, 60
PLAIN = "plain"
"""This bot stands in for a beginner: it buys when it can, else saves up, and ignores its rival."""
HEURISTIC = "heuristic"
"""This bot is the search without a network, and has as much time as `master`."""


def bot(name: str, seed: int, seconds: float) -> Bot:
    if name == HEURISTIC:
        return SearchBot(Random(seed), Budget(seconds=seconds), lambda *_: SearchConfig())
    if name == PLAIN:
        return Novice(Random(seed), mistake_rate=0)
    return make_bot(name, seed=seed, seconds=seconds)


def is_absurd(before: State, move: Move) -> bool:
    """Says whether a move misses a win in one, or takes too many gems when it could buy."""
    seat = before.mover
    buys = [other for other in before.legal_moves() if isinstance(other, Buy)]
    if isinstance(move, Buy) or not buys:
        return False
    full = sum(before.players[seat].tokens) == TOKEN_LIMIT
    wins = any(before.play(buy).winners == (seat,) for buy in buys)
    return wins or (full and isinstance(move, Take))


def match(upper: str, lower: str, wanted: argparse.Namespace) -> str:
    scores, turns, absurd, unfinished = [], 0, 0, 0
    deals = wanted.deals or (MASTER_DEALS if upper == "master" else DEALS)
    for deal in range(wanted.seed, wanted.seed + deals):
        won = 0.0
        for seat in (0, 1):
            game, names = (
                Game(seed=deal, expansions=wanted.expansions),
                {seat: upper, 1 - seat: lower},
            )
            bots = {place: bot(name, deal, wanted.seconds) for place, name in names.items()}
            while not game.over and game.state.turn < 2 * ROUND_CAP:
                state = game.state
                move = bots[state.mover].choose(game.view(state.mover))
                if state.mover == seat and state.step == "action":
                    turns, absurd = turns + 1, absurd + is_absurd(state, move)
                game.play(move)
            won += (seat in game.winners) / len(game.winners) if game.over else 0.5
            unfinished += not game.over
        scores.append(won / 2)
    score, low, high = estimate(scores)
    return (
        f"{upper} against {lower}, {2 * len(scores)} games: {score:.1%} ({low:.1%} to {high:.1%}), "
        f"Elo {elo_of(score, 2):+.0f}; {absurd} of its {turns} turns absurd; "
        f"{unfinished} unfinished"
    )


if __name__ == "__main__":
    below = {PLAIN: "novice"} | dict(zip(NAMES[1:], NAMES))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", nargs="+", choices=below, default=below)
    parser.add_argument("--seed", type=int, default=1_200_000, help="tune on other deals")
    parser.add_argument(
        "--against", choices=[*NAMES, HEURISTIC], help="in place of the level below"
    )
    parser.add_argument("--expansions", default="", metavar="NAME,...")
    parser.add_argument("--deals", type=int, help="each is played from both seats")
    parser.add_argument("--seconds", type=float, default=0.25, help="for each move of master")
    wanted = parser.parse_args()
    for name in wanted.levels:
        print(match(name, wanted.against or below[name], wanted), flush=True)
