import sqlite3
from contextlib import closing

import pytest
from ladder_client import Client, faults_of, greedy, new_bot, row_of
from table_client import FRIEND, Person, eventually, me, refusal
from websockets.exceptions import ConnectionClosed

import splendor
from splendor.bots import wire
from splendor.server.ladder import challenges, link, referee, store


def test_a_game_is_watched_rated_once_and_shows_the_bot_only_its_seat(server, ann, ben):
    def reserving(request):
        return "reserve deck1" if request["view"]["turn"] < 2 else greedy(request)

    bot = new_bot(ann)
    with Client(server.url, bot) as client:
        first = client.next("request")
        client.send("move", id=first["id"], move=reserving(first["request"]))
        second, id = client.next("request"), first["request"]["game"]
        assert id in [game["id"] for game in ben.get("/ladder")["playing"]]
        live = ann.get(f"/ladder/games/{id}")
        hand = live["positions"][-1]["view"]["players"][first["request"]["view"]["seat"]]
        assert hand["reserved"] == [-1] and live["game"]["score"] is live["record"] is None
        assert refusal(ann.request("GET", f"/ladder/games/{id}/record")) == 409
        client.send("leave")
        client.send("move", id=second["id"], move=greedy(second["request"]))
        result = client.play()
        assert client.next()["type"] == "bye"

    game = splendor.loads(ben.request("GET", f"/ladder/games/{id}/record").text)
    seat = result["seat"]
    assert (game.names[seat], game.names[1 - seat]) == (bot["name"], "Novice")
    assert result["score"] == (seat in game.winners) / len(game.winners)
    for request in client.requests:
        assert request.keys() == {"protocol", "game", "seconds", "view", "legal", "history"}
        assert request["view"] == game.known_view(seat, len(request["history"])).to_json()
    rest = ben.get(f"/ladder/games/{id}?known={len(live['log'])}")
    assert len(live["log"] + rest["log"]) == game.step_count == len(rest["log"]) + rest["known"]
    assert rest["positions"][0] == live["positions"][-1] and rest["verdict"]
    row = eventually(lambda: (row := row_of(ben, bot))["rating"] and row)
    assert row["games"] == 1 and row["low"] < row["rating"] < row["high"]
    rows = ben.get("/ladder")["bots"]
    assert rows == sorted(rows, key=lambda row: -row["rating"]) and rows[0]["rating"] == 1312


def test_each_kind_of_fault_forfeits_and_only_the_owner_sees_why(server, ann, ben, monkeypatch):
    bot = new_bot(ann)
    with Client(server.url, bot) as client:
        client.send("move", id=client.next("request")["id"], move="buy 999")
        assert client.next()["code"] == "ladder.fault.illegal"
        assert client.next("result")["score"] == 0 and not row_of(ann, bot)["online"]
        client.send("ready")
        client.send("fault", id=client.next("request")["id"], reason="secret\x1b[2J")
        assert client.next("result")["termination"] == "forfeit"
    monkeypatch.setattr(referee, "BANK_SECONDS", 0)
    with Client(server.url, bot) as client:
        assert client.next("fault")["code"] == "ladder.fault.late"
        client.next("result")
    monkeypatch.setattr(referee, "BANK_SECONDS", 0.3)
    with Client(server.url, bot) as client:
        client.next("request")  # The bot leaves, as if to avoid a loss.
    eventually(lambda: row_of(ann, bot)["games"] == 4)

    faults = faults_of(ann, bot)
    kinds = [fault["code"].rpartition(".")[2] for fault in faults]
    assert kinds == ["away", "late", "reported", "illegal"]
    assert faults[2]["detail"] == "The bot failed: secret?[2J"
    page = ben.get(f"/ladder/bots/{bot['id']}")
    assert page["rivals"] == [{"id": "novice", "name": "novice", "won": 0, "drawn": 0, "lost": 4}]
    starts = [game["bots"][0]["id"] == bot["id"] for game in page["finished"]]
    assert starts in ([True, False] * 2, [False, True] * 2)
    game = f"/ladder/games/{faults[2]['game']}"
    for path in "/ladder", f"/ladder/bots/{bot['id']}", game, f"{game}/record":
        assert "secret" not in ben.request("GET", path).raise_for_status().text


