"""Plays each level against the one below, and counts its moves that look absurd."""

import argparse
from random import Random

from splendor import Game, State
from splendor.arena.estimates import elo_of, estimate
from splendor.bots import NAMES, Bot, make_bot
from splendor.bots.simple import Novice
from splendor.rules.moves import Buy, Move, Take
from splendor.rules.variant import TOKEN_LIMIT

DEALS, MASTER_DEALS, SECONDS = 500, 60, 0.25
PLAIN = "plain"
"""This bot stands in for a beginner: it buys when it can, else saves up, and ignores its rival."""


def bot(name: str, seed: int) -> Bot:
    if name == PLAIN:
        return Novice(Random(seed), mistake_rate=0)
    return make_bot(name, seed=seed, seconds=SECONDS)


def is_absurd(before: State, move: Move) -> bool:
    """Says whether a move misses a win in one, or takes too many gems when it could buy."""
    seat = before.mover
    buys = [other for other in before.legal_moves() if isinstance(other, Buy)]
    if isinstance(move, Buy) or not buys:
        return False
    full = sum(before.players[seat].tokens) == TOKEN_LIMIT
    wins = any(before.play(buy).winners == (seat,) for buy in buys)
    return wins or (full and isinstance(move, Take))


def match(upper: str, lower: str, seed: int) -> str:
    scores, turns, absurd = [], 0, 0
    for deal in range(seed, seed + (MASTER_DEALS if upper == "master" else DEALS)):
        won = 0.0
        for seat in (0, 1):
            game, bots = Game(seed=deal), {seat: bot(upper, deal), 1 - seat: bot(lower, deal)}
            while not game.over:
                state = game.state
                move = bots[state.mover].choose(game.view(state.mover))
                if state.mover == seat and state.step == "action":
                    turns, absurd = turns + 1, absurd + is_absurd(state, move)
                game.play(move)
            won += (seat in game.winners) / len(game.winners)
        scores.append(won / 2)
    score, low, high = estimate(scores)
    return (
        f"{upper} against {lower}, {2 * len(scores)} games: {score:.1%} ({low:.1%} to {high:.1%}), "
        f"Elo {elo_of(score, 2):+.0f}; {absurd} of its {turns} turns absurd"
    )


if __name__ == "__main__":
    below = {PLAIN: "novice"} | dict(zip(NAMES[1:], NAMES))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", nargs="+", choices=below, default=below)
    parser.add_argument("--seed", type=int, default=1_200_000, help="tune on other deals")
    wanted = parser.parse_args()
    for name in wanted.levels:
        print(match(name, below[name], wanted.seed), flush=True)
