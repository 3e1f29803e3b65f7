"""Databases that earlier releases wrote.

`tables-version-4.jsonl` holds what the server that wrote `tables-version-4.sql` answered.
"""

import errno
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from club_client import did, post, ratings
from helpers import SAMPLES, assert_subset
from ladder_client import Client
from live_server import LiveServer
from table_client import Person, eventually, refusal

from splendor.server.infra import copies
from splendor.server.infra.database_file import open_database
from splendor.server.infra.errors import CannotStart
from splendor.server.infra.migrations import MIGRATIONS, Migration
from splendor.server.tables.store import read_summary, replay
from splendor.server.tables.summary import summary_of

ANSWERS = list(map(json.loads, (SAMPLES / "tables-version-4.jsonl").read_bytes().splitlines()))


def load_sample(path, version=4, then=""):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            (SAMPLES / f"tables-version-{version}.sql").read_text("utf-8") + then
        )
    return path


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return [*database.iterdump(), database.execute("PRAGMA user_version").fetchone()]


def known_as(server, secret):
    person = Person(server.url)
    person.http.headers["Authorization"] = f"Bearer sample-secret-of-{secret}"
    return person


def corrected(old):
    """Returns an old answer with that server's faults corrected.

    It showed the two seats that Cy left to bots under Cy's name, and called an unnamed player
    "You". It showed the seats of an opened record (the one finished game on a device) as Ann's.
    Its reviews are by an older reviewer, so they wait to be worked out again.
    """
    if isinstance(old, list):
        return list(map(corrected, old))
    is_opened_record = (old.get("kind"), old.get("status")) == ("device", "over")
    if old.get("decisions"):
        return {"first": 0, "decisions": [], "seats": None}
    for seat in old.get("seats") or []:
        if seat.get("name") == "You":
            seat["name"] = "Player"
        if is_opened_record:
            seat["mine"] = False
        if seat.get("name") == "Cy" and seat["bot"]:
            left = "resigned" if seat["bot"] == "novice" else "replaced"
            seat |= {"name": seat["bot"].title(), "left": left, "left_by": "Cy"}
            if old.get("verdict"):
                old["verdict"] = old["verdict"].replace("Cy", "Novice") + " Cy resigned."
    return old


def assert_same_record(old, new):
    new = re.sub(r"Date: .* UTC\n", "", new)
    if "Player: Cy\nBot: player 3" in old:
        old = old.replace("Player: Cy", "Player: Novice")
        new, handovers = re.subn(r"Handover: player 3 .*, resigned, was person Cy\n", "", new)
        assert handovers == 1
    assert new == old.replace("Player: You\n", "Player: Player\n")


def assert_same_answers(server):
    people = {name: known_as(server, f"{name}-00000") for name in ("ann", "ben", "cy")}
    for old in ANSWERS:
        new = people[old["person"]].request("GET", old["path"]).raise_for_status()
        if old["path"].endswith("record"):
            assert_same_record(old["answer"], new.text)
        else:
            assert_subset(corrected(old["answer"]), new.json())


def test_schema_4_gives_the_same_answers_and_its_games_go_on(own_server, tmp_path):
    load_sample(tmp_path / "tables.sqlite")
    server = own_server()
    assert_same_answers(server)
    assert "Better was" not in "".join(server.database.iterdump())
    ann = known_as(server, "ann-00000")
    due = [ann.see(summary) for summary in ann.get("/tables") if summary["my_turn"]]
    assert len(due) >= 3
    for table in due:
        assert ann.move(table)["version"] == table["version"] + 1


def test_the_command_copies_the_database_first_and_says_where(tmp_path):
    path, copy = load_sample(tmp_path / "tables.sqlite"), tmp_path / "tables.sqlite.schema-4"
    before = dump(path)
    with LiveServer(path) as server:
        assert str(copy) in server.errors
    assert dump(copy) == before


@pytest.mark.parametrize("share", [0.1, 0.6, 1])
def test_a_kill_during_the_upgrade_loses_nothing(own_server, tmp_path, share):
    path = load_sample(tmp_path / "tables.sqlite")
    before = dump(path)
    upgrade = f"""
import os, pathlib, sys
from splendor.server.infra.database_file import open_database
from splendor.server.tables.store import read_summary, replay
from splendor.server.tables.summary import summary_of
open_database(pathlib.Path(sys.argv[1]), lambda _, done: done >= {share} and os._exit(9))
"""
    assert subprocess.run([sys.executable, "-c", upgrade, path]).returncode == 9
    assert dump(path) == before
    assert_same_answers(own_server())


def test_no_upgrade_begins_under_an_older_server(tmp_path):
    path = load_sample(tmp_path / "tables.sqlite")
    with closing(sqlite3.connect(path)) as older:
        older.execute("PRAGMA journal_mode = WAL")
        older.execute("SELECT * FROM tables").fetchall()
        with pytest.raises(CannotStart, match="an older Splendor"):
            open_database(path)
    open_database(path).close()