def test_a_bot_that_reconnects_goes_on_and_the_round_cap_is_a_draw(server, ann, monkeypatch):
    monkeypatch.setattr(referee, "ROUND_CAP", 3)
    bot = new_bot(ann)
    with Client(server.url, bot) as old:
        asked = old.next("request")
        with Client(server.url, bot) as new:
            with pytest.raises(ConnectionClosed) as closed:
                old.next()
            again = new.next("request")
            assert (again["id"], again["request"]) == (asked["id"], asked["request"])
            new.send("leave")
            new.socket.send('{"type": "move", "id": "x"}')
            assert new.next()["code"] == "server.field.not_integer"
            new.send("move", id=again["id"], move=greedy(again["request"]).upper())
            result = new.play()
    assert closed.value.rcvd.code == wire.REPLACED
    assert (result["score"], result["termination"]) == (0.5, "round cap")


def test_a_restart_costs_nobody_a_game_and_storage_is_bounded(own_server, tmp_path, monkeypatch):
    monkeypatch.setattr(referee, "ROUND_CAP", 1)
    monkeypatch.setattr(store, "RATED_GAMES", 3)
    server = own_server()
    ann = Person(server.url)
    bot = new_bot(ann, "Deep")
    with Client(server.url, bot) as client:
        played = [client.play()["game"] for _ in range(5)]
        cut_short = client.next("request")["request"]["game"]
        server.stop()

    server = own_server()
    ann.url = server.url
    row = row_of(ann, bot)
    assert row["games"] == 5 and row["high"] < 1000 and not faults_of(ann, bot)
    assert [game["id"] for game in ann.get("/ladder")["finished"]] == played[:1:-1]
    for id in played[1], cut_short:
        assert refusal(ann.request("GET", f"/ladder/games/{id}")) == 404
    assert not server.services.ladder._tasks and not server.services.ladder._timer
    ann.request("DELETE", f"/me/bots/{bot['id']}")
    assert "Former bot" in ann.request("GET", f"/ladder/games/{played[-1]}/record").text
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as database:
        assert database.execute("SELECT count(*) FROM ladder_games").fetchall() == [(3,)]
        assert "Deep" not in "".join(database.iterdump())


def test_a_person_challenges_a_bot_which_is_marked_and_stays_unrated(own_server, monkeypatch):
    server = own_server(ladder_games=0)
    ann, ben = Person(server.url), Person(server.url)
    bot, seats = new_bot(ann, "McDeep"), [{"kind": "bot", "bot": "McDeep"}, me()]
    assert refusal(ben.request("POST", "/tables", json={"seats": seats})) == 409
    with Client(server.url, bot) as client:
        eventually(lambda: row_of(ann, bot)["online"])
        table = ben.create(*seats)
        assert table["seats"][0]["name"] == table["seats"][0]["bot"] == "McDeep (bot)"
        asked = client.next("request")
        assert table["id"] not in str(asked) and "Ann" not in str(asked)
        assert ben.attempt(ben.create(me(), FRIEND), "seats/1/bot", bot="McDeep (bot)").is_error
    eventually(lambda: not row_of(ann, bot)["online"])
    with Client(server.url, bot) as client:
        client.send("move", id=client.next("request")["id"], move="take WUG")
        assert ben.move(table)["log"][0]["sentence"].startswith("McDeep (bot) took")
        client.send("move", id=client.next("request")["id"], move="pass")
        assert client.next("result") | {"game": 0} == {
            "type": "result",
            "game": 0,
            "rival": None,
            "seat": 0,
            "score": 0,
            "points": [0, 0],
            "termination": "forfeit",
        }
        assert ben.see(table)["termination"] == "forfeit"
        assert refusal(ben.attempt(table, "rematch")) == 409

        client.send("ready")
        eventually(lambda: row_of(ann, bot)["online"])
        monkeypatch.setattr(challenges, "HANG_SECONDS", 0)
        slow = ben.create(*seats, {"kind": "bot", "bot": "random"})
        assert ben.my_turn(slow)["seats"][0]["bot"] == "novice"

        client.send("ready")
        eventually(lambda: row_of(ann, bot)["online"])
        rematch = ben.do(table, "rematch")
    eventually(lambda: not row_of(ann, bot)["online"])
    monkeypatch.setattr(link, "RETURN_SECONDS", 0)
    ben.move(rematch)
    assert ben.my_turn(rematch)["termination"] == "forfeit"
    kinds = [fault["code"].rpartition(".")[2] for fault in faults_of(ann, bot)]
    assert kinds == ["away", "late", "illegal"] and row_of(ann, bot)["games"] == 0
