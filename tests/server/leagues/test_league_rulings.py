"""A league follows the host's rulings and suspensions."""

from club_client import Season, begun, post
from host_client import host_of
from table_client import eventually, refusal

from splendor.server.players.rulings import entering_ruling


def pairings(league):
    return [[(game["players"], game["table"]) for game in games] for games in league["rounds"]]


def test_a_void_game_scores_nothing_until_it_is_undone_and_the_pairings_stand(own_server):
    server = own_server()
    season, host = Season(server.url, 3, system="swiss", rounds=2), host_of(server)
    season.do("start")
    table, winner, loser = season.game(0)
    loser.do(begun(table, winner, loser), "resign", seat=1)
    before = season.do("settle", round=1, game=0, outcome="shared")
    assert before["status"] == "over"

    void = host.do("void", table=table["id"], reason="<b>An engine</b>")
    after = season.now()
    game = after["rounds"][0][0]
    assert (game["status"], game["outcome"], game["scores"]) == ("ruled", "neither", [0, 0])
    assert game["ruling"] == {"kind": "void", "reason": "<b>An engine</b>"}
    assert season.scores(winner) == [0.5] and pairings(after) == pairings(before)
    for answer in season.settle(0, "first"), season.settle(0, None), season.enter(0, places=[1, 2]):
        assert answer.json()["code"] == "leagues.ruled"
    host.undo(void)
    assert season.now() == before


def test_a_correction_goes_to_the_right_players_when_one_was_absent(own_server):
    server = own_server()
    season = Season(server.url, 3, system="swiss", table_size=3)
    players = season.do("start")["rounds"][0][0]["players"]
    _, absent, ann, ben = season.game(0)
    season.settle(0, None, absent=players[:1]).raise_for_status()
    table = ben.do(begun(season.game(0)[0], ann, ben), "resign", seat=1)
    host_of(server).do("correct", table=table["id"], places=[2, 1], reason="A slip")
    assert season.scores(absent, ann, ben) == [0, 0, 1]


def test_a_ruling_that_a_crash_kept_from_the_league_counts_in_the_next_pairing(
    own_server, monkeypatch
):
    server = own_server()
    season = Season(server.url, 4, system="swiss")
    season.do("start")
    _, other_winner, _ = season.game(0, 1)
    season.do("settle", round=0, game=1, outcome="first")
    table, first, second = season.game(0)
    monkeypatch.setattr(server.services.club.leagues, "update_soon", lambda _: None)
    second.do(begun(table, first, second), "resign", seat=1)
    with server.database as database:
        database.execute(*entering_ruling(table["id"], 1, [2, 1], "A slip", 0))
    server.stop()
    server = own_server()
    eventually(lambda: len(server.database.execute("SELECT * FROM tables").fetchall()) == 4)
    for person in season.people.values():
        person.url = server.url
    assert {*season.game(1)[1:]} == {second, other_winner}


def test_a_suspended_player_is_neither_ranked_nor_paired_until_that_is_undone(own_server):
    server = own_server()
    season = Season(server.url, 4, system="swiss", table_size=4, rounds=4)
    host, cheat = host_of(server), [*season.people.values()][1]
    season.do("start")
    people = season.game(0)[1:]
    season.enter(0, places=[1 if one is cheat else 2 for one in people]).raise_for_status()
    leader = season.now()["standings"][0]["entrant"]
    begun(*season.game(1))

    suspension = host.do("suspend", player=cheat.player["id"], reason="An engine")
    league = season.now()
    last, game = league["standings"][-1], league["rounds"][1][0]
    assert (last["entrant"], last["score"], last["is_ranked"]) == (leader, 1, False)
    assert (game["absent"], game["status"]) == ([leader], "due")
    assert leader not in season.settle(1, "neither").json()["rounds"][2][0]["players"]
    assert refusal(post(cheat, f"{season.path}/join", name="")) == 403

    host.undo(suspension)
    league = season.settle(2, "neither").json()
    assert (
        leader == league["standings"][0]["entrant"] and leader in league["rounds"][3][0]["players"]
    )
