"""Work for the engine whose results tests and benchmarks compare, natively and in Pyodide."""

import datetime
import time
import zlib
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from splendor import Game
from splendor.analysis import analyse
from splendor.bots.ladder import make_bot
from splendor.engine.game import convert
from splendor.engine.game.layouts import layout_for
from splendor.engine.network.weights import shipped
from splendor.engine.proof.prover import Prover
from splendor.engine.search.beam_kernels import evaluate_all, new_workspace
from splendor.engine.search.cards_heuristic import evaluate_with_card_costs
from splendor.engine.search.configs import default_config
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.engine.search.tree import SearchConfig
from splendor.rules.state import State
from splendor.rules.variant import EXPANSIONS, Rules
from splendor.solo.beam import beam
from splendor.solo.challenge import Challenge
from splendor.solo.codes import encode
from splendor.solo.deals import daily_deal, winnable_deal

QUICK, QUICK_SEED = Rules("insane", "points", target=11), 6
"""This deal is arranged, and yet quick to make."""


def _games() -> list[Game]:
    base = [Game(players, seed=players) for players in (2, 3, 4)]
    expanded = [Game(players, seed=players, expansions=EXPANSIONS) for players in (2, 4)]
    return [Game.solo("easy", seed=1), *base, *expanded]


def _search(
    state: State, simulations: int, use_network: bool, in_floats: bool = False
) -> SearchRun:
    config = default_config(len(state.players), layout_for(state.rules))
    if in_floats and config.weights:  # Without FMA, the engine never multiplies bytes.
        config = config._replace(weights=replace(config.weights, ceilings={}))
    packed, budget = convert.pack(state), Budget(simulations)
    search = SearchRun(packed, budget, config if use_network else SearchConfig(), seed=1)
    for done in range(0, simulations, 256):
        search.simulate(min(256, simulations - done))
    return search


def _states(game: Game, bot: str = "casual") -> list[State]:
    """Has a bot play the game, and returns the position before each move."""
    player, states = make_bot(bot, seed=1), list[State]()
    while not game.over and game.state.turn < 200:
        states.append(game.state)
        game.play(player.choose(game.view(game.state.mover)))
    return states


def _proofs(states: list[State], nodes: int) -> list[Any]:
    provers = [(Prover(state.view(state.mover), nodes), state.legal_moves()) for state in states]
    return [
        [[f"{turns} {move}" for turns, move in prover.shortest_wins(moves)], prover.nodes_left]
        for prover, moves in provers
    ]


def sample() -> dict[str, Any]:
    """Calls every entry. Only `network` depends on whether the processor has FMA."""
    states = [game.state for game in _games()]
    searches = [_search(state, 500, use_network=False) for state in states]
    solo = [convert.pack(Game.solo("hard", "cards", seed=seed).state) for seed in range(100)]
    values, workspace = np.zeros(len(solo)), new_workspace(shipped("dealer"))
    evaluate_with_card_costs(workspace, np.array(solo, solo[0].dtype), values)
    return {
        "visits": [search.ranked_actions() for search in searches],
        "lines": [search.variation(search.best().action) for search in searches],
        "actions": [convert.legal_actions(convert.pack(state)) for state in states],
        "proofs": _proofs(_states(Game(seed=2))[-6:], 2000),
        "values": values.tolist(),
        "deal": encode(Challenge(QUICK, *winnable_deal(QUICK, QUICK_SEED))),
        "network": [_search(state, 1, True, in_floats=True).best().value for state in states],
    }


def decisions(simulations: int) -> dict[str, list[int]]:
    """Returns a checksum for each decision of the search, the analysis, the prover and the beam."""
    games = [_states(game, "expert") for game in _games()]
    states = [state for game in games for state in game]
    ends = [state for game in games[:4] for state in game[-10:]]
    workspace = new_workspace(shipped("dealer"), exact=False)
    deals = [Game.solo("hard", goal, seed=n) for goal in ("points", "cards") for n in range(5)]
    found: dict[str, list[Any]] = {
        "search": [_search(state, simulations, True).ranked_actions() for state in states],
        "heuristic": [_search(state, simulations, False).ranked_actions() for state in states],
        "analysis": [
            [(str(line.move), line.value, [*map(str, line.continuation)]) for line in lines]
            for state in Random(1).sample(states, 20)
            for lines in [analyse(state.view(state.mover), simulations=4 * simulations)]
        ],
        "prover": _proofs(ends, 20 * simulations),
        "solver": [
            beam(workspace, convert.pack(game.state), 100, 0.04, evaluator=evaluator)
            for game in deals
            for evaluator in (evaluate_all, evaluate_with_card_costs)
        ],
    }
    return {name: [zlib.crc32(repr(one).encode()) for one in all] for name, all in found.items()}


def speeds(simulations: int) -> dict[str, float]:
    """Returns simulations a second of CPU time, over a two-player game."""
    states, found = _states(Game(seed=1))[::4], {}
    for name, use_network in ("network", True), ("heuristic", False):
        _search(states[0], simulations, use_network)  # A browser optimises code once it has run.
        start = time.process_time()
        for state in states:
            _search(state, simulations, use_network)
        found[name] = simulations * len(states) / (time.process_time() - start)
    return found


def deals(requests: list[tuple[str, str, int | str | None]]) -> list[tuple[str, float]]:
    """Returns each deal with its line, and its CPU time. A request ends in a seed or a date."""
    winnable_deal(QUICK, QUICK_SEED)
    found = []
    for level, goal, seed in requests:
        start = time.process_time()
        if isinstance(seed, str):
            dealt = daily_deal(level, datetime.date.fromisoformat(seed))
        else:
            dealt = winnable_deal(Rules(level, goal), seed)
        found.append((repr((dealt.deal, [*map(str, dealt.line)])), time.process_time() - start))
    return found
