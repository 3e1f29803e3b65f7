"""Counts the forced wins that `master` finds, and checks that it then wins in time.

The positions are the winners' last actions in games between experts. For each length of win, the
script counts those that `master` proves, out of those proven with ten times its nodes. From the
first such position of a game, `master` plays on against `expert`. It is a new bot at each step, as
on a server.
"""

import argparse
import time
from collections import Counter

from splendor import Game, State
from splendor.bots import make_bot
from splendor.bots.ladder import MASTER_SECONDS, warm_up
from splendor.bots.search_bot import proof_nodes
from splendor.engine.proof.prover import Prover
from splendor.engine.search.search_run import Budget
from splendor.rules.variant import ROUND_CAP

LAST_TURNS, MORE_NODES = 7, 10


def last_actions(players: int, seed: int) -> list[State]:
    game = Game.solo("hard", seed=seed) if players == 1 else Game(players, seed=seed)
    bot = make_bot("expert", seed=seed)
    while not game.over and game.state.turn < ROUND_CAP * players:
        game.play(bot.choose(game.view(game.to_move)))
    actions = [state for state, _, _ in game.steps() if state.step == "action"]
    return [state for state in actions if game.winners == (state.mover,)][-LAST_TURNS:]


def proven_turns(state: State, seconds: float) -> int | None:
    view = state.view(state.mover)
    prover = Prover(view, proof_nodes(view, Budget(seconds=seconds)))
    return next((turns for turns, _ in prover.shortest_wins(view.legal_moves())), None)


def play_out(state: State, turns: int, seconds: float, seed: int) -> Counter[str]:
    """Counts the winner's steps, those at which its proof was lost or longer, and a late win."""
    seat, counts = state.mover, Counter[str]()
    rival = make_bot("expert", seed=seed)
    while not state.over and state.turn < ROUND_CAP * len(state.players):
        view = state.view(state.mover)
        if state.mover != seat:
            state = state.play(rival.choose(view))
            continue
        counts["steps"] += 1
        if len(view.legal_moves()) > 1:
            counts["lost proofs"] += (proven_turns(state, seconds) or turns + 1) > turns
        state = state.play(make_bot("master", seed=seed, seconds=seconds).choose(view))
        turns -= state.turn > view.turn
    counts["late or no wins"] += state.winners != (seat,) or turns < 0
    return counts


def measure(players: int, seeds: range, seconds: float) -> str:
    there, found, counts, slowest = Counter[int](), Counter[int](), Counter[str](), 0.0
    for seed in seeds:
        is_played = False
        for state in last_actions(players, seed):
            if not (turns := proven_turns(state, MORE_NODES * seconds)):
                continue
            there[turns] += 1
            started = time.process_time()
            found[turns] += (is_found := proven_turns(state, seconds) == turns)
            slowest = max(slowest, time.process_time() - started)
            if is_found and not is_played:
                counts.update(play_out(state, turns, seconds, seed))
                is_played = True
    lengths = ", ".join(f"in {turns}: {found[turns]} of {there[turns]}" for turns in sorted(there))
    checks = ", ".join(f"{count} {name}" for name, count in counts.items())
    return f"{players} players: wins {lengths}; {checks}; slowest proof {slowest:.3f} s"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=MASTER_SECONDS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--players", type=int, nargs="+", default=[1, 2, 3, 4])
    arguments = parser.parse_args()
    warm_up("master")
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    for players in arguments.players:
        print(measure(players, seeds, arguments.seconds), flush=True)
