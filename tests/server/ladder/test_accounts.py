import re
import sqlite3
from contextlib import closing

import pytest
from club_client import another_device, did, named, post
from fastapi.routing import iter_route_contexts
from host_client import host_of
from ladder_client import Client, new_bot, row_of
from table_client import FRIEND, Person, me, refusal
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from splendor.bots import wire
from splendor.server.app import create_api


def status_of(url, bot):
    """Returns the status with which the bots' socket answers this bot's key."""
    try:
        with Client(url, bot, ready=False):
            return 101
    except InvalidStatus as error:
        return error.response.status_code


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return [line for line in database.iterdump() if "uptime" not in line]


def test_a_key_reaches_no_other_route_or_socket_and_changes_nothing(own_server, tmp_path):
    server = own_server()
    owner = named(server.url, "Ann")
    table, bot = owner.create(me(), FRIEND), new_bot(owner)
    before, holder = dump(tmp_path / "tables.sqlite"), Person(server.url)
    holder.http.headers["Authorization"] = f"Bearer {bot['key']}"
    walked = set()
    for context in iter_route_contexts(create_api().routes):
        route = getattr(context, "starlette_route", None) or context
        id = bot["id"] if "bots" in route.path else table["id"]
        path = re.sub(r"\{.*?\}", "0", route.path.replace("{id}", id))
        for method in getattr(route, "methods", None) or ["socket"]:
            walked.add((method, path))
            if method != "socket":
                answer = holder.http.request(method, server.url + path, json={"name": "Eve"})
                assert answer.status_code == 403 and "set-cookie" not in answer.headers, path
            elif path != wire.PATH:
                url = f"ws://127.0.0.1:{server.port}{path}?log=new"
                with pytest.raises(InvalidStatus, match="403"):
                    connect(url, additional_headers=dict(holder.http.headers), proxy=None)
    assert {("socket", f"/api/tables/{table['id']}/live"), ("DELETE", "/api/me")} < walked
    assert ("socket", wire.PATH) in walked and status_of(server.url, bot) == 101

    in_cookie = Person(server.url)
    in_cookie.http.headers = {"Cookie": f"splendor={bot['key']}"}
    assert in_cookie.get("/me")["player"] is None and in_cookie.get("/me/bots") == []
    assert post(Person(server.url), "/me/claim", key=bot["key"]).status_code == 403
    assert dump(tmp_path / "tables.sqlite") == before
    assert bot["key"].removeprefix(wire.KEY_PREFIX) not in "".join(before)
    assert status_of(server.url, {"key": owner.secret}) == 401


def test_only_the_owner_replaces_a_key_or_deletes_a_bot(server, ann, ben):
    bot = new_bot(ann)
    assert ben.get("/me/bots") == []
    assert refusal(post(ben, f"/me/bots/{bot['id']}/key")) == 404
    assert refusal(ben.request("DELETE", f"/me/bots/{bot['id']}")) == 404
    with Client(server.url, bot, ready=False) as client, pytest.raises(ConnectionClosed):
        renewed = did(ann, f"/me/bots/{bot['id']}/key")
        client.next()
    assert (status_of(server.url, bot), status_of(server.url, renewed)) == (401, 101)
    ann.request("DELETE", f"/me/bots/{bot['id']}").raise_for_status()
    assert status_of(server.url, renewed) == 401 and ann.get("/me/bots") == []


def test_a_name_imitates_nobody_and_the_number_of_bots_is_limited(own_server):
    server = own_server(visitor_bots=2, server_bots=3, offers=["house=novice"])
    ann, ben = named(server.url, "Ann"), Person(server.url)
    new_bot(ben, "Deep")
    reserved = "MASTER", "n\u043evice", "house", "Former bot", "You", "Ann (bot)"
    for name in (*reserved, "", "x" * 27, "a\x1bb"):
        assert refusal(post(ann, "/me/bots", name=name)) == 422, name
    for name in "\u0410nn", " deep ":
        assert refusal(post(ann, "/me/bots", name=name)) == 409, name
    new_bot(ben, "x" * 26)
    assert post(ben, "/me/bots", name="Third").json()["code"] == "ladder.too_many_bots"
    new_bot(ann)
    assert post(ann, "/me/bots", name="Fourth").json()["code"] == "ladder.server_full"


def test_bots_follow_a_joined_player_and_go_with_an_erased_one(server, ann, ben):
    bot = new_bot(ben)
    did(ben, "/me/claim", key=did(ann, "/me/link")["key"])
    assert [own["name"] for own in ann.get("/me/bots")] == [bot["name"]]
    with Client(server.url, bot, ready=False) as client, pytest.raises(ConnectionClosed):
        ann.request("DELETE", "/me").raise_for_status()
        client.next()
    assert status_of(server.url, bot) == 401
    assert bot["name"] not in ann.request("GET", "/ladder").text


def test_removing_a_device_voids_the_keys_that_it_could_have_seen(server, ann):
    bot = new_bot(another_device(ann))
    (other,) = (device for device in ann.get("/me")["devices"] if not device["is_this"])
    ann.request("DELETE", f"/me/devices/{other['id']}").raise_for_status()
    assert status_of(server.url, bot) == 401 and not ann.get("/me/bots")[0]["has_key"]
    assert status_of(server.url, did(ann, f"/me/bots/{bot['id']}/key")) == 101


def test_the_host_removes_a_bot_and_can_undo_that(own_server):
    server = own_server()
    ann, host = named(server.url, "Ann"), host_of(server)
    bot = new_bot(ann, "Rude")
    with Client(server.url, bot) as client, pytest.raises(ConnectionClosed):
        client.send("fault", id=client.next("request")["id"], reason="")
        client.next("result")
        assert [(one["name"], one["owner"]) for one in host.do("bots")] == [("Rude", "Ann")]
        entry = host.do("remove-bot", bot="rude", reason="Its name")
        client.next()
    assert entry["text"] == f"Removed the bot Rude (id {bot['id']})."
    assert status_of(server.url, bot) == 403 and "Rude" not in ann.request("GET", "/ladder").text
    assert refusal(post(ann, "/me/bots", name="Rude")) == 409
    assert refusal(host.attempt("remove-bot", bot="Rude", reason="Again")) == 404
    host.undo(entry)
    assert status_of(server.url, bot) == 101 and row_of(ann, bot)["games"] == 1
    host.do("remove", player=ann.player["id"])
    assert refusal(post(Person(server.url), "/me/bots", name="ann")) == 409
