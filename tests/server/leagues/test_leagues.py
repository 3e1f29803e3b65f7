import io
import json
import random
from collections import Counter
from zipfile import ZipFile

import msgspec
import pytest
from club_client import begun, did, named, post, rated_win, ratings
from simulated_leagues import faults, has_avoidable_fault, new_league, play_round, played_out
from table_client import eventually, refusal

from splendor.rules.variant import Rules
from splendor.server.leagues.league import League, Pairing, standings
from splendor.server.leagues.pairing import next_round
from splendor.server.leagues.routes import league_json


@pytest.mark.parametrize("system", ["round robin", "swiss"])
def test_nobody_meets_twice_or_sits_out_twice_and_starts_are_shared(system):
    for players in range(2, 18):
        league = played_out(new_league(system, players), random.Random(players))
        for round in league.rounds:
            seats = [p for game in round for p in (game.first, game.second) if p is not None]
            assert sorted(seats) == list(range(players))
        games = [game for games in league.rounds for game in games]
        assert max(Counter(frozenset((g.first, g.second)) for g in games).values()) == 1
        real = [game for game in games if game.second is not None]
        assert system == "swiss" or len(real) == players * (players - 1) // 2
        starts = Counter(game.first for game in real)
        starts.subtract(game.second for game in real)
        assert max(map(abs, starts.values())) <= (3 if system == "swiss" else 1)
        rows = standings(league)
        assert sum(row.score for row in rows) == sum(g.outcome != "neither" for g in games)
        assert rows[0].place == 1
        assert [row.score for row in rows] == sorted((row.score for row in rows), reverse=True)


def test_a_swiss_pairs_the_leaders():
    league = new_league("swiss", 16)
    league.rounds.append(next_round(league))
    for game in league.rounds[0]:
        game.outcome = "first"
    assert all(league.score_of(g.first) == league.score_of(g.second) for g in next_round(league))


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
        league.entrants[game.first].withdrawn = league.entrants[game.second].withdrawn = True
    first, second = league.rounds[0][0].first, league.rounds[0][0].second
    assert [(game.first, game.second) for game in next_round(league)] == [(second, first)]


def test_a_walkover_does_not_end_a_run_of_starts():
    league = new_league("swiss", 8, extra_rounds=1)
    rounds = ["01 23 45 67", "20 13 64 57", "04 35 72 16"]
    for pairs in rounds:
        games = [Pairing(int(a), int(b), None, "shared", True) for a, b in pairs.split()]
        league.rounds.append(games)
    league.rounds[1][0].is_played = False
    assert 0 in [game.second for game in next_round(league)]


def test_a_withdrawn_player_has_no_bye():
    league, rng = new_league("round robin", 3), random.Random(0)
    play_round(league, rng)
    gone = league.rounds[0][0].first
    league.entrants[gone].withdrawn = True
    played_out(league, rng)
    assert gone not in [g.first for games in league.rounds for g in games if g.second is None]
    league.rounds[-1].append(Pairing(gone, None, outcome="neither"))  # As it used to be stored.
    shown = [game for games in league_json(league, "", {}, {})["rounds"] for game in games]
    assert [game["outcome"] for game in shown if game["second"] is None] == ["first", "first"]


class Season:
    def __init__(self, url, players, **options):
        self.people = {one.player["id"]: one for one in (named(url) for _ in range(players))}
        self.organiser = next(iter(self.people.values()))
        self.path = f"/leagues/{did(self.organiser, '/leagues', name='Mondays', **options)['id']}"
        for person in self.people.values():
            did(person, f"{self.path}/join", name="")

    def now(self):
        return self.organiser.get(self.path)

    def game(self, round, number=0):
        league = self.now()
        game = league["rounds"][round][number]
        ids = (league["entrants"][game[seat]]["player"]["id"] for seat in ("first", "second"))
        return {"id": game["table"]}, *(self.people[id] for id in ids)

    def settle(self, round, outcome, by=None):
        return post(
            by or self.organiser, f"{self.path}/settle", round=round, game=0, outcome=outcome
        )