def test_no_upgrade_begins_without_its_copy(tmp_path, monkeypatch):
    path = load_sample(tmp_path / "tables.sqlite")
    before = dump(path)

    def fill_the_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(copies, "move_into_place", fill_the_disk)
    with pytest.raises(CannotStart, match="cannot copy the games"):
        open_database(path)
    assert dump(path) == before


@pytest.mark.parametrize("column", ["record", "holders", "origin", "code"])
def test_a_table_that_was_damaged_costs_only_itself(own_server, tmp_path, column):
    listed = ANSWERS[0]["answer"]
    solo = next(summary for summary in listed if summary["kind"] == "solo")
    damage = f"UPDATE tables SET {column} = x'ff00' WHERE id = '{solo['id']}'"
    load_sample(tmp_path / "tables.sqlite", then=damage)
    ann = known_as(own_server(), "ann-00000")
    assert refusal(ann.fetch(solo)) == 410
    assert all(ann.fetch(summary).is_success for summary in listed if summary != solo)


def test_a_version_1_database_opens_and_its_bots_resume(own_server, tmp_path):
    load_sample(tmp_path / "tables.sqlite", 1)
    ann = known_as(own_server(), "ann-0000")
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
    path, step = load_sample(tmp_path / "old.sqlite", 1), "ALTER TABLE tables ADD note TEXT"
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


def without_ratings(old):
    """Schema 8 has put ratings on another scale."""
    if isinstance(old, dict):
        return {key: without_ratings(value) for key, value in old.items() if key != "rating"}
    return list(map(without_ratings, old)) if isinstance(old, list) else old


def test_schema_7_keeps_its_players_ratings_leagues_keys_and_clocks(own_server, tmp_path):
    load_sample(tmp_path / "tables.sqlite", 7)
    sample, server = json.loads((SAMPLES / "tables-version-7.json").read_bytes()), own_server()
    phone = known_as(server, "phone-00000")
    for old in sample["answers"]:
        new = phone.get(old["path"])
        if old["path"] == "/standings":
            new["players"].sort(key=lambda player: player["name"])
        assert_subset(without_ratings(old["answer"]), new)
    # Ann beat Ben, lost to him, and beat Cy.
    history = phone.get("/players/3g46gagv98")["history"]
    assert [after["rating"] for after in history] == [1586, 1492, 1545]
    assert phone.move({"id": sample["timed"]})["times"]["running"] == 1
    claimed = Person(server.url).request("POST", "/me/claim", json={"key": sample["recovery_key"]})
    assert claimed.json()["player"]["name"] == "Ann"


def test_players_whose_names_now_look_alike_keep_them(own_server, tmp_path):
    alike = "\u0410nn"
    renaming = f"UPDATE players SET name = '{alike}', likeness = '\u0430nn' WHERE name = 'Ben'"
    load_sample(tmp_path / "tables.sqlite", 7, then=renaming)
    server = own_server()
    ann = known_as(server, "phone-00000")
    assert (ratings(ann)["Ann"]["games"], ratings(ann)[alike]["games"]) == (3, 2)
    assert did(ann, "/me", name="Ann")["player"]["name"] == "Ann"
    assert refusal(post(ann, "/me", name=alike)) == 409
    query = "SELECT count(*) FROM players WHERE likeness = 'ann'"
    assert server.database.execute(query).fetchone() == (2,)


def upgraded_rows(path, changes, query):
    with closing(open_database(load_sample(path, 7, then=changes))) as database:
        return [cell for (cell,) in database.writer.execute(query)]


def test_old_results_get_the_extra_nobles_from_their_tables(tmp_path):
    changes = """
        UPDATE tables SET summary = replace(summary, '"extra_nobles":false', '"extra_nobles":true')
            WHERE id = 'gnz5vsmpqy82';
        UPDATE tables SET summary = x'ff00' WHERE id = 'fawhn7ugedhq';
        DELETE FROM tables WHERE id = 'kkdsdyjvc37w';
    """
    query = "SELECT table_id FROM results WHERE json_extract(rules, '$.extra_nobles')"
    assert upgraded_rows(tmp_path / "old.sqlite", changes, query) == ["gnz5vsmpqy82"] * 2


def test_old_games_keep_the_order_in_which_they_were_rated(tmp_path):
    first_has_a_wrong_date = """
        UPDATE ratings SET ended = 3e9
            WHERE ended IN (SELECT ended FROM results WHERE table_id = 'fawhn7ugedhq');
        UPDATE results SET ended = 3e9 WHERE table_id = 'fawhn7ugedhq';
    """
    query = "SELECT table_id FROM unrated ORDER BY sequence"
    tables = upgraded_rows(tmp_path / "old.sqlite", first_has_a_wrong_date, query)
    assert tables == ["fawhn7ugedhq", "gnz5vsmpqy82", "kkdsdyjvc37w"]


