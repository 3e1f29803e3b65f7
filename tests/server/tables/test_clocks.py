import asyncio
import random
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest
from club_client import FakeTime, begun, did, named, seated
from table_client import FRIEND, NOVICE, Person, eventually, me, refusal

from splendor import loads
from splendor.server.infra import timers
from splendor.server.infra import workers as worker
from splendor.server.infra.addresses import site_of
from splendor.server.infra.database_file import open_database
from splendor.server.infra.errors import DiskTrouble
from splendor.server.infra.limits import Limits
from splendor.server.services import Services
from splendor.server.tables import executor as batching
from splendor.server.tables import opening, timeouts
from splendor.server.tables.actions import ending, playing, seating
from splendor.server.tables.bots import BotPool
from splendor.server.tables.opening import NewTable
from splendor.server.tables.table import Denied

BLITZ = {"seconds": 60, "increment": 2}


def test_a_player_times_out_with_nobody_connected_and_the_table_out_of_memory(
    own_server, monkeypatch
):
    clock, server = FakeTime(monkeypatch), own_server(idle_seconds=0)
    ann, ben = Person(server.url), Person(server.url)
    table = ann.move(seated(ann, ben, clock=BLITZ))
    clock.now += 1000
    assert ann.see(table)["times"] == {"left": [60, 60], "running": None}
    ben.move(table)
    clock.now += 10
    assert ann.move(table)["times"] == {"left": [52, 60], "running": 1}
    clock.now += 59
    assert [game["seconds_left"] for game in ben.get("/turns")] == [1] and not ann.get("/turns")
    eventually(lambda: not server.live_tables)
    clock.now += 1
    eventually(lambda: server.database.execute("SELECT * FROM results").fetchall())
    over = eventually(lambda: (seen := ann.see(table))["status"] == "over" and seen)
    assert (over["termination"], over["seats"][1]["left"]) == ("timeout", "timeout")
    assert over["verdict"] == "Ben ran out of time, so the win goes to Ann."
    assert over["times"] == {"left": [52, 0], "running": None}
    assert loads(ann.fetch(table, "/record").text).termination == ("timeout", 1)


def test_with_three_a_bot_takes_over_for_good(own_server, monkeypatch):
    clock, url = FakeTime(monkeypatch), own_server().url
    ann, ben, cy = people = [Person(url) for _ in range(3)]
    table = begun(seated(ann, ben, cy, clock={"days": 2}), *people)
    assert refusal(ben.attempt(table, "seats/0/bot", bot="novice")) == 409
    clock.now += 2 * 86400
    seen = ben.my_turn(table)
    assert (seen["seats"][0]["left"], seen["seats"][0]["bot"]) == ("timeout", "novice")
    assert seen["times"] == {"left": [None, 2 * 86400, 2 * 86400], "running": 1}
    assert refusal(ann.attempt(table, "seats/0/return")) == 403


def test_a_game_left_before_the_clocks_start_counts_for_nobody(own_server):
    server = own_server()
    ann, ben = Person(server.url), Person(server.url)
    over = ben.do(ann.move(seated(ann, ben, rated=True)), "resign", seat=1)
    assert (over["termination"], over["position"]["view"]["winners"]) == ("abandoned", [])
    assert not server.database.execute("SELECT * FROM results").fetchall()
    rematch = ann.do(over, "rematch")
    assert (rematch["rated"], rematch["clock"]["days"]) == (True, 3)


def test_bots_finish_at_once_a_rated_game_that_all_have_left(own_server):
    server = own_server()
    people = [Person(server.url) for _ in range(3)]
    table = begun(seated(*people, rated=True, target=2), *people)
    server.services._bot_pool._pace = 1000
    for seat in (2, 1, 0):
        people[seat].do(table, "resign", seat=seat)
    assert people[0].my_turn(table)["status"] == "over"


def test_a_bot_hurries_by_its_clock(own_server, monkeypatch):
    server, allowed = own_server(), []
    pool, move = server.services._bot_pool, BotPool.move
    pool._pace = 1000

    def spy(self, bot, table, most_seconds):
        allowed.append(most_seconds)
        return move(self, bot, table, most_seconds)

    monkeypatch.setattr(BotPool, "move", spy)
    ann = Person(server.url)
    table = ann.my_turn(ann.move(ann.create(me(), NOVICE, clock={"seconds": 5})))
    assert allowed and max(allowed) <= 0.2 and table["times"]["left"][1] < 5


