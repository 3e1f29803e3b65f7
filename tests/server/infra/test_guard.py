import json
from contextlib import suppress

import httpx
import pytest
from bad_clients import BAD_CLIENTS, open_connection, open_socket
from starlette.staticfiles import StaticFiles
from table_client import FRIEND, NOVICE, Person, eventually, me, next_table, refusal
from websockets.exceptions import ConnectionClosed, InvalidStatus

from splendor.server import app as static
from splendor.server.infra import addresses
from splendor.server.infra import http as http_server
from splendor.server.infra.limits import Rate, Throttle
from splendor.server.tables.views import TableRenderer


def close_code(socket):
    with suppress(ConnectionClosed):
        list(socket)
    return socket.close_code


def test_a_cookie_holds_the_seat(server):
    with httpx.Client(base_url=f"{server.url}/api", trust_env=False) as browser:
        cookie = browser.get("/about").headers["set-cookie"]
        assert "HttpOnly" in cookie and "SameSite=Lax" in cookie and "Secure" not in cookie
        table = browser.post("/tables", json={"seats": [me(), FRIEND]}).json()
        assert browser.get("/about").headers["set-cookie"] == cookie
        assert browser.get(f"/tables/{table['id']}").json()["host"]
        browser.cookies.clear()
        assert not browser.get(f"/tables/{table['id']}").json()["host"]


def test_the_cookie_is_secure_behind_a_proxy_that_forwards_no_headers(own_server):
    url = own_server(public_url="https://gems.example").url
    for host, is_secure in [("gems.example", True), ("localhost", False)]:
        answer = httpx.get(f"{url}/api/about", headers={"Host": host}, trust_env=False)
        assert answer.headers["set-cookie"].endswith("; Secure") == is_secure


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Host", "localhost:1", 200),
        ("Host", "[::1]:1", 200),
        ("Host", "rebound.example", 403),
        ("Host", "localhost@rebound.example", 403),
        ("Origin", "https://other.example", 403),
        ("Origin", "http://127.0.0.1:1", 403),
        ("Origin", "null", 403),
        ("Authorization", "Bearer short", 401),
    ],
)
def test_headers_are_checked(ann, header, value, status):
    assert ann.request("GET", "/tables", headers={header: value}).status_code == status


def test_a_socket_from_another_site_is_refused(server, ann, duel):
    with ann.live(duel, origin=server.url) as socket:
        assert next_table(socket)["host"]
    with pytest.raises(InvalidStatus, match="403"):
        ann.live(duel, origin="https://other.example")


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"{", b"[]", b"null", b"\xff\xfe", b"[" * 20_000, b'{"\\ud800": 1, "seats": []}'),
        {},
        {"seats": []},
        {"seats": [me()] * 5},
        {"seats": [me()]},
        {"seats": [NOVICE, NOVICE]},
        {"seats": [FRIEND], "solo": "easy"},
        {"seats": [me()], "solo": "\ud800"},
        {"seats": [me("\ud800"), FRIEND]},
        {"seats": [me(7), FRIEND]},
        {"seats": [me(), {"kind": "cat"}]},
        {"seats": [me(), {"kind": "bot", "bot": "\ud800"}]},
        *(
            {"seats": [me(), NOVICE], key: value}
            for key, value in [
                *(("first", 2), ("first", -1), ("first", "me"), ("goal", "cards")),
                *(("target", 0), ("target", float("nan")), ("takes", "all"), ("taget", 21)),
            ]
        ),
    ],
    ids=lambda body: ascii(body)[-40:],
)
def test_a_bad_table_is_refused_in_a_sentence(ann, body):
    body = body if isinstance(body, bytes) else json.dumps(body)
    json_type = {"Content-Type": "application/json"}
    assert refusal(ann.request("POST", "/tables", content=body, headers=json_type)) in (400, 422)


@pytest.mark.parametrize(
    ("wish", "code", "params", "detail"),
    [
        ({"taget": 21}, "unknown", {"field": "taget"}, "has an unknown field, 'taget'."),
        ({"seats": [{}]}, "missing", {"field": "kind"}, "The request lacks 'kind'."),
        ({"seats": [me(7)]}, "not_text", {"field": "name"}, "'name' must be text."),
        ({"seed": "x"}, "not_integer", {"field": "seed"}, "'seed' must be a whole number."),
        ({"clock": {"days": 31}}, "too_large", {"field": "days", "count": 30}, "at most 30."),
        (
            {"seats": [{"kind": "cat"}]},
            "not_a_choice",
            {"field": "kind", "choices": {"list": "or", "items": ["me", "friend", "bot"]}},
            "'kind' must be 'me', 'friend' or 'bot'.",
        ),
    ],
)
def test_a_wrong_field_is_named_in_the_code_and_its_parameters(ann, wish, code, params, detail):
    problem = ann.request("POST", "/tables", json={"seats": [me(), NOVICE]} | wish).json()
    assert (problem["code"], problem["params"]) == (f"server.field.{code}", params)
    assert problem["detail"].endswith(detail)


