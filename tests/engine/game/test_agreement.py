"""The engine against the rules. SPLENDOR_AGREEMENT sets the games for each mode."""

import os
import random
from itertools import combinations

import pytest
from helpers import MODES, cases
from whole_moves import whole_moves

import splendor
from splendor import Game
from splendor.engine.game import actions, convert
from splendor.engine.game.pieces import DECK_START
from splendor.engine.game.position import OVER
from splendor.rules.deal import shuffle_deal
from splendor.rules.variant import EXPANSIONS


def comparable_fields(packed):
    """All but what the two may differ in: gaps among the nobles, and cards already drawn."""
    fields = {name: packed[name].tolist() for name in packed.dtype.names}
    fields["nobles"] = [noble for noble in fields["nobles"] if noble]
    fields["decks"] = [fields["decks"][s : s + n] for s, n in zip(DECK_START, fields["left"])]
    fields["mover"] *= fields["step"] != OVER
    return fields


def check_step(game, packed, move):
    spelled = {convert.move_of(done, game.state, packed) for done, _ in whole_moves(packed)}
    assert spelled == set(game.legal_moves())
    for action in convert.actions_of(move, game.state, packed):
        assert action in convert.legal_actions(packed)
        convert.play(packed, action)
    game.play(move)
    assert comparable_fields(packed) == comparable_fields(convert.pack(game.state))


@pytest.mark.parametrize(("rules", "players"), MODES)
def test_random_games_agree(rules, players):
    turns = 0
    for seed in range(int(os.environ.get("SPLENDOR_AGREEMENT", 4))):
        rng = random.Random(seed)
        game = Game.from_deal(rules, "ABCD"[:players], shuffle_deal(players, seed))
        packed = convert.pack(game.state)
        while (moves := game.legal_moves()) and game.state.turn < 400:
            buys = [move for move in moves if str(move).startswith("buy")]
            check_step(game, packed, rng.choice(buys if buys and seed % 2 else moves))
        assert bool(convert.legal_actions(packed)) != game.over
        turns += game.state.turn
    print(f"{turns} turns agree")


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(
    "expansions", [some for n in range(1, 5) for some in combinations(EXPANSIONS, n)], ids="+".join
)
def test_random_games_with_expansions_agree(expansions, players):
    for number in range(int(os.environ.get("SPLENDOR_AGREEMENT", 1))):
        rng = random.Random(str((expansions, players, number)))
        game = Game(players, seed=rng.getrandbits(32), expansions=expansions, target=21)
        packed = convert.pack(game.state)
        while (moves := game.legal_moves()) and game.state.turn < 400:
            buys = [move for move in moves if move.kind == "buy"]
            check_step(game, packed, rng.choice(buys if buys and rng.random() < 0.8 else moves))
        assert bool(convert.legal_actions(packed)) != game.over


@pytest.mark.parametrize("case", cases())
def test_the_cases_agree(case):
    game = splendor.loads(case["record"])
    packed = convert.pack(game.state)
    for step in case["steps"]:
        check_step(game, packed, game.copy().play(step["play"]))


def test_the_action_space_is_small():
    assert actions.ACTIONS == 84
