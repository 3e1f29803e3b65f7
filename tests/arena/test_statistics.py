import math
from collections import Counter
from functools import cache
from random import Random
from statistics import fmean

import pytest

from splendor.arena.estimates import elo_of, estimate, score_of
from splendor.arena.sprt import Sprt, estimate_after, estimates_after, verdict


@pytest.mark.parametrize(
    ("won", "of", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (100, 100, 0.9630, 1), (0, 0, 0, 1)],
)
def test_deals_won_or_lost_whole_get_wilsons_interval(won, of, low, high):
    assert estimate([1] * won + [0] * (of - won))[1:] == pytest.approx((low, high), abs=1e-4)


def test_deals_that_split_narrow_the_interval_but_never_close_it():
    whole, mixed, split = ([1, 0] * 50, [1, 0.5, 0.5, 0] * 25, [0.5] * 100)
    assert estimate(whole).high > estimate(mixed).high > estimate(split).high > 0.51


@pytest.mark.parametrize(("deals", "least"), [(5, 0.90), (20, 0.92), (50, 0.92)])
def test_intervals_cover_the_truth(deals, least):
    """Exactly, for all chances of winning, splitting and losing a deal, in steps of 5%."""
    matches = [
        (won, split, lost, estimate([1] * won + [0.5] * split + [0] * lost))
        for won, split, lost in three_parts(deals)
    ]
    coverage = [
        sum(
            math.comb(deals, won) * math.comb(deals - won, split) * w**won * s**split * o**lost
            for won, split, lost, (_, low, high) in matches
            if low <= (w + s / 2) / 20 <= high
        )
        / 20**deals
        for w, s, o in three_parts(20)
    ]
    assert min(coverage) > least and 0.95 < fmean(coverage) < 0.975


def ratio(test, deals):
    """The simulated matches pass through the same few tallies, so each is worked out once."""
    return _ratio(test, frozenset(deals.items()))


@cache
def _ratio(test, tally):
    return test.log_likelihood_ratio(Counter(dict(tally)), 2)


def three_parts(whole):
    return [(a, b, whole - a - b) for a in range(whole + 1) for b in range(whole - a + 1)]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_elo(players):
    assert elo_of(1 / players, players) == pytest.approx(0, abs=1e-9)
    assert elo_of(10 / (9 + players), players) == pytest.approx(400)
    assert elo_of(score_of(-35, players), players) == pytest.approx(-35)
    assert (elo_of(0, players), elo_of(1, players)) == (-math.inf, math.inf)


@pytest.mark.parametrize(("won", "lost"), [(30, 20), (7, 0), (0, 7)])
def test_the_ratio_is_walds_where_deals_are_won_or_lost_whole(won, lost):
    p = score_of(50, 2)
    wald = won * math.log(p / 0.5) + lost * math.log((1 - p) / 0.5)
    deals = Counter([1.0] * won + [0.0] * lost)
    assert Sprt(0, 50).log_likelihood_ratio(deals, 2) == pytest.approx(wald)


@pytest.mark.parametrize(("elo", "wrong"), [(0, "passed"), (150, "failed")])
def test_the_sequential_test_seldom_errs(elo, wrong):
    rng, score, verdicts = Random(1), score_of(elo, 2), []
    for _ in range(100):
        deals = Counter()
        while not (found := verdict(ratio(Sprt(0, 150), deals))):
            deals[((rng.random() < score) + (rng.random() < score)) / 2] += 1
        verdicts.append(found)
    assert verdicts.count(wrong) <= 9


def test_a_score_after_a_test_is_not_overstated():
    rng, test, truth, plain, corrected = Random(1), Sprt(0, 80), score_of(100, 2), [], []
    for _ in range(200):
        deals = []
        while not verdict(ratio(test, Counter(deals))):
            deals.append(((rng.random() < truth) + (rng.random() < truth)) / 2)
        plain.append(fmean(deals))
        corrected.append(estimate_after(test, deals, 2))
    assert fmean(plain) - truth > 0.015 > abs(fmean(found.score for found in corrected) - truth)
    assert 0.92 <= fmean(low <= truth <= high for _, low, high in corrected) < 0.995


def test_a_short_test_is_corrected_exactly():
    """Every course of a test of up to eight deals is weighed by its chance."""
    test, truth = Sprt(0, 400), 0.8

    def expected(deals):
        if len(deals) == 8 or verdict(ratio(test, Counter(deals))):
            return score_after(tuple(sorted(deals)))
        return truth * expected([*deals, 1]) + (1 - truth) * expected([*deals, 0])

    score_after = cache(lambda deals: estimate_after(test, deals, 2).score)
    assert expected([]) == pytest.approx(truth)


def test_a_test_that_could_not_have_stopped_yet_needs_no_correction():
    deals = [1, 0.5, 0.5, 0, 1] * 4
    assert estimate_after(Sprt(0, 5), deals, 2) == pytest.approx(estimate(deals), abs=1e-3)


@pytest.mark.parametrize("bounds", [(0, 0.01), (0, 20), (-1000, 1000), (900, 1000)])
@pytest.mark.parametrize("deals", [[], [1], [0] * 9, [0.5] * 500, [1] * 60 + [0.5], [1, 0] * 900])
def test_corrected_scores_add_up_and_lie_in_their_intervals(bounds, deals):
    for rivals in (1, 2):
        others = [[(1 - deal) / rivals for deal in deals]] * rivals
        found = estimates_after(Sprt(*bounds), [deals, *others])
        assert all(0 <= low <= score <= high <= 1 for score, low, high in found)
        assert sum(score for score, _, _ in found) == pytest.approx(1 if deals else 0)