def test_a_league_runs_itself_through_results_no_shows_and_a_restart(own_server):
    server = own_server()
    season, outsider = Season(server.url, 3), named(server.url)
    assert outsider.get(season.path)["organiser"] == season.organiser.player["name"]
    assert "<svg" in outsider.request("GET", f"{season.path}/qr.svg").text
    assert refusal(post(outsider, f"{season.path}/start")) == 403
    did(season.organiser, f"{season.path}/start")
    assert refusal(post(outsider, f"{season.path}/join", name="")) == 409

    table, first, second = season.game(0)
    begun(table, first, second)
    assert season.now()["rounds"][0][0]["status"] == "playing"
    assert refusal(season.settle(0, "first")) == 409
    second.do(table, "resign", seat=1)
    eventually(lambda: len(server.database.execute("SELECT * FROM tables").fetchall()) == 2)
    for person in (first, second):
        person.delete(table).raise_for_status()
    assert refusal(season.settle(0, "second")) == 409

    server.stop()
    outsider.url = own_server().url
    for person in season.people.values():
        person.url = outsider.url
    table, first, _ = season.game(1)
    first.do(table, "resign", seat=0)
    assert season.now()["rounds"][1][0]["status"] == "void"
    assert season.settle(1, None).json()["rounds"][1][0]["status"] == "due"
    assert refusal(season.settle(1, "first", by=outsider)) == 403
    table = season.game(1)[0]
    season.settle(1, "neither").raise_for_status()
    assert first.see(table)["termination"] == "abandoned"

    _, first, second = season.game(2)
    assert refusal(post(outsider, f"{season.path}/players/{first.player['id']}/withdraw")) == 403
    over = did(first, f"{season.path}/players/{first.player['id']}/withdraw")
    assert (over["status"], over["rounds"][2][0]["outcome"]) == ("over", "second")
    assert sum(row["score"] for row in over["standings"]) == 3 + 2
    assert sum(row["games"] for row in ratings(outsider).values()) == 2
    assert [league["status"] for league in second.get("/leagues")] == ["over"]
    season.organiser.request("DELETE", season.path).raise_for_status()
    assert not second.get("/leagues")


def test_a_new_table_is_offered_only_where_it_would_be_made(own_server):
    season = Season(own_server().url, 4)
    did(season.organiser, f"{season.path}/start")

    def offers():
        return [game["can_replay"] for games in season.now()["rounds"] for game in games]

    assert offers() == [False, False]
    season.settle(0, "first").raise_for_status()
    assert offers() == [True, False]
    season.settle(0, None).raise_for_status()
    did(season.organiser, f"{season.path}/players/{season.game(0)[1].player['id']}/withdraw")
    assert offers() == [False, False] and refusal(season.settle(0, None)) == 409
    did(season.organiser, f"{season.path}/settle", round=0, game=1, outcome="shared")
    assert offers() == [False] * 4


def test_whoever_stays_in_a_round_robin_gets_every_walkover(own_server):
    season = Season(own_server().url, 4)
    did(season.organiser, f"{season.path}/start")
    for id in [*season.people][1:]:
        league = did(season.organiser, f"{season.path}/players/{id}/withdraw")
    best = league["standings"][0]
    assert (league["status"], best["score"]) == ("over", 3)
    assert league["entrants"][best["entrant"]]["is_me"]


def test_a_round_that_a_crash_held_up_begins_at_the_next_start(own_server, monkeypatch):
    server = own_server()
    season = Season(server.url, 3)
    did(season.organiser, f"{season.path}/start")
    table, first, second = season.game(0)
    monkeypatch.setattr(server.services.club.leagues, "update_soon", lambda _: None)
    second.do(begun(table, first, second), "resign", seat=1)
    server.stop()
    database = own_server().database
    eventually(lambda: len(database.execute("SELECT * FROM tables").fetchall()) == 2)


def test_a_league_with_expansions_is_played_and_rated_with_them(server):
    season = Season(server.url, 2, expansions=["orient", "cities"])
    assert refusal(post(season.organiser, "/leagues", name="A", expansions=["castles"])) == 422
    did(season.organiser, f"{season.path}/start")
    table, first, second = season.game(0)
    second.do(begun(table, first, second), "resign", seat=1)
    rated_win(second, first)
    [listed], both = first.get("/leagues"), ["cities", "orient"]
    assert listed["expansions"] == first.see(table)["rules"]["expansions"] == both
    page = first.get(f"/players/{first.player['id']}")
    assert page["games"] == 2
    assert {(*row["expansions"], row["wins"]) for row in page["played_with"]} == {(*both, 1), (0,)}
    exported = ZipFile(io.BytesIO(first.request("GET", "/me/games.zip").content))
    results = json.loads(exported.read("player.json"))["results"]
    assert [result["rules"]["expansions"] for result in results] == [both, []]


def test_a_league_that_was_stored_without_expansions_has_none():
    stored = msgspec.to_builtins(new_league("swiss", 4))
    del stored["expansions"]
    assert msgspec.convert(stored, League).rules == Rules()
