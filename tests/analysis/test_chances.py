import pytest

from splendor import Game
from splendor.analysis.chances import calibrated
from splendor.engine.game import convert

SOLO = convert.pack(Game.solo("hard", seed=1).state)


def test_a_solo_value_counts_for_less_after_a_longer_search():
    short, long = (calibrated([0.5], SOLO, simulations)[0] for simulations in (200, 20_000))
    assert 0.02 < short - long < 0.06


@pytest.mark.parametrize("simulations", [1, 200, 10**7])
def test_a_sure_solo_result_stays_sure(simulations):
    assert [calibrated([value], SOLO, simulations) for value in (0, 1)] == [[0], [1]]


def test_a_tables_chances_keep_their_order_and_add_up():
    chances = calibrated([0.6, 0.3, 0.1, -0.01], convert.pack(Game(4, seed=1).state), 200)
    assert chances == sorted(chances, reverse=True) and chances[-1] == 0
    assert sum(chances) == pytest.approx(1)
