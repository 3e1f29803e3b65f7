"""After any rulings, the ratings are those of a club whose games ended as the host has ruled.

SPLENDOR_KILLS multiplies the number of times that the server is killed.
"""

import os
import sqlite3
import threading
import time
from contextlib import closing, suppress
from random import Random

import httpx
import pytest
from host_client import Host, host_of
from live_server import LiveServer
from msgspec.structs import replace
from table_client import eventually, when_ready

from splendor.rules.variant import Rules
from splendor.server.host.admin import administer, run_alone
from splendor.server.infra.database_file import open_database
from splendor.server.players.ledger import entries_for
from splendor.server.players.results import Result

PLAYERS = [f"player{number}" for number in range(7)]
KILLS = 2 * int(os.environ.get("SPLENDOR_KILLS", "1"))


def random_places(rng, seats):
    order = [rng.randrange(seats + 1) for _ in range(seats)]
    return [1 + sum(other < one for other in order) for one in order]


def random_games(rng, count):
    games = {}
    for table in (f"table{number}" for number in range(count)):
        players = rng.sample(PLAYERS, rng.choice([2, 2, 3, 4]))
        places, is_rated = random_places(rng, len(players)), rng.random() < 0.85
        base = Result(table, 0, "", len(players), Rules(), "shuffle", False, None, False, 9, 50)
        games[table] = [
            replace(
                base,
                seat=seat,
                visitor=visitor,
                won=place == 1,
                left="resigned" if place > 1 and rng.random() < 0.3 else None,
                rivals=(None,) * (len(players) - 1),
                place=place if is_rated else None,
            )
            for seat, (visitor, place) in enumerate(zip(players, places))
        ]
    return games


def store_club(path, games):
    open_database(path).close()
    with closing(sqlite3.connect(path)) as database, database:
        database.executemany("INSERT INTO players VALUES (?1, ?1, ?1, ?1)", zip(PLAYERS))
        for table, results in games.items():
            for statement in entries_for(results, ended=int(table.removeprefix("table"))):
                database.execute(*statement)
    return path


def random_action(rng, games, in_force):
    """Returns an action, its arguments, and the places that it gives to each game."""
    kind = rng.choice(["void", "correct", "correct", "void-all", *["undo"] * len(in_force)][:7])
    table = rng.choice([*games][: rng.choice([4, len(games)])])  # Some get several rulings.
    if kind == "undo":
        return kind, {"entry": rng.choice([*in_force])}, {}
    if kind == "void-all":
        player = rng.choice(PLAYERS)
        own = [id for id in games if any(result.visitor == player for result in games[id])]
        return kind, {"player": player, "reason": "Engine"}, dict.fromkeys(own)
    places = random_places(rng, len(games[table])) if kind == "correct" else None
    arguments = {"table": table, "reason": "Agreed", **({"places": places} if places else {})}
    return kind, arguments, {table: places}


def note(in_force, number, arguments, rulings):
    if "entry" in arguments:
        del in_force[arguments["entry"]]
    else:
        in_force[number] = rulings


def as_ruled(games, in_force):
    ruled = {table: places for rulings in in_force.values() for table, places in rulings.items()}
    return {
        table: [
            replace(one, won=place == 1, left=None, place=one.place and place)
            for one, place in zip(results, ruled[table])
        ]
        if table in ruled
        else results
        for table, results in games.items()
        if ruled.get(table, True)
    }


def stored_ratings(path):
    with closing(sqlite3.connect(path)) as database:
        return [
            sorted(database.execute(f"SELECT * FROM {name}")) for name in ("standings", "ratings")
        ]


def ratings_of_another_club(path, games):
    path.unlink(missing_ok=True)
    run_alone(store_club(path, games), lambda services: services.club.rater.worker.wake())
    return stored_ratings(path)


@pytest.mark.parametrize("seed", range(2))
def test_ratings_equal_those_of_a_club_without_the_void_games(own_server, tmp_path, seed):
    rng, in_force = Random(seed), {}
    path = store_club(tmp_path / "tables.sqlite", games := random_games(rng, 60))
    host = host_of(own_server())
    for _ in range(3):
        for _ in range(5):
            kind, arguments, rulings = random_action(rng, games, in_force)
            if (answer := host.attempt(kind, **arguments)).is_success:
                note(in_force, answer.json()["number"], arguments, rulings)
            else:
                assert answer.json()["code"] == "moderation.already_void"
        host.get("/standings")
        expected = ratings_of_another_club(tmp_path / "other.sqlite", as_ruled(games, in_force))
        assert stored_ratings(path) == expected
    other = Host(own_server("other.sqlite").url, host.key)
    for player in PLAYERS:
        ours, theirs = (one.get(f"/players/{player}") for one in (host, other))
        assert [ours[key] for key in ("rivals", "played_with")] == [
            theirs[key] for key in ("rivals", "played_with")
        ]
    for number in rng.sample([*in_force], len(in_force)):
        host.do("undo", entry=number)
    assert stored_ratings(path) == ratings_of_another_club(tmp_path / "other.sqlite", games)


def test_a_kill_leaves_a_ruling_whole_or_absent(tmp_path):
    rng, in_force = Random(0), {}
    path = store_club(tmp_path / "tables.sqlite", games := random_games(rng, 800))
    key = administer(path, "page")["link"]["key"]

    def rows(query):
        with closing(sqlite3.connect(path)) as database:
            return database.execute(query).fetchall()

    def act(kind, arguments, answers):
        with suppress(httpx.TransportError):
            answers.append(host.attempt(kind, **arguments))

    with LiveServer(path) as server:
        host = Host(server.url, key)
        for kill in range(KILLS):
            last, answers = host.do("log")[0]["number"], []
            kind, arguments, rulings = random_action(rng, games, in_force)
            (thread := threading.Thread(target=act, args=(kind, arguments, answers))).start()
            if kill % 2:
                time.sleep(rng.uniform(0, 0.15))
            else:  # This kill comes while the ratings are being rebuilt.
                eventually(lambda: answers or rows("SELECT 1 FROM notices WHERE is_pending"))  # noqa: B023
            server.kill()
            thread.join()
            server.start()
            if (number := host.do("log")[0]["number"]) > last:
                note(in_force, number, arguments, rulings)
            else:
                assert not any(answer.is_success for answer in answers)
            when_ready(lambda: host.request("GET", "/standings"))
            expected = ratings_of_another_club(tmp_path / "other.sqlite", as_ruled(games, in_force))
            assert stored_ratings(path) == expected
            eventually(lambda: not rows("SELECT 1 FROM notices WHERE is_pending"))
            told = rows(f"SELECT visitor, rating_after FROM notices WHERE entry = {number}")
            assert number == last or set() < set(told) <= {
                *(row[:2] for row in expected[0]),
                *((player, None) for player in PLAYERS),
            }
    assert in_force