def test_other_bad_requests_are_refused_in_a_sentence(ann, duel):
    at = f"/tables/{duel['id']}"
    for path, status in [
        ("/tables?limit=0", 422),
        ("/tables?before=nan", 422),
        ("/tables/%00%ff", 404),
        (f"{at}/seats/{10**30}/key", 404),
        (f"{at}/moves", 405),
        ("/nothing", 404),
    ]:
        assert refusal(ann.request("GET", path)) == status
    for body, status in [(b"\xff\0", 422), (b"x" * 100_001, 413), (iter([b"x" * 60_000] * 2), 413)]:
        assert refusal(ann.request("POST", "/records", content=body)) == status


def test_a_flood_is_turned_away_and_others_are_not(own_server):
    server = own_server(visitor_requests=Rate(0, 3), address_requests=Rate(0, 5))
    ann, ben = Person(server.url), Person(server.url)
    assert [ann.request("GET", "/tables").status_code for _ in range(9)] == [200] * 3 + [429] * 6
    assert [ben.request("GET", "/tables").status_code for _ in range(3)] == [200, 200, 429]


def test_a_throttle_refills():
    times = iter([0, 0, 0, 0, 0.5, 99, 99, 99])
    throttle = Throttle(Rate(2, 2), clock=lambda: next(times))
    assert [throttle.allows("ann") for _ in range(7)] == [
        True,
        True,
        False,
        True,
        True,
        True,
        False,
    ]


def test_tables_and_sockets_are_limited(own_server):
    server = own_server(visitor_tables=1, server_tables=2, table_watchers=1, address_sockets=3)
    ann, ben, cy = (Person(server.url) for _ in range(3))
    body = {"seats": [me(), FRIEND]}
    table = ann.create(*body["seats"])
    made = [one.request("POST", "/tables", json=body) for one in (ann, ben, cy)]
    assert [response.status_code for response in made] == [429, 201, 429]
    with ben.live(table) as watching, cy.live(table) as one_too_many:
        next_table(watching)
        assert close_code(one_too_many) == 1013
        with ann.live(table) as playing, ben.live(made[1].json()):
            assert next_table(playing)["host"]
            with pytest.raises(InvalidStatus, match="429") as refused:
                cy.live(made[1].json())
    assert json.loads(refused.value.response.body)["code"] == "server.too_many_sockets"


def test_a_socket_that_sends_a_large_message_is_closed(ann, duel):
    with ann.live(duel) as socket:
        socket.send("x" * 1_001)
        assert close_code(socket) == 1009


def test_a_flooding_socket_is_closed(ann, duel):
    with ann.live(duel) as socket:
        with suppress(ConnectionClosed):
            for _ in range(1_000):
                socket.send(b"\xff")
        assert close_code(socket) == 1008


@pytest.mark.parametrize("name", BAD_CLIENTS)
def test_a_client_that_breaks_the_protocol_is_dropped(server, ann, duel, name):
    assert BAD_CLIENTS[name](server.port, duel["id"])
    assert len(ann.move(duel)["log"]) == 1


