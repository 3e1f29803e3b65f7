from concurrent.futures import CancelledError

import pytest

from splendor import Game
from splendor.analysis import best_moves
from splendor.analysis.best_moves import Analyser

VIEW = Game(seed=1).view(0)


def test_slices_change_no_result(monkeypatch):
    sliced = Analyser(VIEW).best_lines(3_000)
    monkeypatch.setattr(best_moves, "_SLICE", 3_000)
    assert Analyser(VIEW).best_lines(3_000) == sliced


def test_a_pass_stops_in_the_middle_of_a_search():
    answers = iter([False, False, True])
    with pytest.raises(CancelledError):
        Analyser(VIEW, stop=lambda: next(answers)).candidates(3_000, 1)
