"""Backups, restores and upgrades lose nothing, and bring nobody back."""

import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from club_client import did, named, post, rated_win, seated
from table_client import Person, me, refusal

from splendor.server.host import backups
from splendor.server.infra import copies
from splendor.server.infra.database_file import open_database

SAMPLES = Path(__file__).parents[2] / "samples"


def sample(path, version, then=""):
    with closing(sqlite3.connect(path)) as database:
        database.executescript((SAMPLES / f"tables-version-{version}.sql").read_text("utf-8"))
        database.executescript(then)
    return path


def rows(path, query="SELECT id FROM tables ORDER BY id"):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


def known_as(server, word):
    person = Person(server.url)
    person.http.headers["Authorization"] = f"Bearer sample-secret-of-{word}"
    return person


def remove(person, device):
    [id] = [one["id"] for one in device.get("/me")["devices"] if one["is_this"]]
    person.request("DELETE", f"/me/devices/{id}").raise_for_status()


def move_to(server, *people):
    for person in people:
        person.url = server.url


def test_a_backup_replaces_only_an_earlier_backup_of_the_same_database(tmp_path, printed, refused):
    open_database(tmp_path / "tables.sqlite").close()
    open_database(sample(tmp_path / "club.sqlite", 7)).close()
    printed("backup clubs-backup.sqlite --db club.sqlite")
    printed("restore clubs-backup.sqlite --db restored.sqlite")
    sample(tmp_path / "old-release.sqlite", 4)
    for name in ("club", "clubs-backup", "restored", "old-release"):
        before = (tmp_path / f"{name}.sqlite").read_bytes()
        assert "choose another name" in refused(f"backup {name}.sqlite --db tables.sqlite")
        assert (tmp_path / f"{name}.sqlite").read_bytes() == before
    printed("backup clubs-backup.sqlite --db club.sqlite")
    (tmp_path / "club.sqlite").unlink()
    open_database(tmp_path / "club.sqlite").close()
    assert "not a backup of" in refused("backup clubs-backup.sqlite --db club.sqlite")
    assert rows(tmp_path / "clubs-backup.sqlite") and not [*tmp_path.glob("*.part*")]


def test_backups_that_run_at_once_each_leave_a_whole_file(tmp_path):
    database, target = sample(tmp_path / "tables.sqlite", 7), tmp_path / "copy.sqlite"

    def back_up(_):
        return rows(backups.back_up(database, target))

    with ThreadPoolExecutor(4) as pool:
        assert [*pool.map(back_up, range(24))] == [rows(database)] * 24


@pytest.mark.parametrize("words", ["backup copy.sqlite", "restore copy.sqlite", "admin players"])
def test_a_full_disk_is_named_and_changes_nothing(tmp_path, printed, command, monkeypatch, words):
    sample(tmp_path / "tables.sqlite", 7)
    printed("backup copy.sqlite --db tables.sqlite")
    before, connect = {path: rows(path) for path in tmp_path.glob("*.sqlite")}, copies.connect

    def on_a_full_disk(path):
        (database := connect(path)).execute("PRAGMA max_page_count = 2")
        return database

    monkeypatch.setattr(copies, "connect", on_a_full_disk)
    status, said = command(f"{words} --db tables.sqlite")
    assert status == 2 and said.err.endswith("disk is full\n")
    assert {path: rows(path) for path in before} == before
    assert {path.suffix for path in tmp_path.iterdir()} <= {".sqlite", ".lock", *backups._LOGS}


def test_a_restore_that_is_killed_at_any_step_leaves_one_whole_database(tmp_path):
    """The folder is copied before each change to it, which is what a kill would leave."""
    script = """
import pathlib, shutil, sys
from splendor.server.host.backups import restore
home, copies = pathlib.Path(sys.argv[1]), []
def copy(event, arguments):
    if event in ("os.rename", "os.remove") and str(arguments[0]).startswith(str(home)):
        copies.append(shutil.copytree(home, home.with_name(f"killed-{len(copies)}")))
sys.addaudithook(copy)
restore(home / "backup.sqlite", home / "tables.sqlite")
"""
    (home := tmp_path / "club").mkdir()
    restored = rows(sample(home / "backup.sqlite", 4))
    with closing(open_database(sample(tmp_path / "live.sqlite", 7))) as live:
        with live.writer:
            live.writer.execute("DELETE FROM tables WHERE id = (SELECT min(id) FROM tables)")
        for ending in ("", "-wal"):
            shutil.copy(f"{live.path}{ending}", home / f"tables.sqlite{ending}")
    subprocess.run([sys.executable, "-c", script, home], check=True)
    found = {tuple(rows(folder / "tables.sqlite")) for folder in tmp_path.glob("killed-*")}
    assert found == {tuple(rows(live.path)), tuple(restored)}


