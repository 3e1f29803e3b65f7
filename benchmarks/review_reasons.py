"""Collects faulted moves with their lines, for the test that checks each reason's claims.

It rewrites `tests/samples/faults.jsonl`, one game a line.
"""

import json
from itertools import count, cycle
from pathlib import Path
from random import Random
from typing import Any

from splendor import Game, Move, View
from splendor.analysis.best_moves import Analyser
from splendor.analysis.lines import steps_of
from splendor.analysis.reviews.decision import FAULTS
from splendor.analysis.reviews.grading import grade
from splendor.bots import make_bot
from splendor.rules.variant import ROUND_CAP

WANTED = 2_000
FIRST_SEED = 850_000
PLAYERS = (2, 1, 2, 1, 2, 3, 2, 1, 2, 1, 2, 4)
FILE = Path(__file__).parents[1] / "tests/samples/faults.jsonl"


def is_suspect(view: View, move: Move) -> bool:
    """Runs a short search first, so that most sound moves need no full grading."""
    analyser = Analyser(view)
    best, played = analyser.favourite(150), analyser.evaluate_move(move, 80)
    return best.chances[view.mover] - played.chances[view.mover] > 0.03


def faults_of(players: int, seed: int) -> dict[str, Any]:
    game = Game(players, seed=seed) if players > 1 else Game.solo("hard", seed=seed)
    name = Random(seed).choice(("novice", "casual", "skilled")[players == 1 :])
    bot, faults = make_bot(name, seed=seed), []
    while not game.over and game.state.turn < ROUND_CAP:
        view, at = game.view(game.to_move), game.step_count
        move = game.play(bot.choose(view))
        if is_suspect(view, move) and (graded := grade(view, move)).mark in FAULTS:
            lines = (steps_of(view, line.moves) for line in (graded.best, graded.played))
            spelled = (",".join(str(step.move) for step in steps) for steps in lines)
            faults.append([at, round(graded.loss, 2), *spelled])
    moves = ",".join(map(str, game.history))
    return {"players": players, "seed": seed, "moves": moves, "faults": faults}


if __name__ == "__main__":
    found, deals = 0, zip(cycle(PLAYERS), count(FIRST_SEED))
    with FILE.open("w", newline="\n") as file:
        while found < WANTED:
            game = faults_of(*next(deals))
            found += len(game["faults"])
            print(json.dumps(game, separators=(",", ":")), file=file, flush=True)
