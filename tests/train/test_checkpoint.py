import shutil

import pytest
from helpers import SAMPLES

from splendor.train.checkpoint import Checkpoint, Generation


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLES / "run-version-1", tmp_path / "run")


def test_a_run_of_version_1_opens(folder):
    run = Checkpoint(folder, "table")
    assert run.history == [Generation(280, 45.5, 0.26, 0.049, 0.55, 34.9, True)]
    examples = run.recent_examples(1)
    assert examples["position"]["turn"].tolist() == [20, 21, 22]
    assert examples["position"]["market"][:, 0].tolist() == [6, 27, 39]
    assert examples["values"][0] == pytest.approx([0.438, 0.562, 0, 0], abs=1e-3)
    assert examples["policy"].clip(0).sum(1) == pytest.approx([1, 1, 1], abs=1e-2)


def test_the_run_of_another_network_is_refused(folder):
    with pytest.raises(ValueError, match="trains 'table'"):
        Checkpoint(folder, "solo")