def upgraded_tables(path, version, changes=""):
    """Returns each table, replayed from its events, with its stored summary."""
    with closing(open_database(load_sample(path, version, changes))) as database:
        rows = database.writer.execute
        query = "SELECT number, version, event FROM events WHERE table_id = ?"
        return [
            (replay(id, rows(query, [id]).fetchall()), read_summary(summary))
            for id, summary in rows("SELECT id, summary FROM tables").fetchall()
        ]


CY_HAS_NO_NAME = """UPDATE tables SET record = replace(record, 'Player: Cy', 'Player: You'),
    digest = replace(digest, '"Cy"', '"You"');"""
CY_IS_ONLY_IN_THE_RECORD = """UPDATE tables SET holders = json_set(holders, '$[2]', NULL)
    WHERE record LIKE '%Player: Cy_Bot: player 3 from%';"""


@pytest.mark.parametrize(
    ("version", "changes", "departed"),
    [
        (1, "", set()),
        (4, "", {"Cy"}),
        (4, CY_HAS_NO_NAME, {"Player"}),
        (4, CY_IS_ONLY_IN_THE_RECORD, {"Cy"}),
        (7, "", set()),
    ],
    ids=["1", "4", "4, unnamed", "4, from a record", "7"],
)
def test_old_tables_and_summaries_get_todays_names(tmp_path, version, changes, departed):
    tables = upgraded_tables(tmp_path / "old.sqlite", version, changes)
    for table, summary in tables:
        assert summary == summary_of(table)
        assert "You" not in table.game.names
    assert {seat.left_by for _, summary in tables for seat in summary.seats} == {None, *departed}


@pytest.mark.parametrize("cell", ["x'ff00'", "'null'", "'{}'", """'{"record": "Player: You"}'"""])
def test_a_damaged_event_or_summary_does_not_stop_the_upgrade(tmp_path, cell):
    damage = f"""
        UPDATE events SET event = {cell} WHERE table_id = 'fawhn7ugedhq' AND number = 0;
        UPDATE tables SET summary = {cell} WHERE id = 'gnz5vsmpqy82';
        UPDATE events SET event = replace(event, 'Player: Ann', 'Player: You') WHERE number = 0
            AND table_id != 'fawhn7ugedhq';
    """
    query = "SELECT event FROM events WHERE number = 0 AND table_id != 'fawhn7ugedhq'"
    events = "".join(upgraded_rows(tmp_path / "old.sqlite", damage, query))
    assert "Player: Player" in events and "Player: You" not in events


def test_a_player_whom_a_device_still_is_stays_apart_from_the_one_they_once_joined(tmp_path):
    """Under schema 7, a lost device that was on no list went on as the player who had left it."""
    changes = """
        INSERT INTO devices VALUES ('lost', 'lost', 'id 1', NULL, NULL, 0, NULL),
            ('moved', 'lost', 'id 2', 'Firefox', NULL, 0, NULL);
        INSERT INTO events VALUES
            ('gnz5vsmpqy82', 90, 90, 1, '{"type":"Merged","old":"lost","new":"moved"}'),
            ('gnz5vsmpqy82', 91, 91, 2, '{"type":"Merged","old":"moved","new":"lost"}');
    """
    query = "SELECT visitor FROM retired WHERE visitor IN ('lost', 'moved')"
    assert upgraded_rows(tmp_path / "old.sqlite", changes, query) == ["moved"]


def test_schema_13_keeps_its_rulings_members_leagues_and_ladder(own_server, tmp_path):
    load_sample(tmp_path / "tables.sqlite", 13)
    sample, server = json.loads((SAMPLES / "tables-version-13.json").read_bytes()), own_server()
    for old in sample["answers"]:
        headers = {"Authorization": f"Bearer {old['secret']}"}
        answer = Person(server.url).request(
            old["method"], old["path"], json=old["body"], headers=headers
        )
        assert answer.status_code == old["status"]
        assert_subset(old["answer"], answer.json())
    with Client(server.url, {"key": sample["bot_key"]}, ready=False) as bot:
        assert bot.socket.response.status_code == 101


def test_schema_12_keeps_its_games_keys_studies_and_removals(own_server, tmp_path):
    load_sample(tmp_path / "tables.sqlite", 12)
    sample, server = json.loads((SAMPLES / "tables-version-12.json").read_bytes()), own_server()
    phone = known_as(server, "phone-00000")
    for old in sample["answers"]:
        assert_subset(old["answer"], phone.get(old["path"]))
    assert len(phone.move({"id": sample["running"]})["log"]) == 3
    for key in sample["recovery_keys"]:
        assert phone.request("POST", "/me/whose", json={"key": key}).json() == {"name": "Ann"}
    assert not [word for word in ("lost-00000", "zed-00000") if known_as(server, word).listed()]
