"""Computes the figures of the page's strategy guide from games of `master` against itself.

It rewrites `web/src/learn/guide.json`; build the page afterwards.
"""

import json
from collections import Counter
from pathlib import Path
from statistics import fmean, quantiles, stdev
from typing import Any

import numpy as np

from splendor import CARDS, Game
from splendor.bots import make_bot
from splendor.engine.search.configs import default_config
from splendor.rules.moves import Buy, Reserve, ReserveBlind
from splendor.rules.variant import ROUND_CAP
from splendor.train.luck import judge_of_luck, luck_of

GAMES = {1: 200, 2: 400, 3: 120, 4: 80}
SIMULATIONS = 150
FIRST_SEED = 900_000
PHASE = 5
"""The guide divides a game into phases of this many rounds."""
FILE = Path(__file__).parents[1] / "web/src/learn/guide.json"


def played(players: int, seed: int) -> tuple[Game, float]:
    """Returns a game and the first seat's luck. Subtracting that makes results less noisy."""
    game = Game(players, seed=seed) if players > 1 else Game.solo("hard", seed=seed)
    bot, luck = make_bot("master", seed=seed, simulations=SIMULATIONS), 0.0
    judge = judge_of_luck(default_config(players).weights)
    while not game.over and game.state.turn < ROUND_CAP * players:
        state = game.state
        move = game.play(bot.choose(state.view(state.mover)))
        luck += luck_of(judge, state, move)[0] if players > 1 else 0
    return game, luck


def figures(players: int, count: int) -> dict[str, Any]:
    games = [played(players, seed) for seed in range(FIRST_SEED, FIRST_SEED + count)]
    firsts = [(0 in game.winners) / max(1, len(game.winners)) - luck for game, luck in games]
    won = [(game, seat) for game, _ in games for seat in game.winners]
    winners = [game.state.players[seat] for game, seat in won]
    actions = [
        (before.turn // players, move)
        for game, seat in won
        for before, move, _ in game.steps()
        if before.mover == seat and before.step == "action"
    ]
    reserves = [(at, move) for at, move in actions if isinstance(move, Reserve | ReserveBlind)]
    blind = sum(isinstance(move, ReserveBlind) for _, move in reserves)
    unbought = sum(len(winner.reserved) for winner in winners)
    phases = Counter(at // PHASE for at, _ in actions)
    reserved = Counter(at // PHASE for at, _ in reserves)
    levels = Counter(CARDS[move.card].level for _, move in actions if isinstance(move, Buy))
    rounds = [game.state.turn / players for game, _ in won]
    return {
        "players": players,
        "games": count,
        "rounds": np.round(quantiles(rounds, n=10)[::4]).tolist(),
        "cards": round(fmean(len(winner.cards) for winner in winners), 1),
        "levels": [round(levels[level] / len(won), 1) for level in (1, 2, 3)],
        "nobles": round(fmean(len(winner.nobles) for winner in winners), 2),
        "no_noble": round(fmean(not winner.nobles for winner in winners), 2),
        "reserves": round(len(reserves) / len(won), 1),
        "blind": round(blind / max(1, len(reserves)), 2),
        "reserves_bought": round(1 - unbought / max(1, len(reserves)), 2),
        "reserving": [round(reserved[n] / max(1, phases[n]), 2) for n in range(25 // PHASE)],
        "first_wins": round(fmean(firsts), 3),
        "first_margin": round(1.96 * stdev(firsts) / count**0.5, 3),
    }


if __name__ == "__main__":
    tables = [figures(players, count) for players, count in GAMES.items()]
    guide = {"simulations": SIMULATIONS, "phase": PHASE, "tables": tables}
    FILE.write_text(json.dumps(guide, indent=2) + "\n")
