import asyncio
import io
import json
import sqlite3
import threading
import zipfile
from contextlib import closing

import pytest
from bga_page import page_of
from helpers import reviewing_with
from library_files import short_game, zip_of
from table_client import FRIEND, Person, eventually, me, refusal

from splendor import Game, dumps
from splendor.rules.game import BotSeat
from splendor.server.coach import idle_reviews
from splendor.server.infra.database_file import open_database
from splendor.server.infra.limits import Rate
from splendor.server.infra.migrations.library import LIBRARY, fill_library
from splendor.server.library.own_games import OwnGames
from splendor.server.players.identity import device_with
from splendor.server.tables.store import TableStore


def blunder(before, move):
    """Faults every move, for missing the same card."""
    facts = {"turn": before.turn + 1, "seat": before.mover, "move": str(move)}
    grade = {"best": f"reserve {before.market[2][0]}", "win": 0.7, "loss": 0.3, "mark": "blunder"}
    return facts | grade | {"chances": [0.5, 0.5], "luck": [0, 0]}


@pytest.fixture(autouse=True)
def quick_reviews(monkeypatch):
    async def ready(*_):
        pass

    reviewing_with(monkeypatch, blunder)
    monkeypatch.setattr("splendor.server.engine.Engine.require", ready)
    monkeypatch.setattr(idle_reviews, "PAUSE_SECONDS", 0.01)


@pytest.fixture
def server(own_server):
    return own_server()


def send(person, content, name="games.zip"):
    response = person.request("POST", "/library/files", params={"name": name}, content=content)
    return response.raise_for_status().json()


def send_games(person, *games):
    return send(person, zip_of({f"{n:02}.splendor": dumps(game) for n, game in enumerate(games)}))


def call_me(person, *names):
    return person.request("POST", "/library/names", json={"names": names}).raise_for_status().json()


def games(person, query=""):
    return person.get(f"/library/games?{query}")["games"]


def files(person, query):
    return [game["file"].removeprefix("games.zip/")[:2] for game in games(person, query)]


def reviewed(person):
    eventually(lambda: not person.get("/library")["unreviewed"])
    return person.get("/progress")


def played_here(ann, ben):
    table = ben.do(ann.create(me(), FRIEND), "sit", name="Ben")
    ann.move(table)
    return ben.do(table, "resign", seat=1)


def test_a_zip_is_listed_by_its_dates_without_copies_or_bad_files(ann, ben):
    typed = dumps(short_game(3)).replace("1. reserve deck2", "Ann reserves deck2")
    content = {
        "a.splendor": dumps(short_game(1, date="2023-05-06")),
        "b.html": page_of(short_game(1)),
        "c.splendor": "Format: splendor 9",
        "d 2024-01-02.splendor": dumps(short_game(2)),
        "e.splendor": dumps(Game(seed=1)),
        "f.png": b"\0",
        "g.txt": typed,
    }
    report = send(ann, zip_of(content))
    assert (report["added"], report["duplicates"], report["skipped"]) == (3, 1, ["games.zip/f.png"])
    failed = [(each["file"], each["code"]) for each in report["failed"]]
    assert failed == [
        ("games.zip/c.splendor", "common.at_line"),
        ("games.zip/e.splendor", "library.unfinished"),
    ]
    assert [each["file"] for each in report["noted"]] == ["games.zip/g.txt"]
    assert [game["date"] for game in games(ann)] == [None, "2024-01-02", "2023-05-06"]
    assert ann.listed() == [game["id"] for game in games(ann)]
    assert send(ann, page_of(short_game(2)), "frame.html")["duplicates"] == 1
    assert (games(ben), ben.get("/library")["suggested"]) == ([], [])
    assert send(ben, zip_of(content))["added"] == 3


