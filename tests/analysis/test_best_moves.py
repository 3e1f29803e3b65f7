import threading
from concurrent.futures import CancelledError, Future
from dataclasses import replace
from unittest.mock import Mock

import pytest

from splendor import Game, parse_move
from splendor.analysis import analyse, best_moves
from splendor.analysis.best_moves import Analyser
from splendor.engine.network.calibration import Calibration
from splendor.engine.search.configs import default_network

VIEW = Game(seed=1).view(0)


def test_slices_change_no_result(monkeypatch):
    sliced = Analyser(VIEW).best_lines(3_000)
    monkeypatch.setattr(best_moves, "_SLICE", 3_000)
    assert Analyser(VIEW).best_lines(3_000) == sliced


def test_a_pass_stops_in_the_middle_of_a_search():
    answers = iter([False, False, True])
    with pytest.raises(CancelledError):
        Analyser(VIEW, stop=lambda: next(answers)).candidates(3_000, 1)


@pytest.mark.parametrize("is_unknown", [False, True])
def test_any_number_of_cores_gives_the_same_lines(is_unknown, monkeypatch):
    monkeypatch.setattr(best_moves, "_LEAST_PART", 100)
    me = VIEW.player._replace(reserved=(-2,), blind=(True,))
    view = VIEW._replace(players=(me, VIEW.players[1])) if is_unknown else VIEW
    alone, *shared = (analyse(view, simulations=900, cores=cores) for cores in (1, 2, 5))
    assert shared == [alone, alone]


@pytest.mark.parametrize(
    ("options", "limit", "is_shared"),
    [
        ({"seconds": 0.001}, "", True),
        ({"seconds": 0.001}, "1", False),
        ({"seconds": 0.001, "cores": 1}, "", False),
        ({"simulations": 50}, "", False),
        ({"simulations": 50, "cores": 2}, "", True),
    ],
)
def test_only_a_timed_search_takes_spare_cores_unasked(options, limit, is_shared, monkeypatch):
    monkeypatch.setattr("splendor.analysis.position.usable_cores", lambda: 2)
    monkeypatch.setenv("OMP_NUM_THREADS", limit)
    threads = set()
    analyse(VIEW, stop=lambda: threads.add(threading.get_ident()), **options)
    assert (threads != {threading.get_ident()}) == is_shared


def test_ctrl_c_stops_every_thread(monkeypatch):
    monkeypatch.setattr(Future, "result", Mock(side_effect=KeyboardInterrupt))
    stop = Mock(return_value=False)
    with pytest.raises(KeyboardInterrupt):
        analyse(VIEW, simulations=400_000, cores=2, stop=stop)
    assert stop.call_count < 150  # Each of the four parts would check about 200 times.


def test_a_network_gives_chances_by_its_own_calibration():
    network = replace(default_network(2), calibration=Calibration(powers=(3, 3, 3)))
    line = Analyser(VIEW, weights=network).evaluate_move(parse_move("reserve deck3"), 50)
    odds = line.value / (1 - line.value)
    assert line.chances[0] / line.chances[1] == pytest.approx(odds**3)
