"""Seeded games with all four expansions, which reach each of their steps soon."""

import random
from functools import cache

from splendor import Game
from splendor.rules.pieces import ORIENT_CARDS
from splendor.rules.variant import EXPANSIONS


def eager_move(game, rng):
    """Buys when it can, prefers the Orient's cards, and gathers its strongholds on one card."""
    legal, state = game.legal_moves(), game.state
    held = [each.card for each in state.strongholds if each.seat == state.mover]
    buys = [move for move in legal if move.verb == "buy" and str(move) == f"buy {move.card}"]
    is_blind_due = 4 in state.player.posts or rng.random() < 0.1
    preferred = (
        [move for move in legal if move.kind == "reserve_blind" and is_blind_due],
        [move for move in buys if move.card in ORIENT_CARDS],
        buys,
        [move for move in legal if move.verb == "place" and move.card in held],
        [move for move in legal if move.verb in ("take", "place")],
        legal,
    )
    return rng.choice(next(filter(None, preferred)))


@cache
def whole_game(players=2, seed=0):
    """Returns a finished game, which tests share and so must not change."""
    game = Game(["Ann", "Ben", "Cy", "Di"][:players], seed=seed, expansions=EXPANSIONS)
    rng = random.Random(seed)
    while not game.over:
        game.play(eager_move(game, rng))
    return game


def game_before(wanted, players=2):
    """Returns a game up to the first step for which `wanted(state, move)` holds, and that move."""
    for seed in range(100):
        whole = whole_game(players, seed)
        for step, (state, move, _) in enumerate(whole.steps()):
            if wanted(state, move):
                game = whole.copy()
                while game.step_count > step:
                    game.undo()
                return game, move
    raise AssertionError("no such step came up")
