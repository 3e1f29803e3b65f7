import random
from functools import partial

import pytest
from helpers import player, position, random_game

import splendor
from splendor import Game
from splendor.engine.game import convert
from splendor.engine.network.weights import shipped
from splendor.engine.search.beam_kernels import new_workspace
from splendor.engine.search.cards_heuristic import evaluate_with_card_costs
from splendor.rules.variant import GOALS, Rules
from splendor.solo.beam import beam, replayed
from splendor.solo.solver import Solution, solve

HARD = Rules("hard", "points")


def wins(game, line):
    for move in line:
        game.play(move)
    return game.winners == (0,)


def can_win(state):
    """By brute force through the rules alone."""
    seen, open_states = {state}, [state]
    while open_states:
        state = open_states.pop()
        if state.winners:
            return True
        following = {state.play(move) for move in state.legal_moves()} - seen
        seen |= following
        open_states += following
    return False


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_line_wins(level, goal):
    game = Game.solo(level, goal, seed=1)
    assert wins(game, solve(game.state, 60).line)


def test_the_cards_heuristic_wins_a_deal_whose_cheap_cards_of_one_gem_lie_deep():
    state = Game.solo("insane", "cards", seed=1149).state
    search = partial(beam, new_workspace(shipped("dealer")), convert.pack(state), 100, 0.04)
    assert search().actions is None
    assert replayed(state, search(evaluator=evaluate_with_card_costs).actions)[1].winners == (0,)


def test_it_goes_on_from_the_middle_of_a_return():
    game = Game.solo("easy", seed=1)
    for move in ["take WUG", "box Y", "take WRK", "box Y", "take UGR", "box Y", "take WUK"]:
        game.play(move)
    line = solve(game.state, 60).line
    assert str(line[0]).startswith("return ")
    assert wins(game, line)


def test_near_the_end_it_agrees_with_brute_force():
    verdicts = set()
    for seed in range(30):
        for game in random_game((Rules("insane", "points"), 1), seed):
            state = game.state
            if sum(state.bank) + sum(state.players[0].tokens) == 3 or game.over:
                break
        target = state.players[0].points + random.Random(seed).randint(1, 3)
        state = state._replace(rules=Rules("insane", "points", target))
        line, impossible = solve(state, 60)
        assert (line is not None) == (not impossible) == can_win(state)
        verdicts.add(impossible)
    assert verdicts == {True, False}


def test_too_few_turns_for_any_card_is_a_proof():
    game = position(player("R"), rules=HARD, bank="")
    assert solve(game.state) == Solution(None, impossible=True)


def test_running_out_of_time_proves_nothing():
    assert solve(Game.solo("insane", seed=1).state, 1e-9) == Solution(None, impossible=False)


def test_the_command_prints_the_record_continued_to_a_win(printed, tmp_path):
    game = Game.solo("medium", seed=1)
    game.play("take WUG")
    game.resign(0)
    splendor.dump(game, tmp_path / "game.splendor")
    solved = splendor.loads(printed("solve game.splendor --seconds 60"))
    assert (str(solved.history[0]), solved.winners) == ("take WUG", (0,))
    assert solved.assisted == {"solver"}


def test_the_command_tells_no_win_from_bad_input(command, refused, tmp_path):
    splendor.dump(Game.solo("insane", seed=1), tmp_path / "solo.splendor")
    splendor.dump(Game(seed=1), tmp_path / "two.splendor")
    status, printed = command("solve solo.splendor --seconds 1e-9")
    assert (status, printed.out) == (1, "") and "No win found" in printed.err
    assert "solo game" in refused("solve two.splendor")
    assert refused("solve solo.splendor --seconds nan")
