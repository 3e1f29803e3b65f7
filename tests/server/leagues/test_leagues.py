import io
import json
from zipfile import ZipFile

import msgspec
import pytest
from club_client import Season, begun, did, named, post, rated_win, ratings
from simulated_leagues import new_league
from table_client import eventually, refusal

import splendor
from splendor.rules.variant import Rules
from splendor.server.leagues.league import League
from splendor.server.leagues.store import decode_league
from splendor.server.leagues.views import league_json


def test_a_league_runs_itself_through_results_no_shows_and_a_restart(own_server):
    server = own_server()
    season, outsider = Season(server.url, 3, late_entry=False), named(server.url)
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


def test_a_league_that_was_stored_with_games_for_two_keeps_its_standings():
    def game(first, second, outcome, is_played=False):
        return {"first": first, "second": second, "outcome": outcome, "is_played": is_played}

    stored = msgspec.to_builtins(new_league("round robin", 3))
    stored["rounds"] = [
        [game(1, 2, "second", is_played=True), game(0, None, "first")],
        [game(2, 0, "shared"), game(1, None, "neither")],
        [game(0, 1, "neither"), game(2, None, "first")],
    ]
    shown = league_json(decode_league(json.dumps(stored)), "", {}, {})
    rows = [(row["entrant"], row["score"], row["tiebreak"]) for row in shown["standings"]]
    assert (shown["status"], rows) == ("over", [(2, 2.5, 0.75), (0, 1.5, 1.25), (1, 0, 0)])
    games = [(game["outcome"], game["status"]) for games in shown["rounds"] for game in games]
    assert games[:3] == [("second", "played"), ("first", "settled"), ("shared", "settled")]
    assert games[3] == ("neither", "settled")


def test_a_late_entrant_meets_everybody_while_the_organiser_allows_it(server):
    season, late = Season(server.url, 3), named(server.url)
    season.do("start")
    assert refusal(post(late, f"{season.path}/late-entry", allowed=False)) == 403
    season.do("late-entry", allowed=False)
    assert refusal(post(late, f"{season.path}/join", name="")) == 409
    season.do("late-entry", allowed=True)
    did(late, f"{season.path}/join", name="")
    assert season.do(f"players/{late.player['id']}/withdraw")["players"] == 3
    league = did(late, f"{season.path}/join", name="")
    assert league["entrants"][3]["missed_rounds"] == 1 and league["rounds"][0][1]["scores"] == [0]
    while league["status"] != "over":
        *earlier, games = league["rounds"]
        waiting = next(number for number, game in enumerate(games) if not game["places"])
        league = season.do("settle", round=len(earlier), game=waiting, outcome="shared")
    assert season.scores(late, *season.people.values()) == [1.5] * 4
    assert refusal(post(named(server.url), f"{season.path}/join", name="")) == 409


def test_a_round_is_paired_again_for_a_newcomer_until_a_game_begins(server):
    season, late = Season(server.url, 3, system="swiss", rounds=2), named(server.url)
    season.people[late.player["id"]] = late
    season.do("start")
    closed, first, _ = season.game(0)
    did(late, f"{season.path}/join", name="")
    assert refusal(post(late, f"{season.path}/pair-again")) == 403
    assert [len(game["players"]) for game in season.do("pair-again")["rounds"][0]] == [2, 2]
    assert first.see(closed)["termination"] == "abandoned"
    begun(*season.game(0, 1))
    assert not season.now()["can_pair_again"]
    assert refusal(post(season.organiser, f"{season.path}/pair-again")) == 409
    assert [game["status"] for game in season.now()["rounds"][0]] == ["due", "playing"]


@pytest.mark.parametrize("is_table_gone", [False, True])
def test_a_table_of_four_goes_on_without_the_absent_and_scores_by_place(
    own_server, monkeypatch, is_table_gone
):
    server = own_server()
    season = Season(server.url, 4, system="swiss", table_size=4, rounds=1, rated=is_table_gone)
    players = season.do("start")["rounds"][0][0]["players"]
    assert season.now()["rounds"][0][0]["can_replay"]
    _, ann, absent, ben, cy = season.game(0)
    assert refusal(season.settle(0, "first")) == refusal(season.settle(0, None, absent=[9])) == 422
    assert refusal(season.settle(0, None, absent=players[1:])) == 409
    season.settle(0, None, absent=[players[1]]).raise_for_status()
    table = begun(season.game(0)[0], ann, ben, cy)
    monkeypatch.setattr(server.services.club.leagues, "update_soon", lambda _: None)
    for seat, person in (1, ben), (0, ann), (2, cy):
        person.do(table, "resign", seat=seat)
    eventually(lambda: ann.see(table)["status"] == "over")
    for person in (ann, ben, cy) if is_table_gone else ():
        person.delete(table).raise_for_status()
    game = season.now()["rounds"][0][0]
    assert (game["status"], game["places"]) == ("played", [2, None, 3, 1])
    assert season.scores(ann, absent, ben, cy) == [0.5, 0, 0, 1]
    assert refusal(season.enter(0, places=[1, 2, 3, 4])) == 409


