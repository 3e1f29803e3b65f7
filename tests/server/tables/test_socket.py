"""The messages of a table's WebSocket."""

import gc
import json
import weakref
from contextlib import ExitStack

import pytest
from table_client import NOVICE, Person, eventually, me, next_table
from websockets.exceptions import ConnectionClosedError

from splendor.server.infra.limits import Rate


def answer(socket, **message):
    socket.send(json.dumps({"type": "move"} | message))
    while (heard := json.loads(socket.recv(30)))["type"] == "ping":
        pass
    return heard


def test_a_move_on_the_socket_is_confirmed_with_only_its_own_entry(ann, ben, duel):
    first = ann.move(duel, "take WUG")
    with ben.live(duel) as socket:
        opening = next_table(socket)
        assert (opening["log_from"], opening["log"]) == (0, first["log"])
        table = answer(socket, move="take red red", version=first["version"])["table"]
        assert (table["log_from"], [entry["move"] for entry in table["log"]]) == (1, ["take RR"])
        assert table | {"log_from": 0, "log": first["log"] + table["log"]} == ben.see(duel)


def test_the_log_is_cut_back_by_an_undo(ann):
    table, log = ann.create(me(), NOVICE), []
    with ann.live(table) as socket:
        for _ in range(2):
            table = ann.my_turn(ann.move(table))
        table = ann.my_turn(
            ann.move(ann.do(table, "undo", version=table["version"]), "reserve deck3")
        )
        seen = {"version": -1}
        while seen["version"] < table["version"]:
            seen = next_table(socket)
            log[seen["log_from"] :] = seen["log"]
    assert log == table["log"]


@pytest.mark.parametrize(
    ("who", "body"),
    [
        ("ann", {"move": "take Y", "version": 1}),
        ("ann", {"move": "take WUG", "version": 0}),
        ("ann", {"move": "take WUG"}),
        ("ann", {"move": 7, "version": 1}),
        ("ben", {"move": "take WUG", "version": 1}),
        ("cy", {"move": "take WUG", "version": 1}),
    ],
)
def test_a_refusal_is_that_of_http_and_the_socket_stays_open(request, duel, who, body):
    person = request.getfixturevalue(who)
    posted = person.attempt(duel, "moves", **body)
    refused = {"type": "refused", "status": posted.status_code, **posted.json()}
    with person.live(duel) as socket:
        next_table(socket)
        assert answer(socket, **body) == answer(socket, **body) == refused


def test_what_is_no_move_is_refused(ann, duel):
    with ann.live(duel) as socket:
        next_table(socket)
        for text in ("", "[]", b"\xff", '{"type": "dance"}', '"\\ud800"'):
            socket.send(text)
            assert next(m for m in map(json.loads, socket) if m["type"] != "ping")["status"] == 422
    assert ann.see(duel)["log"] == []


def test_moves_on_the_socket_count_as_requests(own_server):
    ann = Person(own_server(visitor_requests=Rate(0, 3)).url)
    with ann.live(ann.create(me(), me("Ben"))) as socket:
        next_table(socket)
        assert answer(socket, move="take WUG", version=0)["type"] == "table"
        assert answer(socket, move="take WUG", version=1)["status"] == 429


@pytest.mark.parametrize("query", ["", "?log=all"])
def test_a_socket_that_expects_the_whole_log_is_refused_with_the_reason(ann, duel, query):
    with ann.live(duel, query) as socket:
        assert json.loads(socket.recv(30))["code"] == "server.socket.needs_log_new"
        with pytest.raises(ConnectionClosedError, match=r"1008.*Add \?log=new"):
            socket.recv(30)


def test_a_quiet_socket_is_sent_pings_that_a_page_can_see(server, ann, duel, monkeypatch):
    monkeypatch.setattr(server.config, "ws_ping_interval", 0.01)
    with ann.live(duel) as socket:
        next_table(socket)
        assert [json.loads(socket.recv(30)) for _ in range(2)] == [{"type": "ping"}] * 2


def test_spectators_learn_their_number_without_a_table_for_each_arrival(server, duel):
    with ExitStack() as stack:
        people = [Person(server.url) for _ in range(12)]
        first, *_ = (stack.enter_context(person.live(duel)) for person in people)
        counts = [next_table(first)["watchers"]]
        while counts[-1] < 12:
            counts.append(next_table(first)["watchers"])
    assert len(counts) < 6


def test_a_slow_client_is_sent_only_the_latest_table(own_server):
    server = own_server()
    ann = Person(server.url)
    table = ann.create(me(), me("Ben"))
    with ann.live(table) as socket:
        next_table(socket)
        (connection,) = (each for each in server.connections if hasattr(each, "writable"))
        connection.pause_writing()  # The transport calls this when its buffer is full.
        for _ in range(4):
            table = ann.move(table)
        connection.loop.call_soon_threadsafe(connection.resume_writing)
        heard = [next_table(socket)]
        while heard[-1]["version"] < table["version"]:
            heard.append(next_table(socket))
    assert len(heard) <= 2  # One may have been on its way already.
    assert [entry for each in heard for entry in each["log"]] == table["log"]


def test_a_closed_socket_is_freed_without_a_garbage_collection(server, ann, duel):
    """The server makes full collections rare, and a watcher keeps its table in memory."""
    gc.disable()
    try:
        with ann.live(duel) as socket:
            next_table(socket)
            (watcher,) = map(weakref.ref, server.live_tables[duel["id"]].watchers)
        eventually(lambda: watcher() is None)
    finally:
        gc.enable()