def test_a_restore_keeps_erased_players_and_removed_devices_out(own_server, tmp_path, printed):
    server = own_server()
    zed, zeds_phone = named(server.url, "Zebedee"), named(server.url, "Zebedees phone")
    stolen, phone, ben = named(server.url, "Ann"), Person(server.url), named(server.url, "Ben")
    won, running = rated_win(zed, ben), seated(stolen, ben)
    seen_keys = did(stolen, "/me/recovery"), stolen.fetch(running, "/seats/0/key").json()
    printed("backup copy.sqlite --db tables.sqlite")
    did(zeds_phone, "/me/claim", key=did(zed, "/me/link")["key"])
    zed.request("DELETE", "/me").raise_for_status()
    did(phone, "/me/claim", key=did(stolen, "/me/link")["key"])
    remove(phone, stolen)
    new_key, later = did(phone, "/me/recovery"), ben.create(me(), solo="easy")
    server.stop()

    printed("restore copy.sqlite --db as-it-was.sqlite")
    assert ("Zebedee",) in rows(tmp_path / "as-it-was.sqlite", "SELECT name FROM players")
    for _ in range(2):
        assert "stay so" in printed("restore copy.sqlite --db tables.sqlite")
    assert b"Zebedee" not in (tmp_path / "tables.sqlite").read_bytes()
    move_to(own_server(), zed, zeds_phone, stolen, phone, ben)
    assert ben.see(won)["seats"][0]["name"] == "Former player" and refusal(ben.fetch(later)) == 404
    for gone in (zed, zeds_phone, stolen):
        assert gone.get("/me")["player"] is None and not gone.listed()
    assert refusal(post(stolen, "/me/claim", **seen_keys[0])) == 403
    assert refusal(stolen.attempt(running, "claim", **seen_keys[1])) == 403
    assert phone.move(running) and did(phone, "/me/whose", **new_key) == {"name": "Ann"}


def test_a_restore_withdraws_all_erased_players_of_a_league(own_server, printed):
    server = own_server()
    people = [named(server.url) for _ in range(3)]
    league = f"/leagues/{did(people[0], '/leagues', name='Mondays')['id']}"
    for person in people:
        did(person, f"{league}/join", name="")
    did(people[0], f"{league}/start")
    printed("backup copy.sqlite --db tables.sqlite")
    for person in [person for person in people if person.listed()]:
        person.request("DELETE", "/me").raise_for_status()
    server.stop()
    printed("restore copy.sqlite --db tables.sqlite")
    restored = Person(own_server().url).get(league)
    assert sum(one["player"] is None for one in restored["entrants"]) == 2


def test_a_restore_keeps_apart_two_players_who_were_rivals_then(own_server, printed):
    server = own_server()
    laptop, phone, lost = named(server.url), named(server.url), Person(server.url)
    table = seated(laptop, phone, rated=True)
    printed("backup copy.sqlite --db tables.sqlite")
    phone.do(table, "resign", seat=1)
    for device in (phone, lost):
        did(device, "/me/claim", key=did(laptop, "/me/link")["key"])
    remove(laptop, lost)
    server.stop()
    printed("restore copy.sqlite --db tables.sqlite")
    move_to(own_server(), laptop, phone)
    seats = [[seat["mine"] for seat in one.see(table)["seats"]] for one in (laptop, phone)]
    assert seats == [[True, False], [False, True]]


def test_a_restore_takes_no_removal_from_another_servers_database(own_server, tmp_path, printed):
    open_database(sample(tmp_path / "club.sqlite", 7)).close()
    printed("backup copy.sqlite --db club.sqlite")
    server = own_server()
    known_as(server, "ben-00000").request("DELETE", "/me").raise_for_status()
    server.stop()
    printed("restore copy.sqlite --db tables.sqlite")
    assert ("Ben",) in rows(tmp_path / "tables.sqlite", "SELECT name FROM players")


def test_a_first_device_that_was_removed_under_schema_7_is_no_erasure(
    own_server, tmp_path, printed
):
    ben_joined_a_phone_and_removed_his_laptop = """
        INSERT INTO devices SELECT visitor, 'heir', 'id 1', NULL, NULL, 0, NULL
            FROM players WHERE name = 'Ben';
        INSERT INTO devices VALUES ('phone', 'phone', 'id 2', NULL, NULL, 0, NULL);
        DELETE FROM visitor_tables WHERE visitor IN (SELECT device FROM devices WHERE id = 'id 1');
        UPDATE players SET visitor = 'phone' WHERE name = 'Ben';
    """
    sample(tmp_path / "copy.sqlite", 7)
    sample(tmp_path / "tables.sqlite", 7, ben_joined_a_phone_and_removed_his_laptop)
    printed("restore copy.sqlite --db tables.sqlite")
    query = "SELECT DISTINCT name FROM players JOIN visitor_tables USING (visitor)"
    assert rows(tmp_path / "tables.sqlite", f"{query} WHERE visitor = 'phone'") == [("Ben",)]


def test_erasing_a_removed_device_does_not_let_it_back_into_the_upgrades_copy(own_server, tmp_path):
    sample(
        tmp_path / "tables.sqlite", 7, "UPDATE devices SET visitor = 'heir' WHERE device = visitor"
    )
    known_as(own_server(), "ann-00000").request("DELETE", "/me").raise_for_status()
    copy = tmp_path / "tables.sqlite.schema-7"
    assert rows(copy, "SELECT count(*) FROM devices WHERE device != visitor") == [(2,)]