def test_those_who_stay_at_a_larger_table_get_a_new_one_and_the_last_a_walkover(server):
    season = Season(server.url, 3, system="swiss", table_size=3)
    season.do("start")
    _, ann, ben, cy = season.game(0)
    season.do(f"players/{ann.player['id']}/withdraw")
    assert [seat["mine"] for seat in cy.see(season.game(0)[0])["seats"]] == [False, True]
    assert season.do(f"players/{ben.player['id']}/withdraw")["status"] == "over"
    assert season.scores(ann, ben, cy) == [0, 0, 1]


def test_a_cardboard_result_closes_the_table_can_be_corrected_and_is_not_rated(server):
    season = Season(server.url, 3, system="swiss", table_size=3)
    season.do("start")
    table, *people = season.game(0)
    assert refusal(season.enter(0, by=named(server.url), places=[1, 2, 3])) == 403
    for wrong in (
        {},
        {"places": [1, 2]},
        {"places": [1, 2, 4]},
        {"places": [0, 1, 2]},
        {"places": [1, 2, 3], "points": [15, 9, 12]},
        {"places": [1, 2, None], "points": [15, 9, 3]},
    ):
        assert refusal(season.enter(0, **wrong)) == 422
    assert people[0].see(table)["status"] == "playing"
    game = season.enter(0, points=[15, 9, 15]).json()["rounds"][0][0]
    assert (game["status"], game["places"], game["points"]) == ("cardboard", [1, 3, 1], [15, 9, 15])
    assert people[0].see(table)["termination"] == "abandoned"
    assert season.scores(*people) == [0.75, 0, 0.75]
    next_round = season.now()["rounds"][1]
    corrected = season.enter(0, places=[2, 3, 1], points=[15, 9, 15]).json()
    assert season.scores(*people) == [0.5, 0, 1] and corrected["rounds"][1] == next_round
    assert [one.get(f"/players/{one.player['id']}")["games"] for one in people] == [0, 0, 0]
    begun(*season.game(1))
    assert refusal(season.enter(1, places=[1, 2, 3])) == 409


def test_a_league_on_cardboard_opens_no_table_and_has_no_clock(server):
    season = Season(server.url, 3, cardboard=True)
    for wrong in {"rated": True}, {"clock": {"days": 1}}, {"table_size": 4}:
        assert refusal(post(season.organiser, "/leagues", name="A", cardboard=True, **wrong)) == 422
    season.do("start")
    for round, places in enumerate([[2, 1], [1, 1], [1, None]]):
        league = season.enter(round, places=places).json()
    assert [(games[0]["outcome"], games[0]["status"]) for games in league["rounds"]] == [
        ("second", "cardboard"),
        ("shared", "cardboard"),
        ("first", "settled"),
    ]
    assert (league["status"], league["rated"], league["clock"]) == ("over", False, None)
    assert not any(person.listed() for person in season.people.values())


def test_a_game_has_its_leagues_name_at_the_table_in_lists_and_in_its_record(server):
    name = '<b>"Target: 21" # é</b>'
    season = Season(server.url, 2, name=name)
    season.do("start")
    table, first, second = season.game(0)
    assert first.see(table)["league_name"] == first.get("/tables")[0]["league_name"] == name
    second.do(begun(table, first, second), "resign", seat=1)
    record = first.request("GET", f"/tables/{table['id']}/record").text
    assert ("Event", name) in splendor.loads(record).headers
    assert first.do(table, "rematch")["league_name"] is None


def test_an_erased_winner_no_longer_leads_a_finished_league(server):
    season = Season(server.url, 2)
    season.do("start")
    table, first, second = season.game(0)
    second.do(begun(table, first, second), "resign", seat=1)
    assert season.now()["status"] == "over"
    first.request("DELETE", "/me").raise_for_status()
    rows = second.get(season.path)["standings"]
    assert [(row["score"], row["is_ranked"]) for row in rows] == [(0, True), (1, False)]
