"""Measures how often each solo level and goal is won, by the solver and by the bot `master`.

Each line that it measures replaces its own in `solo/odds.csv`, which the level picker shows.
"""

import argparse
import csv
import time
from itertools import product
from pathlib import Path

import splendor.solo
from splendor import CARDS, Game, Move
from splendor.bots import make_bot
from splendor.bots.ladder import warm_up
from splendor.rules.deal import shuffle_deal
from splendor.rules.moves import Buy
from splendor.rules.variant import GOALS, SOLO_LEVELS, Rules
from splendor.solo.deals import winnable_deal
from splendor.solo.odds import ODDS as ODDS_SO_FAR
from splendor.solo.solver import solve

FIRST_SEED = 500_000
"""Nothing is tuned on these deals."""
SIMULATIONS = 250
ODDS = Path(splendor.solo.__file__).with_name("odds.csv")


def bot_wins(game: Game, seed: int) -> bool:
    bot = make_bot("master", seed=seed, simulations=SIMULATIONS)
    while not game.over:
        game.play(bot.choose(game.view(0)))
    return bool(game.winners)


def scoring_cards(line: tuple[Move, ...]) -> frozenset[int]:
    return frozenset(m.card for m in line if isinstance(m, Buy) and CARDS[m.card].points)


def on_shuffles(rules: Rules, known: int | None) -> tuple[int, int, int]:
    hopeless = rules.solo == "insane" and rules.needs_points  # Each failure takes the whole limit.
    deals = 200 if rules.goal == "points" else 50 if hopeless else 100
    solved = won = 0
    for seed in range(FIRST_SEED, FIRST_SEED + deals):
        game = Game.from_deal(rules, ["Solo"], shuffle_deal(1, seed))
        solved += known is None and solve(game.state, 2 if hopeless else 5).line is not None
        won += bot_wins(game, seed)
    return deals, known or solved, won


def on_winnable_deals(rules: Rules, _: int | None) -> tuple[int, int, int]:
    deals = 100 if rules.goal == "points" else 50
    solved = won = 0
    slowest, pars, routes = 0.0, 0, set()
    for seed in range(FIRST_SEED, FIRST_SEED + deals):
        started = time.process_time()
        found = winnable_deal(rules, seed)
        slowest = max(slowest, time.process_time() - started)
        game = Game.from_deal(rules, ["Solo"], found.deal)
        won += bot_wins(game.copy(), seed)
        for move in found.line:
            game.play(move)
        solved, pars = solved + len(game.winners), pars + found.par
        routes.add(scoring_cards(found.line))
    print(f"  slowest {slowest:.2f} s, mean par {pars / deals:.1f}, {len(routes)} scoring sets")
    return deals, solved, won


def keep(key: list[str], counts: tuple[int, int, int]) -> None:
    rows = list(csv.reader(ODDS.read_text().splitlines()))
    with ODDS.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerows([*key, *counts] if row[: len(key)] == key else row for row in rows)


KINDS = {"shuffle": on_shuffles, "winnable": on_winnable_deals}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option, choices in (("--goals", GOALS), ("--levels", SOLO_LEVELS), ("--kinds", [*KINDS])):
        parser.add_argument(option, nargs="+", choices=choices, default=choices)
    parser.add_argument("--bot-only", action="store_true", help="keep the solver's figures")
    wanted = parser.parse_args()
    warm_up()
    for goal, level, kind in product(wanted.goals, wanted.levels, wanted.kinds):
        old = ODDS_SO_FAR[level, goal][kind]
        known = round(old.solver * old.deals) if wanted.bot_only else None
        counts = KINDS[kind](Rules(level, goal), known)
        keep([level, goal, kind], counts)
        print(level, goal, kind, *counts, flush=True)
