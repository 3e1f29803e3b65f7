from dataclasses import replace

import pytest

from splendor import Game
from splendor.analysis.chances import calibrated
from splendor.engine.game import convert
from splendor.engine.network.weights import shipped

SOLO = convert.pack(Game.solo("hard", seed=1).state)


@pytest.mark.parametrize(("power", "ratio"), [(0, 1), (0.5, 10)])
def test_a_longer_search_divides_the_solo_odds_as_the_calibration_says(power, ratio):
    solo = shipped("solo")
    network = replace(solo, calibration=solo.calibration._replace(length_power=power))
    short, long = (calibrated([0.5], SOLO, length, network)[0] for length in (200, 20_000))
    assert short / (1 - short) == pytest.approx(ratio * long / (1 - long))


@pytest.mark.parametrize("simulations", [1, 200, 10**7])
def test_a_sure_solo_result_stays_sure(simulations):
    assert [calibrated([value], SOLO, simulations) for value in (0, 1)] == [[0], [1]]


def test_a_tables_chances_keep_their_order_and_add_up():
    chances = calibrated([0.6, 0.3, 0.1, -0.01], convert.pack(Game(4, seed=1).state), 200)
    assert chances == sorted(chances, reverse=True) and chances[-1] == 0
    assert sum(chances) == pytest.approx(1)
