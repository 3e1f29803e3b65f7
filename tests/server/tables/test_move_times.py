import shutil
import time

import pytest
from club_client import FakeTime, did, seated
from table_client import FRIEND, NOVICE, Person, me

import splendor
from splendor.server.infra import timers


@pytest.fixture
def clock(monkeypatch):
    return FakeTime(monkeypatch)


def after(clock, seconds, person, table):
    person.my_turn(table)
    clock.now += seconds
    return person.move(table)


def times(person, table):
    return person.fetch(table, "/replay").raise_for_status().json()["seconds"]


def test_a_game_keeps_its_date_and_times_in_a_record_and_in_an_export(own_server, clock):
    url = own_server().url
    ann, ben, cy, di = (Person(url) for _ in range(4))
    table = ann.create(me(), FRIEND)
    clock.now += 500  # Ann waits for Ben, and cannot see the cards.
    ben.do(table, "sit", name="Ben")
    for person, seconds in (ann, 3.25), (ben, 21), (ann, 0.5):
        after(clock, seconds, person, table)
    ben.do(table, "resign", seat=1)
    replay, record = ann.fetch(table, "/replay").json(), ann.fetch(table, "/record").text
    assert replay["seconds"] == [3.2, 21, 0.5] and abs(replay["ended"] - time.time()) < 600
    minute = time.strftime("%Y-%m-%d %H:%M", time.gmtime(replay["ended"]))
    assert record.startswith(f'Format: splendor 1\nDate: {minute} UTC\nMove times: "3.2 21 0.5"\n')

    opened = cy.open(record)
    copy = cy.fetch(opened, "/replay").json()
    assert (copy["seconds"], copy["ended"]) == (replay["seconds"], replay["ended"] // 60 * 60)
    assert (opened["notes"], cy.fetch(opened, "/record").text) == ([], record)
    export = ann.request("POST", "/me/export", json={}).content
    di.request("POST", "/me/import", content=export).raise_for_status()
    assert di.fetch(di.get("/tables")[0], "/record").text == record


def test_an_imported_game_has_only_the_date_that_it_states(ann):
    game = splendor.Game(seed=7)
    game.play("take WUG"), game.resign(1)
    for headers, day in ([], None), ([("Date", "25 March 2024")], "2024-03-25"):
        game.headers = headers
        replay = ann.fetch(ann.open(splendor.dumps(game)), "/replay").json()
        assert (replay["ended"], replay["day"], replay["seconds"]) == (None, day, [None])


def test_a_move_after_an_undo_is_timed_from_the_undo(own_server, clock):
    ann = Person(own_server().url)
    table = ann.create(me(), NOVICE)
    after(clock, 5, ann, table), after(clock, 40, ann, table)
    version = ann.my_turn(table)["version"]
    clock.now += 100
    ann.do(table, "undo", version=version)
    after(clock, 2, ann, table), ann.my_turn(table)
    assert times(ann, ann.do(table, "resign", seat=0)) == [5, 0, 2, 0]


@pytest.mark.parametrize("options", [{}, {"rated": True}])
def test_no_time_passes_while_the_server_is_down_or_suspended(
    own_server, clock, monkeypatch, tmp_path, options
):
    server = own_server()
    ann, ben = Person(server.url), Person(server.url)
    table = after(clock, 50, ann, seated(ann, ben, **options))
    for file in tmp_path.glob("tables.sqlite*"):  # This is what a crash would leave.
        if file.suffix in (".sqlite", ".sqlite-wal"):
            shutil.copy(file, file.with_stem("crashed"))
    clock.now += 4
    server.stop()
    for file, before in ("tables.sqlite", 4), ("crashed.sqlite", 0):
        clock.now += 10_000
        ann.url = ben.url = own_server(file).url
        after(clock, 3, ben, table)
        with monkeypatch.context() as suspended:
            suspended.setattr(timers, "LONGEST_GAP_SECONDS", 1)
            clock.now += 10_000
            ann.get("/turns")
        after(clock, 7, ann, table)
        assert times(ann, ben.do(table, "resign", seat=1)) == [50, before + 3, 7]


def test_a_leagues_first_move_is_timed_from_its_pairing(own_server, clock):
    url = own_server().url
    ann, ben = Person(url), Person(url)
    league = f"/leagues/{did(ann, '/leagues', name='Fridays', clock={'days': 1})['id']}"
    did(ann, f"{league}/join", name="Ann"), did(ben, f"{league}/join", name="Ben")
    clock.now += 70
    did(ann, f"{league}/start")
    [table] = ann.get("/tables")
    first, second = (ann, ben) if table["my_turn"] else (ben, ann)
    after(clock, 9, first, table), after(clock, 1, second, table)
    assert times(ann, second.do(table, "resign", seat=1)) == [9, 1]