def test_an_idle_connection_is_dropped(own_server):
    server = own_server()
    server.config.timeout_keep_alive = 0.05
    with open_connection(server.port) as connection, suppress(ConnectionError):
        connection.sendall(b"GET /api/tables HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert connection.makefile("rb").read().endswith(b"[]")


HEAD = b"GET /api/tables HTTP/1.1\r\nHost: localhost\r\n"


@pytest.mark.parametrize(
    ("first", "drip"),
    [
        (b"", b""),
        (HEAD + b"X: ", b"x"),
        (HEAD + b"\r\n" + HEAD + b"X: ", b"x"),
        (HEAD + b"Origin: null\r\nContent-Length: 99999\r\n\r\n", b"x"),
    ],
    ids=["nothing", "headers", "the next headers", "a refused request's body"],
)
def test_a_request_that_never_arrives_is_dropped(server, monkeypatch, first, drip):
    monkeypatch.setattr(http_server, "HEAD_SECONDS", 0.1)

    def is_closed():
        try:
            connection.sendall(drip)
            return connection.recv(9_999) == b""
        except OSError as error:
            return isinstance(error, ConnectionError)

    with open_connection(server.port) as connection:
        connection.sendall(first)
        connection.settimeout(0.02)
        assert any(is_closed() for _ in range(1_000))


def test_the_deadline_for_headers_spares_sockets_and_slow_bodies(server, ann, duel, monkeypatch):
    monkeypatch.setattr(http_server, "HEAD_SECONDS", 0.5)
    with ann.live(duel) as socket, open_connection(server.port) as slow:
        slow.sendall(HEAD + b"Content-Length: 1\r\n\r\n")
        with open_connection(server.port) as later, suppress(ConnectionError):
            assert later.recv(1) == b""
        slow.sendall(b"x")
        assert slow.recv(12) == b"HTTP/1.1 200"
        ann.move(duel)
        next_table(socket, lambda table: table["log"])


def test_requests_sent_ahead_are_read_only_as_they_are_answered(server, ann, duel):
    """A client that never reads fills its own buffers, and not the server's memory."""
    with open_connection(server.port) as connection, pytest.raises(TimeoutError):
        connection.settimeout(1)
        for _ in range(2_000):
            connection.sendall(b"GET /api/about HTTP/1.1\r\nHost: localhost\r\n\r\n" * 1_000)
    assert len(ann.move(duel)["log"]) == 1


def test_a_watcher_who_never_reads_is_dropped(own_server, monkeypatch):
    monkeypatch.setattr(http_server, "PING_SECONDS", 0.25)
    monkeypatch.setattr(http_server, "PONG_SECONDS", 0.25)
    # This message is larger than any buffer.
    monkeypatch.setattr(TableRenderer, "json_for", lambda *_: b"1" * 20_000_000)
    server = own_server()
    Person(server.url).request("POST", "/tables", json={"seats": [me(), FRIEND]})
    ((id, live),) = server.live_tables.items()
    with open_socket(server.port, id):
        eventually(lambda: live.watchers)
        eventually(lambda: not live.watchers)
        eventually(lambda: not any(hasattr(each, "writable") for each in server.connections))


def test_work_on_whole_games_is_bounded(server, ann, duel, monkeypatch):
    record = ann.fetch(ann.do(duel, "resign", seat=0), "/record").content
    monkeypatch.setattr(server.services.game_pool, "most_jobs", 0)
    answers = [ann.fetch(duel, part) for part in ("/replay", "/analysis", "/qr.svg")]
    answers += [ann.request("POST", at, content=record) for at in ("/records", "/analysis/record")]
    assert list(map(refusal, answers)) == [503] * 5


def test_the_page_is_served_everywhere_but_api_and_assets(server, ann, tmp_path, monkeypatch):
    (tmp_path / "assets").mkdir()
    (tmp_path / "assets" / "a.js").write_text("script")
    (tmp_path / "index.html").write_text("page")
    monkeypatch.setattr(static, "FILES", StaticFiles(directory=tmp_path))
    for path in ("/", "/t/abc", "/docs", "/apiary"):
        response = ann.http.get(server.url + path)
        assert (response.text, response.headers["cache-control"]) == ("page", "no-cache")
        assert response.headers["content-security-policy"].startswith("default-src 'self';")
    script = httpx.get(f"{server.url}/assets/a.js", trust_env=False).headers
    assert "immutable" in script["cache-control"] and "set-cookie" not in script
    assert script["content-type"].startswith("text/javascript")
    for path in ("/assets/b.js", "/assets/%2e%2e/index.html", "/assets/%00", "/api"):
        assert refusal(ann.http.get(server.url + path)) == 404


def test_openapi_has_every_refusal_as_json_and_both_answers_of_the_daily_deal(ann):
    paths = ann.get("/openapi.json")["paths"]
    for route in (route for methods in paths.values() for route in methods.values()):
        assert list(route["responses"]["default"]["content"]) == ["application/json"]
    assert {"200", "201"} <= set(paths["/api/daily"]["post"]["responses"])


def test_links_say_who_can_open_them(monkeypatch):
    monkeypatch.setattr(addresses, "_network_address", lambda: addresses.IPv4Address("10.0.0.5"))
    for host, public_url, url, reach in [
        ("127.0.0.1", None, "http://127.0.0.1:80", "computer"),
        ("0.0.0.0", None, "http://10.0.0.5:80", "network"),
        ("127.0.0.1", "https://Gems.example/", "https://gems.example", "public"),
        ("127.0.0.1", "http://gems.example", "http://gems.example", "network"),
    ]:
        site = addresses.site_of(host, (host, 80), public_url)
        assert (site.url, site.share) == ("http://127.0.0.1:80", {"url": url, "reach": reach})
        assert site.answers_to("gems.example") == bool(public_url)
