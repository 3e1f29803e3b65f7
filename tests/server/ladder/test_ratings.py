import math
import re
from collections import Counter
from random import Random

import pytest
from helpers import ROOT
from simulated_ladders import SimulatedLadder

from splendor.bots.ladder import plays_by_the_clock
from splendor.server.ladder import pacing
from splendor.server.ladder.matching import ANCHOR_EVERY, Entrant, rival_for
from splendor.server.ladder.results import ANCHORS, RATED_GAMES


def test_the_anchors_have_their_measured_ratings_on_any_computer():
    text = (ROOT / "docs/benchmarks.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `(\w+)` \| [\d,]+ \|[^|]+\| ([\d,]+) \|", text)
    assert {level: int(elo.replace(",", "")) for level, elo in rows} == ANCHORS
    assert not any(map(plays_by_the_clock, ANCHORS))


def test_intervals_hold_the_true_strength_and_no_more():
    errors = []
    for seed in range(10):
        rng = Random(seed)
        strengths = {f"bot{n}": rng.uniform(-200, 1400) for n in range(10)}
        ladder = SimulatedLadder({bot: bot for bot in strengths}, seed)
        ladder.play(strengths, 30)
        for bot, (rating, _, high) in ladder.ratings.items():
            errors.append(abs(rating - strengths[bot]) / (high - rating))
    assert sum(error < 1 for error in errors) >= 89 and sum(error < 0.5 for error in errors) < 80


def test_clean_sweeps_have_finite_ratings():
    ladder = SimulatedLadder({"best": "a", "worst": "b", "new": "c"}, 0)
    for _ in range(100):
        ladder.add("best", "veteran", 1)
        ladder.add("novice", "worst", 1)
        ladder.add("worst", "best", 0)
    ratings = ladder.ratings
    assert all(math.isfinite(value) for rating in ratings.values() for value in rating)
    assert ratings["best"].low > 1312 and ratings["worst"].high < 0 == ratings["new"].rating


def test_a_changed_bot_gets_its_new_rating_and_an_offline_rival_keeps_its_own():
    ladder = SimulatedLadder({"changing": "a", "offline": "b"}, 0)
    ladder.play({"changing": 100, "offline": 100}, 100)
    before = ladder.ratings["offline"].rating
    ladder.play({"changing": 1000}, RATED_GAMES)
    ratings = ladder.ratings
    assert ratings["changing"].low < 1000 < ratings["changing"].high
    assert abs(ratings["offline"].rating - before) < 60


@pytest.mark.parametrize("strength", [1300, 700, -300])
def test_a_bot_is_rated_by_what_its_rival_was_when_they_met(strength):
    ladder = SimulatedLadder({"changing": "a", "offline": "b"}, 0)
    ladder.play({"changing": 312, "offline": 312}, 150)
    before = ladder.ratings["offline"].rating
    for games in 50, 150:
        ladder.play({"changing": strength}, games)
        assert abs(ladder.ratings["offline"].rating - before) < 60
    assert abs(ladder.ratings["changing"].rating - strength) < 120
    ladder.play({"offline": 312}, 1)
    assert abs(ladder.ratings["offline"].rating - before) < 60


def test_an_owner_gains_little_from_a_bot_that_loses_on_purpose():
    def rating(owners):
        ladder = SimulatedLadder(owners, 0)
        for number in range(100):
            ladder.add("farmer", "novice", number % 2)
            ladder.add("helper", "expert", number % 2)
            ladder.add("farmer", "helper", 1)
            ladder.add("helper", "farmer", 0)
        return ladder.ratings["farmer"].rating

    assert rating({"farmer": "a", "helper": "b"}) > 300
    assert rating({"farmer": "a", "helper": "a"}) < 90
    assert rating({"farmer": "a"}) < 90  # Deleting the helper does not hide it.


def test_bots_meet_many_rivals_from_both_seats_and_often_an_anchor():
    strengths = {f"bot{n}": 40 * n for n in range(8)}
    ladder = SimulatedLadder(dict.fromkeys(strengths, "teacher"), 0)
    ladder.play(strengths, 40)
    for bot in strengths:
        games = ladder.history.latest[bot]
        seats = Counter((game.rival_of(bot), game.first == bot) for game in games)
        assert all(abs(seats[rival, True] - seats[rival, False]) <= 1 for rival, _ in seats)
        assert len({rival for rival, _ in seats} - {*ANCHORS}) >= 5
        kinds = "".join("a" if game.rival_of(bot) in ANCHORS else "b" for game in games)
        assert kinds[0] == "a" and "b" * ANCHOR_EVERY not in kinds


def test_a_bot_waits_a_moment_for_a_better_rival():
    ladder = SimulatedLadder({}, 0)
    ladder.add("weak", "novice", 0)
    online = [Entrant("weak", -800, "a"), Entrant("busy", -800, "b", is_free=False)]
    rivals = [rival_for(online[0], online, ladder.history, waited, Random(0)) for waited in (0, 3)]
    assert rivals == [None, "novice"]


def test_the_ladder_slows_down_as_the_server_falls_behind(monkeypatch):
    monkeypatch.undo()
    gaps = [*map(pacing.gap_after, (0, 0.001, 0.027, 9))]
    assert gaps == pytest.approx([0.001, 0.001, 0.101, 0.5])
