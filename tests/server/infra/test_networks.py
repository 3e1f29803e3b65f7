"""Who is served over plain HTTP. The addresses are made up, and exist only in the ASGI scope."""

import asyncio
from types import SimpleNamespace

import ifaddr
import pytest
from starlette.responses import Response

from splendor.cli.serve import _announce
from splendor.server.infra import addresses as networks
from splendor.server.infra.addresses import site_of
from splendor.server.infra.guard import Guard
from splendor.server.infra.http import Server
from splendor.server.infra.limits import Limits, RequestLimits

STRANGER = "198.51.100.7"


@pytest.fixture(autouse=True)
def a_computer_with_public_addresses(monkeypatch):
    ips = [ifaddr.IP("203.0.113.5", 24, "eth"), ifaddr.IP(("2001:db8:0:1::5", 0, 0), 128, "eth")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    monkeypatch.delenv("FORWARDED_ALLOW_IPS", raising=False)
    networks._own_networks.cache_clear()
    yield
    networks._own_networks.cache_clear()


def first_message(kind, peer, headers):
    async def route(scope, receive, send):
        if kind == "websocket":
            await send({"type": "websocket.accept"})
        else:
            await Response()(scope, receive, send)

    async def receive():
        return {"type": "http.request"}

    async def send(message):
        sent.append(message)

    guard = Guard(route, site_of("", ("127.0.0.1", 80), None), RequestLimits(Limits()), str)
    sent, headers = [], {"host": "localhost", **headers}
    scope = {
        "type": kind,
        "scheme": "http" if kind == "http" else "ws",
        "method": "GET",
        "path": "/",
        "client": (peer, 1),
        "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
    }
    asyncio.run(Server(guard).config.loaded_app(scope, receive, send))
    return sent[0]


def outcome(peer, **forwarded):
    """What a request gets. A WebSocket must fare the same."""
    headers = {f"x-forwarded-{name.strip('_')}": value for name, value in forwarded.items()}
    answer, handshake = (first_message(kind, peer, headers) for kind in ("http", "websocket"))
    cookie = dict(answer["headers"]).get(b"set-cookie")
    if answer["status"] == 403:
        assert not cookie and handshake["status"] == 403
        return "refused"
    assert handshake["type"] == "websocket.accept"
    return "secure" if cookie.endswith(b"; Secure") else "plain"


def test_local_networks_are_served():
    peers = ["127.0.0.1", "::1", "10.1.2.3", "172.31.0.9", "192.168.1.20", "::ffff:192.168.1.20"]
    peers += ["169.254.3.4", "fe80::9%eth0", "fd00::9", "100.101.102.103"]
    peers += ["203.0.113.5", "2001:db8:0:1:aaaa::9"]  # The computer itself, and an IPv6 neighbour.
    assert {peer: outcome(peer) for peer in peers} == dict.fromkeys(peers, "plain")


def test_all_others_are_refused_whatever_they_claim():
    peers = [STRANGER, f"::ffff:{STRANGER}", "203.0.113.6", "2001:db8:0:2::5", "2002:c633:6407::1"]
    for peer in [*peers, "172.32.0.1", "100.128.0.1", ""]:
        assert outcome(peer) == outcome(peer, for_="127.0.0.1", proto="https") == "refused", peer


@pytest.mark.parametrize("proxy", ["127.0.0.1", "::ffff:127.0.0.1", "192.168.1.2"])
def test_a_proxy_may_bring_strangers_only_over_https(proxy):
    assert outcome(proxy, for_=STRANGER, proto="https") == "secure"
    assert outcome(proxy, for_="192.168.1.20", proto="http") == "plain"
    for visitor in (STRANGER, f"10.0.0.1, {STRANGER}", f"{STRANGER}, 10.0.0.1", "unknown"):
        assert outcome(proxy, for_=visitor, proto="http") == "refused"
        assert outcome(proxy, for_=visitor) == "refused"


def test_a_proxy_at_a_public_address_must_be_named(monkeypatch):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "192.0.2.1")
    assert outcome("192.0.2.1", for_=STRANGER, proto="https") == "secure"
    assert outcome("192.0.2.2", for_=STRANGER, proto="https") == "refused"


@pytest.mark.parametrize("host", ["0.0.0.0", "203.0.113.5"])
def test_no_link_is_offered_at_a_public_address(host, capsys):
    site = site_of(host, (host, 80), None)
    _announce(site, host)
    assert site.share["reach"] == "computer" and "HTTPS proxy" in capsys.readouterr().out