@pytest.mark.parametrize(
    "options",
    [
        *({"clock": c} for c in ({}, {"seconds": 4}, {"days": 0}, {"days": 1, "seconds": 60})),
        {"clock": {"days": 1, "increment": 5}},
        {"clock": {"seconds": 60, "increment": -1}},
        {"rated": True, "seed": 1},
        *({"rated": True, "seats": s} for s in ([me()], [me(), me("B")], [me(), FRIEND, NOVICE])),
        {"listed": True, "seats": [me(), NOVICE]},
    ],
)
def test_terms_that_make_no_sense_are_refused(ann, options):
    assert refusal(ann.request("POST", "/tables", json={"seats": [me(), FRIEND]} | options)) == 422
    assert ann.get("/me")["player"] is None


class Expected:
    """The rulings, with a stopwatch for each person."""

    def __init__(self, people, clock):
        self.people, self.full = people, clock.get("seconds") or clock["days"] * 86400
        self.increment, self.left = clock.get("increment"), [self.full] * len(people)
        self.has_moved, self.gone, self.is_void = set(), {}, False

    @property
    def runs(self):
        return len(self.has_moved) == len(self.people)

    def wait(self, seconds, mover):
        if self.runs and mover not in self.gone:
            self.left[mover] = max(0, self.left[mover] - seconds)
            if not self.left[mover]:
                self.gone[mover] = "timeout"

    def end_turn(self, seat):
        if self.runs:
            self.left[seat] = self.left[seat] + self.increment if self.increment else self.full
        self.has_moved.add(seat)


@asynccontextmanager
async def running(path):
    database = open_database(path)
    database.writer.execute("PRAGMA synchronous = OFF")
    services = Services(
        database, site_of("", ("127.0.0.1", 0), None), BotPool(0, {}, False), Limits()
    )
    services.bot_turns.start = services.idle_reviews.add = lambda *_: (
        None
    )  # The test plays for bots.
    async with services.running():
        yield services


async def act(services, id, expected, clock, rng):
    """One random thing: time passes, or someone moves or resigns."""
    table = (await services.registry.find(id)).table
    mover, choice = table.game.state.mover, rng.random()
    legal = table.game.legal_moves()
    move = rng.choice([move for move in legal if move.kind == "buy"] or legal)
    if choice < 0.4:
        clock.now += (seconds := rng.choice([0.25, 0.25, 0.5, 0.125] * 4 + [1]) * expected.full)
        expected.wait(seconds, mover)
        # The timer may come first, or a move that is too late.
        if rng.random() < 0.5 or mover not in expected.gone or table.bot_to_move:
            await services.timeouts.check()
            return
        with pytest.raises(Denied):
            play = playing.Play(expected.people[mover], str(move), table.version)
            await services.executor.execute(id, play)
    elif choice < 0.42 and (seat := rng.choice(table.seats)) not in expected.gone:
        await services.executor.execute(id, ending.Resign(expected.people[seat], seat))
        expected.is_void = not expected.runs
        expected.gone |= {seat: "resigned"} if expected.runs else {}
    elif table.bot_to_move:
        await services.executor.execute(id, playing.PlayBot(move))
    else:
        play = playing.Play(expected.people[mover], str(move), table.version)
        if (
            await services.executor.execute(id, play)
        ).table.game.state.turn > table.game.state.turn:
            expected.end_turn(mover)


async def play_through_restarts(path, clock, rng):
    people = rng.sample(["ann", "ben", "cy", "di", "ed"], rng.choice([2, 2, 3, 4]))
    control = rng.choice([{"seconds": 64, "increment": 24}, {"days": 1}])
    request = NewTable(
        seats=[me(), *[FRIEND] * len(people[1:])], clock=control, rated=True, target=3
    )
    expected, id, table = Expected(people, control), None, None
    while not (table and table.game.over):
        clock.now += rng.choice([0, 10**7])  # The server is down.
        async with running(path) as services:
            if not id:
                opened = opening.new_table(request, people[0], [])
                id = (await services.opener.open(opened, "")).table.id
                for person in people[1:]:
                    await services.executor.execute(
                        id, seating.Sit(opening.new_holder(person), person)
                    )
            for _ in range(rng.randrange(1, 40)):
                await act(services, id, expected, clock, rng)
                table, now = (await services.registry.find(id)).table, services.timers.uptime()
                assert {
                    s: table.left_at(s) for s in table.seats if table.left_at(s)
                } == expected.gone
                if table.game.over:
                    break
                staying = [seat for seat in table.seats if seat not in expected.gone]
                assert [table.time_left(s, now) for s in staying] == [
                    expected.left[s] for s in staying
                ]
    assert expected.is_void == (table.game.termination == ("abandoned", None))
    return [] if expected.is_void else people


