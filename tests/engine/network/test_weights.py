import pickle
from dataclasses import replace

import numpy as np
import pytest
from helpers import SAMPLES, player, position

from splendor.analysis.chances import calibrated
from splendor.engine.game import convert
from splendor.engine.game.position import POSITION
from splendor.engine.network.calibration import Calibration
from splendor.engine.network.definition import Shape
from splendor.engine.network.weights import load_weights, shipped, weights_to_bytes
from splendor.engine.search.beam_kernels import evaluate_all, new_workspace
from splendor.rules.variant import Rules


def value_of(weights, game):
    values = np.zeros(1)
    evaluate_all(new_workspace(weights), np.array([convert.pack(game.state)], POSITION), values)
    return values[0]


@pytest.mark.parametrize("name", ["solo", "dealer"])
def test_weights_survive_a_round_trip(tmp_path, name):
    saved = replace(shipped(name), calibration=Calibration((1, 2, 3), (0.2, 0.8), (0, 1), 0.1))
    (tmp_path / "w.npz").write_bytes(weights_to_bytes(saved))
    for loaded in (load_weights(tmp_path / "w.npz"), pickle.loads(pickle.dumps(saved))):
        assert (loaded.shape, loaded.calibration) == (saved.shape, saved.calibration)
        np.testing.assert_equal((loaded.layers, loaded.ceilings), (saved.layers, saved.ceilings))


def test_weights_of_format_1_still_evaluate_as_they_did():
    """The dealer's file is never replaced, so it is the sample of its format."""
    game = position(player("RRRU", "WWK", points=4), rules=Rules("hard", "points"), bank="WUG" * 4)
    assert value_of(shipped("dealer"), game) == 0.14673231818698734


def test_weights_of_format_2_still_evaluate_as_they_did():
    game = position(player("RRRU", "WWK", points=4), player("GGY", "U", points=9))
    assert value_of(load_weights(SAMPLES / "weights-2.npz"), game) == pytest.approx(
        0.0348206, abs=1e-5
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 4}, "'format' is 4, and this program reads 1 to 3"),
        ({"features": 9}, "'features' is 9"),
        ({"narrow": 40}, "'narrow' is 40, and this program reads 16 to 512 in steps of 16"),
        ({"narrow": 48}, "should be"),
        ({"blocks": 8}, "is missing"),
        ({"blocks": np.inf}, "damaged"),
        ({"powers": [1, 1, np.nan]}, "'powers' should be"),
        ({"solo_values": [0.5, 0.4]}, "should rise"),
        ({"length_power": [0, 0]}, "one number"),
        ({"card_in": np.zeros((3, 3))}, r"layer 'card_in' is \(3, 3\)"),
        ({"gem_in": np.full((16, 32), np.nan)}, "no number"),
        ({"gem_in_ceilings": np.zeros((1, 16))}, "'gem_in_ceilings' holds a value below"),
        ({"gem_in_ceilings": np.ones(16)}, r"'gem_in_ceilings' is \(16,\)"),
        ({"card_in": np.array([{}], object)}, "pickle"),
    ],
)
def test_weights_that_do_not_fit_say_why(tmp_path, change, cause):
    (tmp_path / "w.npz").write_bytes(weights_to_bytes(shipped("solo")))
    with np.load(tmp_path / "w.npz") as arrays:
        np.savez(tmp_path / "changed.npz", **(dict(arrays) | change))
    with pytest.raises(ValueError, match=cause):
        load_weights(tmp_path / "changed.npz")


def test_other_files_are_refused(tmp_path):
    whole = weights_to_bytes(shipped("solo"))
    for content in (b"", pickle.dumps({}), whole[: len(whole) // 2]):
        (tmp_path / "w.npz").write_bytes(content)
        with pytest.raises(ValueError, match="no file of weights"):
            load_weights(tmp_path / "w.npz")
    with pytest.raises(ValueError, match="cannot read"):
        load_weights(tmp_path / "absent.npz")


def test_weights_of_format_3_bring_their_shape_and_their_calibration():
    network = load_weights(SAMPLES / "weights-3.npz")
    game = position(player("RRRU", "WWK", points=4), player("GGY", "U", points=9))
    assert network.shape == Shape(features=2, blocks=3, narrow=16, wide=32)
    assert value_of(network, game) == pytest.approx(0.478276, abs=1e-5)
    chances = calibrated([0.8, 0.2], convert.pack(game.state), 100, network)
    assert chances[0] / chances[1] == pytest.approx(4**1.1)
