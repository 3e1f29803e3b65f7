import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from table_client import NOVICE, Person, eventually, me, refusal

from splendor.server.infra.database_file import open_database
from splendor.server.infra.errors import CannotStart
from splendor.server.tables import bots as bot_moves
from splendor.server.tables import bots as bot_turns
from splendor.server.tables import store as tables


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
    server.database.execute("PRAGMA max_page_count = 1")  # The file may not grow.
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


def test_a_damaged_record_is_reported_without_its_cards_or_its_id(own_server, caplog):
    server = own_server(idle_seconds=0.02)
    ann = Person(server.url)
    table = ann.create(me(), solo="easy")
    with server.database:
        server.database.execute("UPDATE events SET event = substr(event, 1, 99)")
    eventually(lambda: not server.live_tables)
    assert ann.fetch(table).json()["detail"] == "The stored record of this game is damaged."
    assert table["id"][:4] in caplog.text and table["id"] not in caplog.text
    assert ann.delete(table).status_code == 204 and ann.listed() == []


def test_a_writer_with_an_old_table_fails_and_then_reads_the_new_one(own_server):
    first, second = own_server(), own_server()
    ann = Person(first.url)
    table = ann.create(me(), me("Ben"))
    ann.url = second.url
    moved = ann.move(table, "take WUG")
    ann.url = first.url
    assert refusal(ann.attempt(table, "moves", move="take RR", version=0)) == 409
    assert ann.see(table) == moved


def test_a_write_that_fails_does_not_fail_those_that_share_its_commit(tmp_path):
    async def write_three():
        see = "INSERT INTO seen_deals VALUES (NULL, ?, x'01', 'abc')"
        with closing(open_database(tmp_path / "tables.sqlite")) as database:
            writes = [database.write((see, [name])) for name in ("ann", "ann", "ben")]
            failures = await asyncio.gather(*writes, return_exceptions=True)
            return failures, await database.read("SELECT visitor FROM seen_deals")

    failures, rows = asyncio.run(write_three())
    assert [bool(failure) for failure in failures] == [False, True, False]
    assert rows == [("ann",), ("ben",)]


def test_a_result_is_stored_with_the_end_of_its_game_or_not_at_all(own_server):
    server = own_server()
    ann = Person(server.url)
    table = ann.create(me(), solo="easy")
    server.database.execute("ALTER TABLE results RENAME TO away")
    assert refusal(ann.attempt(table, "resign", seat=0)) == 507
    server.database.execute("ALTER TABLE away RENAME TO results")
    assert (ann.get("/tables")[0]["status"], ann.get("/results")) == ("playing", [])
    ann.delete(ann.do(table, "resign", seat=0))
    assert (ann.listed(), ann.get("/results")[0]["played"]) == ([], 1)


CELLS = {
    "tables": ("updated", "bot_to_move", "summary"),
    "events": ("number", "version", "time", "event"),
    "results": ("ended", "rules", "won", "origin"),
}


@pytest.mark.parametrize("damage", ["'{'", "x'ff00'", "CAST(x'c328' AS TEXT)", "'[]'"])
def test_a_damaged_cell_costs_one_table_at_most(own_server, damage):
    server = own_server()
    ann = Person(server.url)
    sound = ann.do(ann.create(me(), solo="easy"), "resign", seat=0)
    for name, columns in CELLS.items():
        for column in columns:
            table = ann.do(ann.create(me(), solo="hard"), "resign", seat=0)
            row = f"{'id' if name == 'tables' else 'table_id'} = ?"
            row += " AND number = 1" * (name == "events")
            with server.database:
                server.database.execute(
                    f"UPDATE {name} SET {column} = {damage} WHERE {row}", [table["id"]]
                )
            del server.live_tables[table["id"]]
            assert set(ann.listed()) == {sound["id"], table["id"]}
            assert ann.get("/results")[0]["played"] == 1 and ann.get("/daily?day=2027-01-31")
            is_lost = name == "events" and column != "time"
            assert ann.fetch(table).status_code == (410 if is_lost else 200), column
            assert ann.delete(table).status_code == 204


def test_while_another_program_holds_the_lock_reads_go_on(own_server, tmp_path):
    server = own_server()
    server.database.execute("PRAGMA busy_timeout = 30000")
    ann = Person(server.url)
    table = ann.create(me(), solo="easy")
    with (
        closing(sqlite3.connect(tmp_path / "tables.sqlite")) as other,
        ThreadPoolExecutor() as pool,
    ):
        other.execute("BEGIN EXCLUSIVE")
        moving = pool.submit(ann.move, table)
        eventually(server.live_tables[table["id"]].lock.locked)
        assert ann.listed() == [table["id"]] and not moving.done()
        other.rollback()
        table = moving.result()
        server.database.execute("PRAGMA busy_timeout = 0")
        other.execute("BEGIN EXCLUSIVE")
        refused = ann.attempt(table, "resign", seat=0)
    assert refusal(refused) == 507 and "Another program has locked" in refused.text


def test_a_corrupt_database_is_called_so(own_server, tmp_path):
    path, server = tmp_path / "tables.sqlite", own_server()
    ann = Person(server.url)
    table = ann.create(me(), solo="easy")
    query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'events'"
    page, size = server.database.execute(query).fetchone()
    server.stop()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    ann.url = own_server().url
    assert "corrupt" in ann.fetch(table).json()["detail"]