def test_claimed_games_all_reach_progress_and_exercises_but_no_rating(ann, server):
    send_games(ann, *(short_game(seed, ["Ann", f"Rival {seed}"], turns=3) for seed in range(52)))
    assert ann.get("/library")["suggested"][0] == {"name": "Ann", "games": 52}
    assert reviewed(ann)["games"] == []
    assert call_me(ann, "ANN")["unclaimed"] == 0
    seen = reviewed(ann)
    assert (len(seen["games"]), seen["due"], seen["imported"]) == (
        52,
        52,
        {"played": 52, "won": 52},
    )
    assert games(ann)[0]["accuracy"] == seen["games"][-1]["accuracy"]
    exercise = ann.get("/exercises/next")
    path = f"/exercises/{exercise['table']}/{exercise['at']}"
    assert ann.request("POST", path, json={"move": None}).json()["answer"]["best"]
    assert (ann.get("/progress")["due"], seen["against"]) == (51, [])
    assert not server.database.execute("SELECT * FROM results").fetchall()


def test_a_name_is_remembered_and_a_claim_can_be_corrected(ann, ben):
    def seats():
        by_file = sorted(games(ann), key=lambda game: game["file"])
        return [[n for n, seat in enumerate(g["seats"]) if seat["held"]] for g in by_file]

    def choose(person, seat):
        return person.request("POST", f"/library/games/{first['id']}/seat", json={"seat": seat})

    call_me(ann, "Ann")
    send_games(ann, short_game(1), short_game(2, ["Cy", "ann"]), short_game(3, ["Ben", "Cy"]))
    assert (seats(), files(ann, "source=unclaimed")) == ([[0], [1], []], ["02"])
    [first] = games(ann, "search=00.splendor")
    assert [refusal(choose(ben, 1)), refusal(choose(ann, 2))] == [404, 404]
    choose(ann, 1).raise_for_status()
    assert (seats(), reviewed(ann)["imported"]) == ([[1], [1], []], {"played": 2, "won": 0})
    assert ann.get("/exercises/next")["at"] % 2 == 1
    call_me(ann, "Ben", "Cy")
    assert seats() == [[1], [0], []]
    choose(ann, None).raise_for_status()
    assert (seats(), ann.get("/library")["unclaimed"]) == ([[], [0], []], 1)


def test_the_author_of_a_bot_can_claim_its_seat(ann):
    game = short_game(1, ["Novice", "Ben"])
    game.bots[0] = BotSeat("novice")
    call_me(ann, "Novice")
    send_games(ann, game)
    assert reviewed(ann)["due"] == 1


def test_games_are_searched_filtered_and_deleted(ann, ben):
    here = played_here(ann, ben)
    call_me(ann, "Ann")
    send_games(
        ann,
        short_game(1, ["Ann", "Zoë"], date="2024-03-05"),
        short_game(2, ["Ann", "Zoë"], loser=0, date="2024-04-05"),
        short_game(3, ["Ann", "100%"], date="2023-03-05"),
    )
    assert files(ann, "search=ZOË") == ["01", "00"]
    assert files(ann, "search=zoë 2024-03") == files(ann, "search=zo&outcome=won") == ["00"]
    assert (files(ann, "search=%25"), files(ann, "outcome=lost")) == (["02"], ["01"])
    assert files(ann, "players=3") == files(ann, "outcome=unfinished") == []
    page = ann.get("/library/games?source=imported&offset=1&limit=1")
    assert (page["count"], [game["date"] for game in page["games"]]) == (3, ["2024-03-05"])
    ann.see(gone := page["games"][0])
    ann.request("DELETE", "/library/games?outcome=won").raise_for_status()
    assert [game["file"] for game in games(ann)] == [None, "games.zip/01.splendor"]
    assert (refusal(ann.fetch(gone)), games(ann, "source=played")[0]["id"]) == (404, here["id"])


def test_a_game_played_here_is_not_imported_or_counted_again(ann, ben, server):
    table = played_here(ann, ben)
    server.database.execute("UPDATE tables SET fingerprint = NULL")  # Schema 10 stored none.
    server.database.commit()
    report = send(ann, ann.request("GET", "/me/games.zip").content)
    assert (report["added"], report["duplicates"], report["failed"]) == (0, 1, [])
    call_me(ann, "Ann")
    ann.open(ann.fetch(table, "/record").content)
    eventually(lambda: not ann.get("/progress")["unreviewed"])
    assert [game["table"] for game in reviewed(ann)["games"]] == [table["id"]]


