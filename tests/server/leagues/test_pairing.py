"""Seeded leagues with random results keep the promises of the pairing and the scoring."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest
from simulated_leagues import (
    enter_late,
    faults,
    has_avoidable_fault,
    has_avoidable_repeat,
    new_league,
    play_round,
    played_out,
    seat_runs,
)

from splendor.server.leagues.larger_tables import table_sizes
from splendor.server.leagues.league import Pairing, Ruling, places_by
from splendor.server.leagues.pairing import next_round
from splendor.server.leagues.scoring import scores_for, standings, total_scores


@pytest.mark.parametrize("system", ["round robin", "swiss"])
def test_nobody_meets_twice_or_sits_out_twice_and_starts_are_shared(system):
    for players in range(2, 18):
        league = played_out(new_league(system, players), random.Random(players))
        for round in league.rounds:
            seats = [p for game in round for p in game.players]
            assert sorted(seats) == list(range(players))
        games = league.pairings
        assert max(Counter(frozenset(g.players) for g in games).values()) == 1
        real = [game for game in games if not game.is_bye]
        assert system == "swiss" or len(real) == players * (players - 1) // 2
        starts = Counter(game.players[0] for game in real)
        starts.subtract(game.players[1] for game in real)
        assert max(map(abs, starts.values())) <= (3 if system == "swiss" else 1)
        rows = standings(league)
        assert sum(row.score for row in rows) == sum(any(g.places) for g in games)
        assert rows[0].place == 1
        assert [row.score for row in rows] == sorted((row.score for row in rows), reverse=True)


def test_a_swiss_pairs_the_leaders():
    league = new_league("swiss", 16)
    league.rounds.append(next_round(league))
    for game in league.rounds[0]:
        game.places = 1, 2
    scores = total_scores(league)
    assert all(scores[a] == scores[b] for a, b in (game.players for game in next_round(league)))


@pytest.mark.parametrize("extra_rounds", [0, 1])
def test_no_swiss_has_a_repeat_or_one_seat_three_times_running(extra_rounds):
    rng = random.Random(extra_rounds)
    for players in [*range(4, 18), 31, 32, *[5, 6, 7, 8, 16] * 4]:
        assert not faults(played_out(new_league("swiss", players, extra_rounds), rng)), players


def test_withdrawals_bring_only_the_faults_that_no_pairing_avoids():
    rng = random.Random(0)
    for players in [*range(4, 13)] * 4:
        for withdrawals in (1, 2):
            assert not has_avoidable_fault(new_league("swiss", players, 1), withdrawals, rng)


def test_a_swiss_in_which_everybody_meets_has_no_repeat():
    league = new_league("swiss", 10, extra_rounds=5)
    assert not faults(played_out(league, random.Random(0))) and len(league.rounds) == 9


def test_a_swiss_goes_on_when_those_who_are_left_have_all_met():
    league, rng = new_league("swiss", 8), random.Random(0)
    play_round(league, rng)
    for game in league.rounds[0][1:]:
        for one in game.players:
            league.entrants[one].withdrawn = True
    first, second = league.rounds[0][0].players
    assert [game.players for game in next_round(league)] == [(second, first)]


def test_a_walkover_does_not_end_a_run_of_starts():
    league = new_league("swiss", 8, extra_rounds=1)
    rounds = ["01 23 45 67", "20 13 64 57", "04 35 72 16"]
    for pairs in rounds:
        games = [Pairing((int(a), int(b)), None, (1, 1), "table") for a, b in pairs.split()]
        league.rounds.append(games)
    league.rounds[1][0].source = "settled"
    assert 0 in [game.players[1] for game in next_round(league)]


def test_a_withdrawn_player_has_no_bye():
    league, rng = new_league("round robin", 3), random.Random(0)
    play_round(league, rng)
    gone = league.rounds[0][0].players[0]
    league.entrants[gone].withdrawn = True
    played_out(league, rng)
    assert (gone,) not in [game.players for game in league.pairings]


def test_a_round_robin_with_late_entries_has_everybody_meet_once_and_no_bye_scores():
    rng = random.Random(0)
    for players, late in [*product(range(2, 12), (1, 2, 3))]:
        league = new_league("round robin", players)
        for _ in range(late):
            for _ in range(rng.randrange(not league.rounds, 3)):
                if league.status != "over":
                    play_round(league, rng)
            enter_late(league)
        everybody, paired, announced = range(players + late), len(league.rounds), league.round_count
        played_out(league, rng)
        assert sorted(league.meetings()) == [*combinations(everybody, 2)]
        assert len(league.rounds) == announced <= paired + len(everybody)
        for games in league.rounds:
            assert max(Counter(one for game in games for one in game.players).values()) == 1
        games = [game for game in league.pairings if not game.is_bye]
        assert sum(total_scores(league)) == sum(any(game.places) for game in games)
        starts = Counter(game.players[0] for game in games)
        starts.subtract(game.players[1] for game in games)
        assert max(map(abs, starts.values())) <= 3


def test_late_entries_to_a_swiss_bring_only_the_faults_that_no_pairing_avoids():
    rng = random.Random(0)
    for players, late in [*product(range(4, 13), (1, 2))] * 2:
        assert not has_avoidable_fault(new_league("swiss", players, 1), 0, rng, late)


def test_a_newcomer_to_a_swiss_starts_from_nothing_with_a_game_and_adds_no_round():
    for seed in range(10):
        league, rng = new_league("swiss", 8), random.Random(seed)
        league.wanted_rounds = None
        play_round(league, rng)
        enter_late(league)
        assert (total_scores(league)[8], league.round_count) == (0, 3)
        assert [len(game.players) for game in next_round(league) if 8 in game.players] == [2]


def test_tables_of_three_and_four_seat_everybody_with_the_fewest_of_the_other_size():
    assert [table_sizes(players, 3) for players in (2, 5)] == [[2], [3, 2]]
    for players, size in product([3, 4, *range(6, 65)], (3, 4)):
        sizes = table_sizes(players, size)
        assert sum(sizes) == players and set(sizes) <= {3, 4}
        assert sizes.count(7 - size) < size


@pytest.mark.parametrize("size", [3, 4])
def test_larger_tables_have_no_bye_no_avoidable_repeat_and_no_run_in_one_seat(size):
    rng = random.Random(size)
    for players in range(3, 12):
        league = new_league("swiss", players, extra_rounds=1, table_size=size)
        while league.status != "over":
            play_round(league, rng)
            games = league.rounds[-1]
            assert sorted(one for game in games for one in game.players) == league.active
            assert not any(game.is_bye for game in games) and not has_avoidable_repeat(league)
            if rng.random() < 0.3:
                enter_late(league)
            elif rng.random() < 0.3:
                league.entrants[rng.choice(league.active)].withdrawn = True
        assert not seat_runs(league)
        assert sum(total_scores(league)) == sum(len(game.players) for game in league.pairings) / 2


def test_the_winners_of_larger_tables_meet_and_so_do_the_last():
    league = new_league("swiss", 16, table_size=4)
    league.rounds.append(next_round(league))
    for game in league.undecided:
        game.places = 3, 1, 4, 2
    scores = total_scores(league)
    tables = [{3 * scores[one] for one in game.players} for game in next_round(league)]
    assert tables == [{3}, {2}, {1}, {0}]


def test_four_players_at_one_table_have_each_seat_once_in_four_rounds():
    league = played_out(new_league("swiss", 4, extra_rounds=2, table_size=4), random.Random(0))
    assert len({seat for game in league.pairings for seat in enumerate(game.players)}) == 16


def test_a_place_scores_the_share_of_rivals_beaten_at_any_table():
    def shown(*places):
        return " ".join(map(str, scores_for(places)))

    assert shown(1, 2, 3, 4) == "1 2/3 1/3 0" and shown(3, 1, 1, 4) == "1/3 5/6 5/6 0"
    assert shown(1, None, 2, 3) == "1 0 1/2 0" and shown(None, 1, None) == "0 1 0"
    for players in 2, 3, 4:
        for points in product(range(players), repeat=players):
            assert sum(scores_for(places_by(points))) == Fraction(players, 2)


def test_a_tiebreak_takes_the_mean_of_a_table_and_nothing_from_a_void_game():
    league = new_league("swiss", 7, table_size=4)
    four, three = Pairing((0, 1, 2, 3), places=(1, 2, 3, 4)), Pairing((4, 5, 6), places=(1, 2, 3))
    league.rounds.append([four, three])
    winners = [(row.entrant, str(row.tiebreak)) for row in standings(league)[:2]]
    assert winners == [(0, "1/3"), (4, "1/4")]
    league.rounds.append([Pairing((4, 0, 1), places=(1, 2, 3), ruling=Ruling("A bot", None))])
    assert [(row.entrant, str(row.tiebreak)) for row in standings(league)[:2]] == winners
