import sqlite3
from contextlib import closing

import pytest
from helpers import SAMPLES
from table_client import NOVICE, Person, eventually, me, refusal

from splendor.server.errors import CannotStart
from splendor.server.live import bot_turns
from splendor.server.storage import tables
from splendor.server.storage.migrations import MIGRATIONS, Migration
from splendor.server.storage.schema import open_database
from splendor.server.workers import bot_moves


def load_sample(path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript((SAMPLES / "tables-version-1.sql").read_text("utf-8"))
    return path


def test_a_version_1_database_opens_and_its_bots_resume(own_server, tmp_path):
    load_sample(tmp_path / "tables.sqlite")
    server = own_server()
    ann = Person(server.url)
    ann.http.headers["Authorization"] = "Bearer sample-secret-of-ann-0000"
    # The list loads no table, so the bot has moved unasked.
    eventually(lambda: ann.get("/tables")[0]["my_turn"])
    kinds = {summary["kind"]: ann.see(summary) for summary in ann.get("/tables")}
    assert {kind: (table["status"], len(table["log"])) for kind, table in kinds.items()} == {
        "solo": ("over", 2),
        "link": ("waiting", 0),
        "device": ("playing", 1),
        "bots": ("playing", 2),
    }
    assert ann.get("/results")[0]["played"] == 1
    assert len(ann.move(kinds["device"])["log"]) == 2


def test_a_migration_is_done_whole_or_not_at_all(tmp_path):
    path, step = load_sample(tmp_path / "old.sqlite"), "ALTER TABLE tables ADD note TEXT"
    with pytest.raises(CannotStart):
        open_database(path, migrations=[*MIGRATIONS, Migration(f"{step}; SELECT nonsense")])
    with closing(open_database(path, migrations=[*MIGRATIONS, Migration(step)])) as database:
        assert database.writer.execute("SELECT count(*), max(note) FROM tables").fetchone() == (
            4,
            None,
        )
    with pytest.raises(CannotStart, match="newer"):
        open_database(path)


def test_seen_deals_outlive_their_migration(tmp_path):
    path = tmp_path / "old.sqlite"
    with closing(open_database(path, migrations=MIGRATIONS[:3])) as old, old.writer:
        old.writer.execute("INSERT INTO seen_deals VALUES ('ann', x'01', 'abc')")
    with closing(open_database(path)) as new:
        assert list(new.writer.execute("SELECT * FROM seen_deals")) == [(1, "ann", b"\1", "abc")]


def test_the_oldest_seen_deals_are_forgotten(own_server, monkeypatch):
    monkeypatch.setattr(tables, "MOST_SEEN_DEALS", 2)
    ann = Person(own_server().url)
    over = [ann.do(ann.create(me(), solo="easy"), "resign", seat=0) for _ in range(3)]
    seen = [ann.get(f"/deals/{table['deal']['code']}")["seen"] for table in over]
    assert seen == [False, True, True]


def test_another_programs_database_is_left_alone(tmp_path):
    path = tmp_path / "other.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(CannotStart, match="another program"):
        open_database(path)
    assert path.read_bytes() == before


def test_a_read_only_disk_refuses_a_move_and_leaves_the_game_whole(own_server):
    server = own_server()
    ann = Person(server.url)
    table = ann.create(me(), solo="easy")
    server.database.execute("PRAGMA query_only = ON")
    refused = ann.attempt(table, "moves", move="take WUG", version=0)
    assert refusal(refused) == refusal(ann.delete(table)) == 507 and "read-only" in refused.text
    assert ann.see(table) == table
    server.database.execute("PRAGMA query_only = OFF")
    assert ann.move(table)["version"] == 1


def test_a_full_disk_makes_no_half_table(own_server):
    server = own_server()
    ann = Person(server.url)
    server.database.execute("PRAGMA max_page_count = 1")  # No more than it has.
    body = {"seats": [me()], "solo": "easy"}
    answers = [ann.request("POST", "/tables", json=body) for _ in range(30)]
    assert refusal(answers[-1]) == 507 and "is full" in answers[-1].text
    assert set(ann.listed()) == {answer.json()["id"] for answer in answers if answer.is_success}


def test_a_bot_waits_for_the_disk(own_server, monkeypatch, caplog):
    server = own_server()

    def choose_as_the_disk_fails(_, view):
        server.database.execute(f"PRAGMA query_only = {'failed' not in caplog.text}")
        return view.legal_moves()[0]

    monkeypatch.setattr(bot_moves, "choose", choose_as_the_disk_fails)
    monkeypatch.setattr(bot_turns, "_DISK_RETRY_SECONDS", 0)
    ann = Person(server.url)
    assert len(ann.my_turn(ann.create(NOVICE, me()))["log"]) == 1
    assert "The database failed" in caplog.text


def test_a_damaged_record_is_reported_without_its_cards(own_server):
    server = own_server(idle_seconds=0.02)
    ann = Person(server.url)
    table = ann.create(me(), solo="easy")
    with server.database:
        server.database.execute("UPDATE events SET event = substr(event, 1, 99)")
    eventually(lambda: not server.live_tables)
    assert ann.fetch(table).json() == {"detail": "The stored record of this game is damaged."}
    assert ann.delete(table).status_code == 204 and ann.listed() == []
