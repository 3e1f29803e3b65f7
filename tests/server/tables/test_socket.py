"""The lean protocol, and what a table costs to send."""

import json
from contextlib import ExitStack

import pytest
from table_client import NOVICE, Person, eventually, me, next_table

from splendor.server.infra.limits import Rate
from splendor.server.tables import views

LEAN = "?log=new"


def answer(socket, **message):
    socket.send(json.dumps({"type": "move"} | message))
    while (heard := json.loads(socket.recv(30)))["type"] == "ping":
        pass
    return heard


def test_a_move_on_the_socket_is_confirmed_with_only_its_own_entry(ann, ben, duel):
    first = ann.move(duel, "take WUG")
    with ann.live(duel, "") as whole, ben.live(duel, LEAN) as lean:
        opening = next_table(lean)
        assert (opening["log_from"], opening["log"]) == (0, first["log"])
        table = answer(lean, move="take red red", version=first["version"])["table"]
        assert (table["log_from"], [entry["move"] for entry in table["log"]]) == (1, ["take RR"])
        assert table | {"log_from": 0, "log": first["log"] + table["log"]} == ben.see(duel)
        assert next_table(whole, lambda seen: len(seen["log"]) == 2)["log_from"] == 0


def test_the_log_is_cut_back_by_an_undo(ann):
    table, log = ann.create(me(), NOVICE), []
    with ann.live(table, LEAN) as socket:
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
    with person.live(duel, LEAN) as socket:
        next_table(socket)
        assert answer(socket, **body) == answer(socket, **body) == refused


def test_what_is_no_move_is_refused_and_a_plain_socket_ignores_all(ann, duel):
    with ann.live(duel, LEAN) as lean, ann.live(duel, "") as plain:
        next_table(lean)
        plain.send(json.dumps({"type": "move", "move": "take RR", "version": 1}))
        for text in ("", "[]", b"\xff", '{"type": "dance"}', '"\\ud800"'):
            lean.send(text)
            assert next(m for m in map(json.loads, lean) if m["type"] != "ping")["status"] == 422
    assert ann.see(duel)["log"] == []


def test_moves_on_the_socket_count_as_requests(own_server):
    ann = Person(own_server(visitor_requests=Rate(0, 3)).url)
    with ann.live(ann.create(me(), me("Ben")), LEAN) as socket:
        next_table(socket)
        assert answer(socket, move="take WUG", version=0)["type"] == "table"
        assert answer(socket, move="take WUG", version=1)["status"] == 429


def test_a_version_is_rendered_once_for_each_point_of_view(server, ann, ben, duel, monkeypatch):
    seats, render = [], views.position_of
    with ExitStack() as stack:
        crowd = [ann, ann, ben, *(Person(server.url) for _ in range(5))]
        sockets = [stack.enter_context(person.live(duel, LEAN)) for person in crowd]
        next_table(sockets[0], lambda table: table["watchers"] == 5)
        monkeypatch.setattr(views, "position_of", lambda v, m: seats.append(v.seat) or render(v, m))
        ann.move(duel)
        for socket in sockets:
            next_table(socket, lambda table: table["log"])
    assert sorted(seats, key=str) == [0, 1, None]


def test_spectators_learn_their_number_without_a_table_for_each_arrival(server, duel):
    with ExitStack() as stack:
        people = [Person(server.url) for _ in range(12)]
        first, *_ = (stack.enter_context(person.live(duel)) for person in people)
        counts = [next_table(first)["watchers"]]
        while counts[-1] < 12:
            counts.append(next_table(first)["watchers"])
    assert len(counts) < 6


def test_a_slow_client_is_sent_only_the_latest_table(server, ann, ben, duel):
    with ben.live(duel, LEAN) as socket:
        next_table(socket)
        (watcher,) = eventually(lambda: server.live_tables[duel["id"]].watchers)
        watcher.socket.pause_writing()
        last = ben.move(ann.move(duel))
        watcher.socket._serving.get_loop().call_soon_threadsafe(watcher.socket.resume_writing)
        assert next_table(socket) == last
