"""Who reaches which routes: the host's key, and a club that is by invitation only."""

import re

import pytest
from club_client import another_device, did, post
from fastapi.routing import iter_route_contexts
from host_client import Host, host_of
from table_client import FRIEND, Person, me, next_table, refusal
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from splendor.bots import wire
from splendor.server.app import create_api
from splendor.server.infra.limits import Rate
from splendor.server.moderation.actions import ACTIONS
from splendor.server.players.identity import new_key


@pytest.fixture(scope="module")
def routes():
    """Gives the method and path of every route. A socket's method is None."""
    return [
        (method, route.path or route.starlette_route.path)
        for route in iter_route_contexts(create_api().routes)
        for method in (route.methods or {None}) - {"HEAD"}
    ]


def code_at(person, method, path):
    """Returns the code of the refusal that a route gives, or None if it gives none."""
    if method:
        answer = person.http.request(method, person.url + path, json={})
        return None if answer.is_success else answer.json()["code"]
    try:
        url = person.url.replace("http", "ws") + path
        with connect(url, additional_headers=person.headers, proxy=None):
            return None
    except InvalidStatus as refused:
        return re.search(r'"code": "(.*?)"', refused.response.body.decode())[1]


def test_no_hosts_route_answers_without_the_key(own_server, routes):
    server = own_server(address_wrong_keys=Rate(1_000, 1_000))
    own = [(method, path) for method, path in routes if re.match("/api/(host|admin)", path)]
    assert len(own) >= len(ACTIONS) > 15
    player, nobody, guesser = Person(server.url), Person(server.url), Host(server.url, new_key())
    del nobody.http.headers["Authorization"]
    assert {code_at(guesser, *route) for route in own} == {"moderation.wrong_host_key"}

    earlier = host_of(server)
    invitation = earlier.do("invite")["link"]["key"]
    did(player, "/invitation", key=invitation)
    recovery, host = did(player, "/me/recovery")["key"], host_of(server)
    for caller in (player, nobody):
        assert {code_at(caller, *route) for route in own} == {"moderation.needs_host_key"}
    for caller in (earlier, Host(server.url, invitation), Host(server.url, recovery)):
        assert {code_at(caller, *route) for route in own} == {"moderation.wrong_host_key"}
    assert [entry["action"] for entry in host.do("log")] == ["page", "invite", "page"]
    assert host.key not in "".join(server.database.iterdump())


def test_guessing_is_throttled(host, server):
    guesses = [Host(server.url, new_key()).attempt("log") for _ in range(6)]
    host.do("invite")
    guesses += [post(Person(server.url), "/invitation", key=new_key()) for _ in range(6)]
    assert [*map(refusal, guesses)] == [403] * 10 + [429] * 2


def test_a_stranger_reaches_nothing_in_a_club_by_invitation(host, server, ann, routes):
    table, stranger = ann.create(me(), FRIEND), Person(server.url)
    with stranger.live(table) as live:
        next_table(live)
        host.do("invite")
        with pytest.raises(ConnectionClosedError):
            while True:
                next_table(live)
    codes = {
        path: code
        for method, path in routes
        if (code := code_at(stranger, method, re.sub("{.*?}", table["id"], path)))
        not in ("moderation.not_invited", "moderation.needs_host_key")
    }
    redeeming = "/api/invitation", "/api/me/whose", "/api/me/claim"
    assert codes.pop(wire.PATH) == "ladder.wrong_key"
    assert codes == {"/api/health": None, **dict.fromkeys(redeeming, "server.field.missing")}
    assert stranger.http.get(f"{server.url}/t/{table['id']}").status_code == 200


def test_members_stay_in_and_bring_their_devices(host, server, ann):
    def is_in(person):
        return person.request("GET", "/me").is_success

    first, guest, late = host.do("invite"), Person(server.url), Person(server.url)
    did(guest, "/invitation", key=first["link"]["url"])
    second = host.do("invite")
    assert refusal(post(late, "/invitation", key=first["link"]["key"])) == 403
    phone = another_device(ann)
    assert all(map(is_in, [ann, guest, phone, another_device(guest, "recovery")]))
    [device] = (one for one in phone.get("/me")["devices"] if one["is_this"])
    ann.request("DELETE", f"/me/devices/{device['id']}").raise_for_status()
    assert not is_in(phone)

    assert refusal(host.attempt("undo", entry=first["number"])) == 409
    host.undo(second)
    assert host.do("invitation")["invitation"] == first["link"]
    opened = host.do("open")
    assert is_in(late)
    host.undo(opened)
    assert not is_in(late)
    did(late, "/invitation", key=host.key)
    assert is_in(late)


def test_a_restore_brings_back_no_old_key_and_does_not_open_the_club(
    host, server, ann, own_server, printed
):
    printed("backup copy.sqlite --db tables.sqlite")
    host.do("invite")
    new_key = host.do("page")["link"]["key"]
    server.stop()
    printed("restore copy.sqlite --db tables.sqlite")
    url = ann.url = own_server().url
    assert Host(url, new_key).do("players") and refusal(Host(url, host.key).attempt("log")) == 403
    assert ann.get("/me") and refusal(Person(url).request("GET", "/me")) == 403
