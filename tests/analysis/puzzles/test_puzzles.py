"""With SPLENDOR_ALL_PUZZLES=1, every puzzle is proven, and not only a sample."""

import datetime
import json
import math
import os
import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from brute_force import winning_first_moves

import splendor
from splendor.analysis.puzzles.collection import daily, shipped
from splendor.analysis.puzzles.compiled_proof import CompiledProver
from splendor.analysis.puzzles.mining import mine, solutions
from splendor.analysis.puzzles.play import Referee
from splendor.analysis.puzzles.proof import PlainProver, TooHard

KINDS = [(turns, solo) for turns in (1, 2, 3) for solo in (False, True)]
KINDS += [(4, False), (4, True), (5, True)]


def sample(turns, solo, count):
    found = [p for p in shipped().values() if (p.turns, bool(p.solo)) == (turns, solo)]
    return found if os.environ.get("SPLENDOR_ALL_PUZZLES") else Random(0).sample(found, count)


def test_there_are_enough_of_every_kind():
    kinds = Counter((puzzle.turns, bool(puzzle.solo)) for puzzle in shipped().values())
    assert set(kinds) == set(KINDS)
    assert kinds.total() >= 1000 and kinds[2, False] >= 300
    assert sum(count for (turns, _), count in kinds.items() if turns >= 4) >= 200


@pytest.mark.parametrize(("turns", "solo"), KINDS)
def test_the_search_proves_them_and_refutes_all_other_moves(turns, solo):
    for puzzle in sample(turns, solo, 2 if turns > 3 else 12):
        root = puzzle.game().state
        assert tuple(map(str, solutions(root, turns))) == puzzle.solutions, puzzle.id
        assert not any(CompiledProver(root, turns - 1, False, math.inf).winning_moves(root))
        assert not any(root.players[root.mover - 1].blind) or solo


@pytest.mark.parametrize(("turns", "solo"), [(1, False), (1, True), (2, True)])
def test_so_does_brute_force(turns, solo):
    for puzzle in sample(turns, solo, 6):
        found = winning_first_moves(puzzle.game().state, turns)
        assert tuple(map(str, found)) == puzzle.solutions, puzzle.id


@pytest.mark.parametrize("any_draw", [False, True])
def test_the_two_provers_of_the_referee_agree(any_draw):
    for puzzle in sample(2, False, 3) + sample(2, True, 3):
        root = puzzle.game().state
        plain, compiled = (k(root, 2, any_draw, math.inf) for k in (PlainProver, CompiledProver))
        assert list(plain.winning_moves(root)) == list(compiled.winning_moves(root)), puzzle.id


def test_a_proof_over_the_limit_is_given_up():
    for puzzle in sample(3, False, 1)[:1] + sample(4, False, 1)[:1]:
        with pytest.raises(TooHard):
            first = splendor.parse_move(puzzle.solutions[0])
            Referee(puzzle.game().state, puzzle.turns, limit=1).solution(first)


@pytest.mark.parametrize(("turns", "solo"), KINDS)
def test_every_solution_plays_through_to_a_win_in_time(turns, solo):
    for puzzle in sample(turns, solo, 1 if turns >= 3 else 4):
        for first in puzzle.solutions:
            game = puzzle.game()
            root = game.state
            for move in Referee(root, turns).solution(splendor.parse_move(first)):
                game.play(move)
            assert game.winners == (root.mover,)
            assert game.state.turn <= root.turn - root.mover + turns * len(root.players)


def test_a_short_puzzle_needs_no_engine():
    code = f"""
import sys, splendor.server.coach.puzzles as puzzles
assert puzzles.shown(puzzles.find("{sample(2, False, 1)[0].id}")).states[-1].over
assert "numba" not in sys.modules"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_mining_finds_the_shipped_ones_again():
    for turns, solo in [(1, False), (2, True), (4, True)]:
        [puzzle, *_] = sample(turns, solo, 1)
        assert mine(puzzle.seed, turns, solo) == puzzle


def test_a_date_gives_the_same_puzzle_for_ever():
    first = datetime.date(2027, 1, 1)
    assert daily(first).id == "575cfaa9"
    assert len({daily(first + datetime.timedelta(days)).id for days in range(366)}) == 366


def test_the_command(printed, refused):
    listed = json.loads(printed("puzzles --json --turns 1 --solo"))["puzzles"]
    assert len(listed) == len(printed("puzzles --turns 1 --solo").splitlines()) > 0
    game = splendor.loads(listed[0]["record"])
    game.play(listed[0]["solutions"][0])
    assert game.winners == (0,)
    assert "--mine" in refused("puzzles --seed 3")