def test_a_restore_with_nothing_to_carry_over_gives_the_backup_as_it_was(tmp_path, printed):
    open_database(sample(tmp_path / "tables.sqlite", 7)).close()
    printed("restore tables.sqlite.schema-7 --db tables.sqlite")
    assert rows(tmp_path / "tables.sqlite", "PRAGMA user_version") == [(7,)]


def test_a_damaged_database_is_replaced_and_kept_and_the_host_is_told(tmp_path, printed):
    sample(tmp_path / "copy.sqlite", 7)
    (tmp_path / "tables.sqlite").write_bytes(damaged := os.urandom(9000))
    said = printed("restore copy.sqlite --db tables.sqlite")
    assert "is damaged" in said and Path(said.split()[-1]).read_bytes() == damaged
    assert "admin page --db tables.sqlite" in said and "admin invite --new --db" in said
    assert "admin page --db lost.sqlite" in printed("restore copy.sqlite --db lost.sqlite")
    assert rows(tmp_path / "tables.sqlite") == rows(tmp_path / "copy.sqlite")


def test_removals_under_schema_7_are_carried_over_too(own_server, tmp_path, printed):
    """That schema shows them only as devices that belong to a new visitor."""
    phone_removed_and_ben_erased = """
        UPDATE devices SET visitor = 'heir 1', id = 'id 1' WHERE device != visitor;
        INSERT INTO devices SELECT visitor, 'heir 2', 'id 2', NULL, NULL, 0, NULL
            FROM players WHERE name = 'Ben';
        DELETE FROM visitor_tables WHERE visitor IN (SELECT device FROM devices WHERE id = 'id 2');
        DELETE FROM players WHERE name = 'Ben';
    """
    sample(tmp_path / "copy.sqlite", 7)
    sample(tmp_path / "tables.sqlite", 7, phone_removed_and_ben_erased)
    assert "stay so" in printed("restore copy.sqlite --db tables.sqlite")
    assert b"Ben" not in (tmp_path / "tables.sqlite").read_bytes()
    server = own_server()
    ann, phone = (known_as(server, word).get("/me") for word in ("ann-00000", "phone-00000"))
    assert ann["player"]["name"] == "Ann" and phone["player"] is None


@pytest.mark.parametrize("version", [4, 7, 12])
def test_erasing_takes_a_player_out_of_the_copy_that_an_upgrade_made(own_server, tmp_path, version):
    games = rows(sample(tmp_path / "tables.sqlite", version))
    copy = tmp_path / f"tables.sqlite.schema-{version}"
    ben = known_as(own_server(), "ben-00000")
    bens, joined = {(id,) for id in ben.listed()}, Person(ben.url)
    ann, cy = (known_as(ben, f"{name}-00000") for name in ("ann", "cy"))
    kept = bens & {(id,) for id in ann.listed() + cy.listed()}
    did(ben, "/me/claim", key=did(joined, "/me/link")["key"])
    joined.request("DELETE", "/me").raise_for_status()
    assert kept and set(rows(copy)) == set(games) - (bens - kept)
    # In the other samples, Ann has a guest or a study that she has named Ben.
    assert version != 7 or b"Ben" not in copy.read_bytes()
    assert rows(copy, "PRAGMA user_version") == [(version,)]
    move_to(own_server(copy.name), ann)
    for (id,) in kept:
        names = [seat["left_by"] or seat["name"] for seat in ann.see({"id": id})["seats"]]
        assert "Former player" in names and "Ben" not in names


def test_an_upgrade_overwrites_no_file(tmp_path):
    (notes := tmp_path / "tables.sqlite.schema-4").write_text("Notes")
    games = rows(path := sample(tmp_path / "tables.sqlite", 4))
    open_database(path).close()
    assert notes.read_text() == "Notes" and rows(f"{notes}-2") == games


def test_the_log_goes_into_no_other_file(tmp_path, refused):
    (tmp_path / "notes.txt").write_text("Dear diary")
    assert "not a log" in refused("serve --no-browser --db tables.sqlite --log notes.txt")
    assert "is the database" in refused("serve --no-browser --db tables.sqlite --log tables.sqlite")


def test_the_host_acts_only_on_the_one_player_who_is_meant(own_server, command, printed, refused):
    server = own_server()
    ann = named(server.url, "Ann")
    impostor, id = named(server.url, ann.player["id"]), ann.player["id"]
    server.stop()
    for action in (f"key {id}", f"remove {id}", f"rename {id} Cy"):
        cause = refused(f"admin {action} --db tables.sqlite")
        assert f"'Ann' (id {id})" in cause and f"(id {impostor.player['id']})" in cause
    _, made = command(f"admin key --id {id} --db tables.sqlite")
    assert f"for Ann (id {id})" in made.err
    removed = printed(f"admin remove {impostor.player['id']} --db tables.sqlite")
    assert removed == f"Removed {id} (id {impostor.player['id']}).\n"
    phone = Person(own_server().url)
    claimed = did(phone, "/me/claim", key=made.out)
    # The lost device is listed, so that it can be removed.
    assert claimed["player"] == ann.player and len(claimed["devices"]) == 2