def test_moves_timeouts_and_restarts_hold_the_rulings_and_each_game_is_rated_once(
    tmp_path, monkeypatch
):
    clock, path, rng = FakeTime(monkeypatch), tmp_path / "tables.sqlite", random.Random(1)
    monkeypatch.setattr(batching, "LONGEST_WAIT_SECONDS", 0)
    monkeypatch.setattr(timeouts, "TICK_SECONDS", 1000)

    def rows(query):
        with closing(sqlite3.connect(path)) as database:
            return sorted(database.execute(query), key=repr)

    async def play_all():
        played = [who for _ in range(30) for who in await play_through_restarts(path, clock, rng)]
        async with running(path) as services:
            await services.club.rater.current()
            counted = rows("SELECT * FROM standings"), rows("SELECT * FROM ratings")
            await services.club.rater.rebuild()
        assert (rows("SELECT * FROM standings"), rows("SELECT * FROM ratings")) == counted
        return played

    played = asyncio.run(play_all())
    assert rows("SELECT visitor, games FROM standings") == sorted(
        {(p, played.count(p)) for p in played}
    )
    assert {left for (left,) in rows("SELECT left_as FROM results")} == {
        None,
        "resigned",
        "timeout",
    }
    # Nobody who left is placed ahead of one who stayed.
    assert not rows(
        "SELECT 1 FROM results AS gone JOIN results AS stayed USING (table_id)"
        " WHERE gone.left_as NOT NULL AND stayed.left_as IS NULL AND gone.place <= stayed.place"
    )


def test_a_crash_costs_no_time_and_gives_back_only_what_was_not_saved(own_server, monkeypatch):
    clock, server = FakeTime(monkeypatch), own_server()
    ann, ben = Person(server.url), Person(server.url)
    table = begun(seated(ann, ben, clock=BLITZ), ann, ben)
    clock.now += 20
    eventually(
        lambda: server.database.execute("SELECT 1 FROM settings WHERE value = 20").fetchall()
    )
    clock.now += 3
    monkeypatch.setattr(server.services.timeouts, "save", lambda: asyncio.sleep(0))
    server.stop()
    clock.now += 10**6
    ann.url = own_server().url
    assert ann.see(table)["times"]["left"] == [40, 60]


def test_no_clock_runs_while_the_process_is_suspended(own_server, monkeypatch):
    longest_gap = timers.LONGEST_GAP_SECONDS
    clock, url = FakeTime(monkeypatch), own_server().url
    monkeypatch.setattr(timers, "LONGEST_GAP_SECONDS", longest_gap)
    ann, ben = Person(url), Person(url)
    table = begun(seated(ann, ben, clock=BLITZ), ann, ben)
    for seconds, left in (0.5, 59.5), (3600, 59.5), (0.5, 59):
        clock.now += seconds
        assert ann.see(table)["times"]["left"] == [left, 60]


@pytest.mark.parametrize("trouble", ["read-only", "locked"])
def test_no_clock_runs_while_the_disk_refuses_a_move(own_server, monkeypatch, tmp_path, trouble):
    monkeypatch.setattr(timeouts, "_RETRY_SECONDS", 0)
    clock, server = FakeTime(monkeypatch), own_server()
    ann, ben = Person(server.url), Person(server.url)
    table = begun(seated(ann, ben, clock=BLITZ), ann, ben)
    server.database.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as other:
        if trouble == "locked":
            other.execute("BEGIN EXCLUSIVE")
        else:
            server.database.execute("PRAGMA query_only = ON")
        assert refusal(ann.attempt(table, "moves", move="take RR", version=table["version"])) == 507
        clock.now += 3600
        assert ann.see(table)["times"]["left"] == [60, 60]
    server.database.execute("PRAGMA query_only = OFF")

    def is_running():
        clock.now += 0.01
        return ann.see(table)["times"]["left"][0] < 60

    eventually(is_running)
    assert ann.move(table)["times"]["running"] == 1


def test_a_disk_that_is_full_for_a_moment_does_not_stall_a_league(own_server, monkeypatch):
    monkeypatch.setattr(worker, "_RETRY_SECONDS", 0)
    server = own_server()
    people = [named(server.url) for _ in range(3)]
    league = f"/leagues/{did(people[0], '/leagues', name='Mondays')['id']}"
    for person in people:
        did(person, f"{league}/join", name="")
    table = {"id": did(people[0], f"{league}/start")["rounds"][0][0]["table"]}
    playing = [person for person in people if person.listed()]
    first, second = sorted(playing, key=lambda one: one.see(table)["seats"][1]["mine"])
    store, failures = server.services.club.leagues.store, [DiskTrouble("It is full.")]
    save = store.save

    async def save_or_fail(*arguments):
        if failures:
            raise failures.pop()
        await save(*arguments)

    monkeypatch.setattr(store, "save", save_or_fail)
    second.do(begun(table, first, second), "resign", seat=1)
    [had_a_bye] = set(people) - set(playing)
    assert eventually(had_a_bye.listed) and not failures
