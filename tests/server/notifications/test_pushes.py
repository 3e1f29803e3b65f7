"""Against a push service on loopback."""

import asyncio
import base64
import json
import queue
import re
import secrets
import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import http_ece
import pytest
from bad_clients import open_socket
from club_client import did, post
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from table_client import FRIEND, Person, eventually, me, next_table, refusal

from splendor.server.infra.http import PING_SECONDS, PONG_SECONDS
from splendor.server.notifications import pushes, web_push

LEAN, DAY = "?log=new", 24 * 60 * 60
KEY, AUTH = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
PUBLIC = KEY.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
KEYS = {
    name: base64.urlsafe_b64encode(key).decode().rstrip("=")
    for name, key in {"p256dh": PUBLIC, "auth": AUTH}.items()
}


@pytest.fixture
def service(monkeypatch):
    """It gives the `answers` that are waiting, and then 201. None hangs up."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            message = json.loads(http_ece.decrypt(body, private_key=KEY, auth_secret=AUTH))
            status, headers = mock.answers.pop(0) if mock.answers else (201, {})
            mock.got.put(SimpleNamespace(path=self.path, headers=self.headers, **message))
            if status:
                self.send_response(status)
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.got, mock.url = queue.Queue(), f"http://127.0.0.1:{mock.server_port}"
        mock.answers, mock.next = [], lambda: mock.got.get(timeout=30)
        monkeypatch.setattr(web_push, "SERVICES", re.compile(rf"{re.escape(mock.url)}/\w+"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=mock.serve_forever, args=[0.01]).start()
        yield mock
        mock.shutdown()


@pytest.fixture
def subscribed(service, ann):
    did(ann, "/me/push", endpoint=f"{service.url}/ann", keys=KEYS, expirationTime=None)


@pytest.fixture
def pauses(monkeypatch):
    """The pauses before retries. Each lasts while `held` is true."""
    pauses = SimpleNamespace(asked=[], held=False)

    async def sleep(seconds):
        pauses.asked.append(seconds)
        while pauses.held:
            await asyncio.sleep(0.005)

    monkeypatch.setattr(pushes, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    return pauses


def anns_turn(ann, ben, **terms):
    return ben.do(ann.create(me(), FRIEND, **terms), "sit", name="Ben")


def bens_turn(ann, ben, **terms):
    return ann.do(ben.create(me("Ben"), FRIEND, **terms), "sit", name="Ann")


def nothing_more(server, service, table):
    eventually(lambda: table["id"] not in server.services.club.pushes._tasks)
    return service.got.empty()


def say_visible(socket, visible):
    """Returns once the server has read it, which the refusal of a later message shows."""
    socket.send(json.dumps({"type": "visibility", "visible": visible}))
    socket.send("")
    assert "JSON object" in next(m for m in map(json.loads, socket) if "detail" in m)["detail"]


def test_a_push_tells_an_absent_player_of_their_turn(service, subscribed, ann, ben):
    name = '"}<b>\\'
    table = ben.do(ann.create(me(), FRIEND), "sit", name=name)
    push = service.next()
    assert (push.table, push.rivals) == (table["id"], [name])
    authorization = push.headers["Authorization"]
    assert Vapid.verify(authorization) and authorization.endswith(ann.get("/me/push")["key"])
    claims = json.loads(base64.urlsafe_b64decode(authorization.split(".")[1] + "=="))
    assert claims["sub"] == "https://example.org"
    rematch = ben.do(ben.do(bens_turn(ann, ben), "resign", seat=0), "rematch")
    assert service.next().table == rematch["id"]


def test_only_a_visible_page_stands_in_for_a_push(server, service, subscribed, ann, ben):
    table = bens_turn(ann, ben)
    with ann.live(table, LEAN) as laptop, ann.live(table, LEAN) as phone:
        say_visible(laptop, False)
        say_visible(phone, True)
        ben.move(table, "take WUG")
        assert nothing_more(server, service, table)
        ann.move(table, "take WUG")
        say_visible(phone, False)
        assert nothing_more(server, service, table)
        assert ben.move(table, "take WUG")["seats"][1]["present"]
        assert service.next().table == table["id"]


def test_looking_away_just_after_the_rivals_move_gives_one_push(
    server, service, subscribed, ann, ben
):
    table = bens_turn(ann, ben)
    with ann.live(table, LEAN) as socket:
        next_table(socket)
        ben.move(table, "take WUG")
        say_visible(socket, False)
        assert service.next().table == table["id"]
        for visible in (True, False, True):
            say_visible(socket, visible)
            assert nothing_more(server, service, table)
        ben.move(ann.move(table, "take WUG"), "take WUG")
    assert service.next().table == table["id"]


def test_leaving_later_in_the_turn_gives_none(server, service, subscribed, ann, ben, monkeypatch):
    monkeypatch.setattr(pushes, "NOTICE_SECONDS", 0)
    table = bens_turn(ann, ben)
    with ann.live(table, LEAN) as socket:
        next_table(socket)
        ben.move(table)
        say_visible(socket, False)
        assert nothing_more(server, service, table)


def test_a_socket_that_is_silently_dead_gives_a_push(
    server, service, subscribed, ann, ben, monkeypatch
):
    assert pushes.NOTICE_SECONDS >= 2 * (PING_SECONDS + PONG_SECONDS)
    monkeypatch.setattr(server.config, "ws_ping_interval", 0.25)
    monkeypatch.setattr(server.config, "ws_ping_timeout", 1.5)
    table = bens_turn(ann, ben)
    with open_socket(server.port, table["id"], f"Authorization: Bearer {ann.secret}"):
        eventually(lambda: server.live_tables[table["id"]].watchers)
        assert ben.move(table)["seats"][1]["present"]
        assert service.next().table == table["id"]


@pytest.mark.parametrize(
    ("clock", "ttl", "urgency"),
    [
        (None, 3 * DAY, "high"),
        ({"seconds": 300}, 300, "high"),
        ({"days": 7}, 7 * DAY, "normal"),
        ({"days": 30}, 28 * DAY, "normal"),
    ],
)
def test_ttl_and_urgency_follow_the_clock(service, subscribed, ann, ben, clock, ttl, urgency):
    anns_turn(ann, ben, clock=clock)
    headers = service.next().headers
    assert (headers["TTL"], headers["Urgency"]) == (str(ttl), urgency)


def test_a_retry_lives_only_as_long_as_the_clock_has_left(own_server, service, pauses, monkeypatch):
    server = own_server()
    ann, ben = Person(server.url), Person(server.url)
    table = ann.move(ben.move(bens_turn(ann, ben, clock={"seconds": 900}), "take WUG"), "take WUG")
    did(ann, "/me/push", endpoint=f"{service.url}/ann", keys=KEYS)
    service.answers, pauses.held = [(503, {})], True
    ben.move(table, "take WUG")
    assert 800 < int(service.next().headers["TTL"]) <= 900
    later = server.services.timers.uptime() + 600
    monkeypatch.setattr(server.services.timers, "uptime", lambda: later)
    pauses.held = False
    assert 200 < int(service.next().headers["TTL"]) <= 300


def test_a_table_has_one_topic_which_does_not_give_it_away(service, subscribed, ann, ben):
    table, first = anns_turn(ann, ben), service.next().headers["Topic"]
    ben.move(ann.move(table))
    assert service.next().headers["Topic"] == first
    assert re.fullmatch(r"[A-Za-z0-9_-]{32}", first) and table["id"] not in first
    anns_turn(ann, ben)
    assert service.next().headers["Topic"] != first


def test_a_busy_service_is_tried_again_when_it_asks(server, service, subscribed, pauses, ann, ben):
    service.answers = [
        (429, {"Retry-After": "120"}),
        (500, {"Retry-After": "soon"}),
        (503, {"Retry-After": formatdate(time.time() + 3_600, usegmt=True)}),
        (None, {}),
    ]
    table = anns_turn(ann, ben)
    assert [service.next().table for _ in range(5)] == [table["id"]] * 5
    assert nothing_more(server, service, table)
    assert pauses.asked == [120, 3, pytest.approx(3_600, abs=100), 30]


@pytest.mark.parametrize(
    ("answer", "tries"),
    [
        ((503, {}), 9),
        ((429, {"Retry-After": "9000"}), 1),  # By then the clock would have run out.
        ((403, {}), 1),
        ((307, {"Location": "/elsewhere"}), 1),
        ((410, {}), 1),
    ],
)
def test_retries_end(server, service, subscribed, pauses, ann, ben, answer, tries):
    service.answers = [answer] * 20
    table = anns_turn(ann, ben, clock={"seconds": 7_200})
    assert [service.next().path for _ in range(tries)] == ["/ann"] * tries
    assert nothing_more(server, service, table)
    assert ann.get("/me")["devices"][0]["has_push"] == (answer[0] != 410)


@pytest.mark.parametrize(
    "change",
    [
        lambda ann, ben, table: ann.move(table),
        lambda ann, ben, table: ben.do(table, "resign", seat=1),
        lambda ann, ben, table: ben.do(table, "seats/0/bot", bot="random"),
        lambda ann, ben, table: ann.request("DELETE", "/me/push"),
    ],
    ids=["moved", "over", "replaced", "unsubscribed"],
)
def test_no_retry_once_it_is_not_wanted(server, service, subscribed, pauses, ann, ben, change):
    service.answers, pauses.held = [(503, {})], True
    table = anns_turn(ann, ben)
    service.next()
    eventually(lambda: pauses.asked)
    change(ann, ben, table)
    pauses.held = False
    assert nothing_more(server, service, table)


def test_a_subscription_with_unusable_keys_is_dropped(service, ann, ben):
    did(ann, "/me/push", endpoint=f"{service.url}/ann", keys=KEYS | {"p256dh": "B" * 87})
    anns_turn(ann, ben)
    eventually(lambda: not ann.get("/me")["devices"][0]["has_push"])
    assert service.got.empty()


@pytest.mark.parametrize(
    ("url", "subject"),
    [
        ("https://gems.example.net:8443", "https://gems.example.net"),
        *(
            (url, "https://example.org")
            for url in ("https://localhost", "https://pi.local", "https://10.0.0.5", "http://[::1]")
        ),
    ],
)
def test_the_subject_is_on_a_public_domain(url, subject):
    assert web_push.subject_for(url) == subject


def test_the_service_of_each_browser_is_known():
    hosts = "fcm.googleapis.com", "jmt17.google.com", "web.push.apple.com"
    hosts += "updates.push.services.mozilla.com", "wns2-par02p.notify.windows.com"
    assert all(web_push.SERVICES.fullmatch(f"https://{host}/a") for host in hosts)


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://127.0.0.1/push",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.invalid/a",
        "https://fcm.googleapis.com@example.invalid/a",
        "https://example.invalid\\.push.apple.com/a",
        "https://web.push.apple.com/a\n",
    ],
)
def test_only_the_browsers_own_services_are_accepted(ann, endpoint):
    assert refusal(post(ann, "/me/push", endpoint=endpoint, keys=KEYS)) == 422
