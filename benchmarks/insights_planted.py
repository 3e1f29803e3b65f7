"""Checks that insights find a weakness planted in a bot, and find none in `master`.

Each bot plays `master`, in each seat in turn. The records go to a folder, where a later run finds
them, and `splendor insights` reads them as it would a player's. The exit status is 1 on a miss.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

from splendor import Game, dumps
from splendor.analysis.best_moves import Analyser
from splendor.analysis.insights.summary import PHASE_ROUNDS, PHASES
from splendor.bots import make_bot
from splendor.rules.moves import Move
from splendor.rules.state import View
from splendor.rules.variant import ROUND_CAP

SIMULATIONS = 300
LAST_GOOD_TURN = 20

Planted = Callable[[View, Move, Random], Move]
"""A planted bot is given the move of `master`, and returns the one that it plays."""


def never_reserves(view: View, move: Move, rng: Random) -> Move:
    if move.verb != "reserve":
        return move
    legal = view.legal_moves()
    ranked = [*Analyser(view).candidates(SIMULATIONS, len(legal)), *legal]
    return next((other for other in ranked if other.verb != "reserve"), move)


def random_after_turn_20(view: View, move: Move, rng: Random) -> Move:
    """Counts turns as a record does."""
    return rng.choice(view.legal_moves()) if view.turn >= LAST_GOOD_TURN else move


def random_after_its_turn_20(view: View, move: Move, rng: Random) -> Move:
    """Counts only the bot's own turns."""
    is_late = view.turn // len(view.players) >= LAST_GOOD_TURN
    return rng.choice(view.legal_moves()) if is_late else move


def master(view: View, move: Move, rng: Random) -> Move:
    return move


def expected(players: int) -> dict[Planted, str | None]:
    """Returns the finding that each bot must get."""
    return {
        never_reserves: "less.reserves",
        random_after_turn_20: f"phase.{PHASES[LAST_GOOD_TURN // players // PHASE_ROUNDS]}",
        random_after_its_turn_20: "phase.late",
        master: None,
    }


def played(planted: Planted, players: int, seed: int) -> Game:
    seat, rng = seed % players, Random(seed)
    names = ["Subject" if other == seat else f"Rival {other + 1}" for other in range(players)]
    game = Game(names, seed=seed) if players > 1 else Game.solo("hard", seed=seed, name="Subject")
    bot = make_bot("master", seed=seed, simulations=SIMULATIONS)
    while not game.over and game.state.turn < ROUND_CAP * players:
        view = game.view(game.to_move)
        move = bot.choose(view)
        game.play(planted(view, move, rng) if view.mover == seat else move)
    return game


def insights(planted: Planted, players: int, seeds: range, folder: Path) -> Any:
    folder.mkdir(parents=True, exist_ok=True)
    files = {seed: folder / f"{players}-players-{seed}.splendor" for seed in seeds}
    for seed, file in files.items():
        if not file.exists():
            file.write_text(dumps(played(planted, players, seed)), "utf-8")
    command = [sys.executable, "-m", "splendor", "insights", "--player", "Subject", "--json"]
    return json.loads(subprocess.check_output([*command, *files.values()]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=7000)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--only", nargs="+", help="the names of the bots to try")
    options = parser.parse_args()
    seeds, misses = range(options.seed, options.seed + options.games), 0
    for planted, wanted in expected(options.players).items():
        if (name := planted.__name__) not in (options.only or [name]):
            continue
        report = insights(planted, options.players, seeds, options.folder / name)
        found = [finding["id"] for finding in report["findings"]]
        is_right = wanted in found if wanted else not found
        misses += not is_right
        print(f"{name}: {'right' if is_right else 'WRONG'}, in {report['games']} games")
        for finding in report["findings"]:
            print(f"  {finding['text']}")
        for part, key in (("phases", "phase"), ("kinds", "kind")):
            losses = (f"{r[key]} {100 * r['loss']['value']:.2f}" for r in report[part] if r["loss"])
            print("  Points lost a move:", ", ".join(losses), flush=True)
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
