import os
import shutil

import numpy as np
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


def test_one_folder_has_one_run(tmp_path):
    first, second = (Checkpoint(tmp_path / "new", "table") for _ in range(2))
    with first.held():
        first.complete(Generation(1, 1, 1, 1))
        with pytest.raises(ValueError, match="being trained"), second.held():
            pass
    with second.held():
        assert second.history == first.history


def test_only_its_own_examples_are_deleted(folder):
    (folder / "examples-0-mine.npy").write_text("precious")
    assert len(Checkpoint(folder, "table").recent_examples(1)) == 3
    assert (folder / "examples-0-mine.npy").exists()


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege there")
def test_nothing_is_written_through_a_link(folder, tmp_path):
    (folder / "strength.svg").symlink_to(tmp_path / "mine")
    with pytest.raises(ValueError, match="is a link"):
        Checkpoint(folder, "table")


@pytest.mark.parametrize("damage", ["pickle", "no such card"])
def test_damaged_examples_are_refused(folder, damage):
    run = Checkpoint(folder, "table")
    examples = run.recent_examples(1)
    examples["position"]["market"] = 200
    stored = np.array([{}]) if damage == "pickle" else examples.view(np.uint8)
    np.save(folder / "examples-00000.npy", stored)
    with pytest.raises(ValueError, match="delete it"):
        run.recent_examples(1)
