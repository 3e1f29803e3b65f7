"""With SPLENDOR_ALL_PUZZLES=1, every puzzle is proven, and not only a sample."""

import datetime
import json
import os
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from brute_force import winning_first_moves

import splendor
from splendor.analysis.puzzles.collection import daily, shipped
from splendor.analysis.puzzles.mining import mine
from splendor.analysis.puzzles.play import Referee
from splendor.analysis.puzzles.proof import Prover, TooHard, solutions

KINDS = [(turns, solo) for turns in (1, 2, 3) for solo in (False, True)]


def sample(turns, solo, count):
    found = [p for p in shipped().values() if (p.turns, bool(p.solo)) == (turns, solo)]
    return found if os.environ.get("SPLENDOR_ALL_PUZZLES") else Random(0).sample(found, count)


def test_there_are_enough_of_every_kind():
    kinds = Counter((puzzle.turns, bool(puzzle.solo)) for puzzle in shipped().values())
    assert set(kinds) == set(KINDS)
    assert kinds.total() >= 1000 and kinds[2, False] >= 300


@pytest.mark.parametrize(("turns", "solo"), KINDS)
def test_the_rules_prove_them(turns, solo):
    for puzzle in sample(turns, solo, 2 if turns == 3 else 12):
        root = puzzle.game().state
        assert tuple(map(str, solutions(root, turns))) == puzzle.solutions, puzzle.id
        assert not Prover(root, turns - 1, any_draw=False).wins(root)
        assert not any(root.players[root.mover - 1].blind) or solo


@pytest.mark.parametrize(("turns", "solo"), [(1, False), (1, True), (2, True)])
def test_so_does_brute_force(turns, solo):
    for puzzle in sample(turns, solo, 6):
        found = winning_first_moves(puzzle.game().state, turns)
        assert tuple(map(str, found)) == puzzle.solutions, puzzle.id


def test_the_shortcuts_agree_with_brute_force_where_the_decks_are_short():
    decided = 0
    for puzzle in sample(2, False, 10):
        root = puzzle.game().state
        root = root._replace(decks=tuple(deck[:2] for deck in root.decks))
        with suppress(TooHard):
            assert list(solutions(root, 2)) == winning_first_moves(root, 2), puzzle.id
            decided += 1
    assert decided >= 5


@pytest.mark.parametrize(("turns", "solo"), KINDS)
def test_every_solution_plays_through_to_a_win_in_time(turns, solo):
    for puzzle in sample(turns, solo, 1 if turns == 3 else 4):
        for first in puzzle.solutions:
            game = puzzle.game()
            root = game.state
            for move in Referee(root, turns).solution(splendor.parse_move(first)):
                game.play(move)
            assert game.winners == (root.mover,)
            assert game.state.turn <= root.turn - root.mover + turns * len(root.players)


def test_proving_needs_no_engine():
    code = "import sys, splendor.analysis.puzzles.play; assert 'splendor.engine' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_mining_finds_the_shipped_ones_again():
    for turns, solo in [(1, False), (2, True)]:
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
