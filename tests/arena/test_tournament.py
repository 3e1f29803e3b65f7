import json
import math
import re
import shutil

import numpy as np
import pytest
from helpers import SAMPLES

from splendor.arena.results import fit

FIVE = "random novice random b=random c=random --seed 4 --json"


def result_of(text):
    result = json.loads(text)
    assert all(bot.pop("seconds_per_move") >= 0 for bot in result["bots"])
    return result


def records(folder):
    return [path.read_text() for path in sorted(folder.glob("*.splendor"))]


def test_an_interrupted_tournament_resumes_to_the_same_end(printed, tmp_path):
    whole = result_of(printed(f"tournament {FIVE} --games 4 --save whole"))
    assert [bot["name"] for bot in whole["bots"]] == ["random 1", "novice", "random 2", "b", "c"]
    assert whole["games"] == 40 and {bot["games"] for bot in whole["bots"]} == {16}
    shutil.copytree(tmp_path / "whole", tmp_path / "cut")
    journal = tmp_path / "cut/outcomes.jsonl"
    journal.write_bytes(journal.read_bytes()[:3000])
    for path in sorted((tmp_path / "cut").glob("*.splendor"))[20:]:
        path.unlink()
    assert result_of(printed("tournament --resume cut --jobs 2 --json")) == whole
    assert records(tmp_path / "cut") == records(tmp_path / "whole")


def test_a_gauntlet_with_a_clean_sweep_has_finite_ratings(printed):
    text = printed("tournament novice random random --gauntlet --games 6 --seed 1 --save g --json")
    first, second, _ = bots = result_of(text)["bots"]
    assert (first["against"], second["against"]) == ([None, 1, 1], [0, None, None])
    assert all(
        math.isfinite(b["elo_low"]) and b["elo_low"] < b["elo"] < b["elo_high"] for b in bots
    )
    assert first["elo"] - second["elo"] == pytest.approx(400 * math.log10(6.5 / 0.5))
    table = printed("tournament --resume g")
    assert re.search(r"1\. novice +- +100% +100%", table) and "lower bounds: novice | " in table


def test_a_saved_tournament_of_format_1_goes_on(printed, tmp_path):
    shutil.copytree(SAMPLES / "tournament-1", tmp_path / "old")
    assert json.loads(printed("tournament --resume old --games 4 --json"))["games"] == 12


@pytest.mark.parametrize("games_alike", [False, True])
def test_the_fit_finds_known_ratings_and_its_intervals_hold_them(games_alike):
    rng, elos, held = np.random.default_rng(1), np.array([-300, -50, 0, 100, 250]), []
    for _ in range(200):
        luck = rng.gumbel(size=(50, 2, 5, 5))
        if games_alike:  # A bot's luck holds for all its games on a deal.
            luck[:] = luck[:, :1, :, :1]
        form = luck + elos[:, None] * math.log(10) / 400
        wins = (form > form.transpose(0, 1, 3, 2)).sum(1)
        found, margins = fit(wins.sum(0) + (1 - np.eye(5)) / 2, wins.sum(2))
        held.append(abs(found - elos) < margins)
    assert 0.92 < np.mean(held) < 0.98


def test_deals_that_are_all_split_leave_little_doubt():
    points = np.array([[0, 100.5], [100.5, 0]])
    split, whole = np.ones((100, 2)), np.tile([[2, 0], [0, 2]], (50, 1))
    assert 0 < fit(points, split)[1][0] < 6 and 33 < fit(points, whole)[1][0] < 36


def test_the_fit_bears_a_long_chain_of_sweeps():
    points = np.triu(np.full((64, 64), 10_000.0), 1)
    found, margins = fit(points + (1 - np.eye(64)) / 2, np.tile(points.sum(1) / 5000, (5000, 1)))
    assert found == sorted(found, reverse=True) and np.isfinite([found, margins]).all()
