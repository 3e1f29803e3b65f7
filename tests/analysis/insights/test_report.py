from random import Random

import pytest
from scipy import stats

from splendor.analysis.insights.estimates import rate
from splendor.analysis.insights.report import LEAST_GAMES, MOST_POSITIONS, NOISE, report_on
from splendor.analysis.insights.summary import HABITS, KINDS, PHASES, GameSummary, Slip


def game(loss, *topics, moves=10, seat=0, players=2, rival="Ben", own=3, master=3, slips=()):
    """Returns a game whose moves all have these topics, and each give up `loss`."""
    counts = dict.fromkeys(["all", *topics], moves)
    losses = dict.fromkeys(counts, loss * moves)
    habits = [[count] * len(HABITS) for count in (own, master)]
    return GameSummary(players, seat, [rival], counts, losses, *habits, list(slips))


def report(games):
    return report_on({f"game {number}": each for number, each in enumerate(games)})


def found(games):
    return [finding["id"] for finding in report(games)["findings"]]


def test_with_equal_counts_the_interval_is_students():
    totals = [3, 9, 4, 4, 7]
    estimate = rate(totals, 2)
    low, high = stats.ttest_1samp([total / 2 for total in totals], 0).confidence_interval()
    assert (estimate.value, estimate.margin()) == pytest.approx((2.7, (high - low) / 2))


def test_more_moves_in_the_same_games_do_not_narrow_an_interval():
    few, many = rate([1, 0, 3], [2, 3, 4]), rate([100, 0, 300, 0], [200, 300, 400, 0])
    assert few == pytest.approx(many)


def test_too_few_games_give_no_figure_and_no_finding():
    games = [game(0.2, "phase.late")] * LEAST_GAMES
    assert found(games) == ["phase.late"]
    for few in (games[1:], []):
        seen = report(few)
        assert not seen["findings"]
        assert [row["loss"] for row in seen["phases"] + seen["seats"]] == [None] * (3 + bool(few))
        assert {row["own"] for row in seen["habits"]} == {None}


def test_one_terrible_game_is_no_weakness():
    assert not found([game(0.9, "kind.buy", moves=40), *[game(0.005, "kind.buy")] * 19])


@pytest.mark.parametrize("loss", [0.9 * NOISE, 1.2 * NOISE])
def test_noise_and_small_costs_are_no_finding_in_any_number_of_games(loss):
    assert not found([game(loss, "phase.late", "less.reserves", own=0)] * 500)


def test_a_habit_needs_a_large_gap_and_names_its_direction():
    assert not found([game(0.1, "less.reserves", own=9, master=10)] * 50)
    assert found([game(0.1, "more.returned", own=4, master=1)] * 10) == ["more.returned"]


@pytest.mark.parametrize("habit", HABITS)
def test_every_habit_has_its_sentences(habit):
    for side, own in (("less", 1), ("more", 9)):
        (finding,) = report([game(0.1, f"{side}.{habit}", own=own)] * 10)["findings"]
        assert f"{own}.0" in finding["text"] and "3.0" in finding["text"]


def test_every_phase_and_kind_has_its_sentence():
    topics = [f"phase.{phase}" for phase in PHASES] + [f"kind.{kind}" for kind in KINDS]
    findings = report([game(0.05, *topics)] * 10)["findings"]
    assert [f["text"].count("50 points of winning chance a game") for f in findings] == [1] * 7


def test_a_seat_or_a_rival_is_compared_with_other_games_of_the_same_size():
    usual = [game(0.02, seat=number % 2) for number in range(20)]
    assert found(usual + [game(0.06, seat=n % 2, rival="Cy") for n in range(20)]) == ["rival.Cy"]
    assert found([game(0.02), game(0.05, seat=1)] * 10) == ["seat.2.2"]
    assert not found(usual + [game(0.06, seat=2, players=3, rival="Cy")] * 20)


def test_the_many_comparisons_share_one_risk():
    """This player loses as much in each seat and against each rival, but varies between games."""
    rng = Random(1)

    def games():
        return (game(rng.expovariate(20), seat=n % 2, rival=str(n % 7)) for n in range(70))

    assert sum(bool(found(games())) for _ in range(100)) <= 5


def test_findings_and_their_positions_come_costliest_first_without_repeats():
    def slips(number):
        yield Slip(1, 2, "take WW", "buy 7", 0.1 + number / 100, True, ["kind.take"])
        yield Slip(3, 4, "take UU", "buy 7", 0.2 + number / 100, True, ["kind.take"])
        yield Slip(5, 6, "buy 1", "buy 9", 0.9, True, ["kind.buy"])

    games = [game(0.05, "kind.take", slips=slips(number)) for number in range(40)]
    first, second = report([game(0.05, "phase.opening")] * 20 + games)["findings"]
    assert (first["id"], second["id"]) == ("kind.take", "phase.opening")
    assert first["cost"] == pytest.approx(10 * (0.05 - NOISE) * 40 / 60, abs=1e-4)
    assert [(at["game"], at["turn"]) for at in first["positions"]] == [
        (f"game {59 - place}", 4) for place in range(MOST_POSITIONS)
    ]
