"""Against a push service on loopback."""

import base64
import json
import queue
import re
import secrets
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import http_ece
import pytest
from club_client import did, post
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from table_client import FRIEND, eventually, me, next_table, refusal

from splendor.server.club import pushes

KEY, AUTH = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
PUBLIC = KEY.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
KEYS = {
    name: base64.urlsafe_b64encode(key).decode().rstrip("=")
    for name, key in {"p256dh": PUBLIC, "auth": AUTH}.items()
}


@pytest.fixture
def service(monkeypatch):
    """It answers with the status that the path names."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            message = json.loads(http_ece.decrypt(body, private_key=KEY, auth_secret=AUTH))
            mock.got.put((self.path, self.headers["Authorization"], message))
            self.send_response(int(self.path[1:]))
            self.send_header("Location", "/201")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.got, mock.url = queue.Queue(), f"http://127.0.0.1:{mock.server_port}"
        monkeypatch.setattr(pushes, "SERVICES", re.compile(rf"{re.escape(mock.url)}/\d+"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=mock.serve_forever, args=[0.01]).start()
        yield mock
        mock.shutdown()


def test_a_push_tells_an_absent_player_of_their_turn(service, ann, ben):
    did(ann, "/me/push", endpoint=f"{service.url}/201", keys=KEYS, expirationTime=None)
    name = '"}<b>\\'
    table = ben.do(ann.create(me(), FRIEND), "sit", name=name)
    _, authorization, message = service.got.get(timeout=30)
    assert message == {"table": table["id"], "rivals": [name]}
    assert Vapid.verify(authorization) and authorization.endswith(ann.get("/me/push")["key"])
    with ann.live(table) as socket:
        next_table(socket)
        ben.move(ann.move(table))
    other = ben.do(ann.create(me(), FRIEND), "sit", name="Ben")
    assert service.got.get(timeout=30)[2]["table"] == other["id"]
    lost = ben.do(ann.do(ben.create(me(), FRIEND), "sit", name="Ann"), "resign", seat=0)
    rematch = ben.do(lost, "rematch")
    assert service.got.get(timeout=30)[2]["table"] == rematch["id"]


def test_no_redirect_is_followed_and_a_subscription_that_is_gone_is_dropped(service, ann, ben):
    for status in (307, 410):
        did(ann, "/me/push", endpoint=f"{service.url}/{status}", keys=KEYS)
        ben.do(ann.create(me(), FRIEND), "sit", name="Ben")
        assert service.got.get(timeout=30)[0] == f"/{status}"
    eventually(lambda: not ann.get("/me")["devices"][0]["has_push"])
    assert service.got.empty()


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
    assert pushes.SERVICES.fullmatch("https://web.push.apple.com/a")
    assert refusal(post(ann, "/me/push", endpoint=endpoint, keys=KEYS)) == 422