def test_reviews_go_on_unasked_after_a_restart(own_server, monkeypatch):
    is_held, go = threading.Event(), threading.Event()
    reviewing_with(monkeypatch, lambda *step: is_held.set() or (go.wait(30) and blunder(*step)))
    server = own_server()
    send_games(Person(server.url), short_game(1), short_game(2))
    is_held.wait(30)
    server.stop()
    go.set()
    server = own_server()
    eventually(lambda: server.database.execute("SELECT count(*) FROM reports").fetchone() == (2,))


def test_the_library_follows_a_join_an_export_and_an_erasure(ann, server):
    phone = Person(server.url)
    send_games(ann, short_game(1), short_game(2, date="2024-03-05"))
    send_games(phone, short_game(1), short_game(3))
    call_me(phone, "Ann")
    key = ann.request("POST", "/me/link").json()["key"]
    phone.request("POST", "/me/claim", json={"key": key}).raise_for_status()
    assert reviewed(ann)["imported"]["played"] == len(ann.get("/progress")["games"]) == 3
    with zipfile.ZipFile(io.BytesIO(ann.request("GET", "/me/games.zip").content)) as export:
        about = json.loads(export.read("player.json"))
        assert sum(name.startswith("2024-03-05-") for name in export.namelist()) == 1
    assert (about["names"], [game["seat"] for game in about["imports"]]) == (["Ann"], [0] * 4)
    ann.request("DELETE", "/me").raise_for_status()
    left = " UNION ALL ".join(f"SELECT 1 FROM {name}" for name in ("tables", "imports", "aliases"))
    eventually(lambda: not server.database.execute(left).fetchall())


@pytest.mark.parametrize(
    ("limits", "added", "code"),
    [
        ({"visitor_tables": 10}, 9, "library.full"),
        ({"address_imports": Rate(0, 11)}, 10, "library.too_fast"),
    ],
)
def test_an_import_stops_at_a_limit_and_leaves_room_to_play(
    own_server, monkeypatch, limits, added, code
):
    monkeypatch.setattr("splendor.server.library.importer._SLICE_SECONDS", 30)
    ann = Person(own_server(**limits).url)
    report = send_games(ann, *(short_game(seed, turns=1) for seed in range(12)))
    assert (report["added"], report["stopped"]["code"]) == (added, code)
    assert ann.create(me(), FRIEND)


def test_a_record_that_would_spoil_a_first_attempt_is_refused(ann, server):
    table = ann.create(me(), solo="easy")
    game = server.live_tables[table["id"]].table.game.copy()
    game.resign(0)
    assert [each["code"] for each in send_games(ann, game)["failed"]] == ["daily.spoils_running"]


def test_own_games_come_with_their_seats_rivals_and_reviews(ann, ben, server, tmp_path):
    here = played_here(ann, ben)
    call_me(ann, "Ann")
    send_games(ann, short_game(1, ["Cy", "Ann"], date="2024-03-05"), short_game(2, ["Cy", "Di"]))
    eventually(lambda: not ann.get("/library")["unreviewed"])
    server.stop()

    async def load():
        with closing(open_database(tmp_path / "tables.sqlite")) as database:
            own = OwnGames(database, TableStore(database))
            return [game async for game in own.games(device_with(ann.secret))]

    played, imported = asyncio.run(load())
    assert (played.table, played.seat, played.rivals, played.review) == (
        here["id"],
        0,
        ["Ben"],
        None,
    )
    assert (imported.seat, imported.rivals, len(imported.review)) == (1, ["Cy"], 4)


def test_schema_10_keeps_its_exercises_and_gains_its_opened_records(own_server, tmp_path):
    server = own_server()
    ann = Person(server.url)
    call_me(ann, "Ann")
    ann.open(dumps(short_game(1)))
    before = reviewed(ann)
    server.stop()
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as database:
        database.executescript(
            """DROP TABLE imports; DROP TABLE aliases; DROP INDEX tables_by_fingerprint;
            ALTER TABLE tables DROP fingerprint; ALTER TABLE mistakes DROP oversight;"""
            + LIBRARY
        )
        list(fill_library(database))
        database.commit()
    ann.url = own_server().url
    assert ann.get("/library")["unclaimed"] == 1
    assert call_me(ann, "Ann")["unreviewed"] == 0
    assert ann.get("/progress") == before and before["due"] == 1
