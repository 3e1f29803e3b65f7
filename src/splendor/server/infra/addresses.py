"""Where the server listens, which names it answers to, and who can reach it."""

import errno
import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Any, Literal

from cachetools.func import ttl_cache
from starlette.requests import HTTPConnection
from typing_extensions import TypedDict

from splendor.server.infra.errors import CannotStart

USUAL_PORT = 7753

_HOST = r"(?P<name>[a-z0-9._-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?"
# The earlier a range is, the likelier it is a home's network and not a container's or a tunnel's.
_HOME_NETWORKS = [ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]

# The library's `is_private` will not do: it leaves out Tailscale, and takes in some public tunnels.
_LOCAL_NETWORKS = [
    ip_network(network)
    for network in (
        *("127.0.0.0/8", "::1/128"),  # This computer.
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"),  # Private networks.
        *("169.254.0.0/16", "fe80::/10"),  # Link-local addresses.
        "100.64.0.0/10",  # The shared range, which Tailscale uses.
    )
]
Reach = Literal["computer", "network", "public"]


class Share(TypedDict):
    """This says how links to this server start, and who can open them."""

    url: str
    """It has no final slash."""
    reach: Reach


@dataclass(frozen=True)
class Site:
    """Holds the addresses and names under which this server is reached."""

    url: str
    """A browser on this computer uses this address."""
    share: Share
    names: frozenset[str] = frozenset(["localhost"])

    def answers_to(self, host: str) -> bool:
        """Accepts our names and any IP address, since DNS rebinding works only with a name."""
        found = re.fullmatch(_HOST, host.lower())
        return bool(found and (found["name"] in self.names or _as_address(found["name"])))

    def is_https_name(self, host: str) -> bool:
        """Tells whether this `Host` is the HTTPS proxy's, which may send no other sign of HTTPS."""
        return self.share["url"] == f"https://{host.lower()}"

    def trusts(self, origin: str, host: str) -> bool:
        return origin.lower() in (f"http://{host.lower()}", f"https://{host.lower()}") or (
            origin == self.share["url"]
        )


def listen(host: str, port: int | None) -> socket.socket:
    """Listens on `port`, or if that is None, on the first free port from the usual one up."""
    for candidate in [*range(USUAL_PORT, USUAL_PORT + 20), 0] if port is None else [port]:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            both = host == "::" and socket.has_dualstack_ipv6()
            listener = socket.create_server((host, candidate), family=family, dualstack_ipv6=both)
        except (OSError, TypeError, ValueError) as error:
            failure = error
            continue
        # Each connection inherits this option. Without it a small reply can wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # This makes the system end a connection whose client has vanished.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        return listener
    if getattr(failure, "errno", None) == errno.EADDRINUSE:
        raise CannotStart(f"port {port} is busy; choose another, or leave out --port")
    cause = str(getattr(failure, "strerror", failure)).partition(" (while")[0].lower()
    raise CannotStart(f"cannot listen on {host!r}: {cause}")


def site_of(host: str, bound: tuple[str, int], public_url: str | None) -> Site:
    address, port = ip_address(bound[0]), bound[1]
    # The address should be the same on each run, because a player's cookie belongs to it.
    url = _url(ip_address("127.0.0.1") if address.is_unspecified else address, port)
    outward = _network_address() if address.is_unspecified else address
    names = {"localhost", host.lower()}
    share: Share = {"url": url, "reach": "computer"}
    # Devices of one home share a public IPv6 prefix, but nobody is served at a public IPv4 address.
    if outward and not outward.is_loopback and (outward.version == 6 or is_local(outward)):
        share = {"url": _url(outward, port), "reach": "network"}
        computer = socket.gethostname().lower()
        names |= {computer, f"{computer.partition('.')[0]}.local"}
    if public_url is not None:
        found = re.fullmatch(rf"(https?://{_HOST})/?", public_url.lower())
        if not found:
            example = "as in https://splendor.example.org, with no path"
            raise CannotStart(f"--public-url is an address {example}; not {public_url!r}")
        share = {"url": found[1], "reach": "public" if found[1].startswith("https") else "network"}
        names.add(found["name"])
    return Site(url, share, frozenset(names))


def _url(address: IPv4Address | IPv6Address, port: int) -> str:
    return f"http://[{address}]:{port}" if address.version == 6 else f"http://{address}:{port}"


def _as_address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name.strip("[]"))
    except ValueError:
        return None


def _network_cards() -> list[Any]:
    import ifaddr  # It cannot be imported in a browser, which uses this module too.

    return list(ifaddr.get_adapters())


def _network_address() -> IPv4Address | None:
    found = [IPv4Address(ip.ip) for card in _network_cards() for ip in card.ips if ip.is_IPv4]
    local = filter(is_local, found)
    usable = [address for address in local if not (address.is_loopback or address.is_link_local)]
    at_home = [address for network in _HOME_NETWORKS for address in usable if address in network]
    return next(iter(at_home + usable), None)


def is_local(address: IPv4Address | IPv6Address) -> bool:
    """Tells whether the address is in a range that the internet does not route."""
    return any(address in network for network in _LOCAL_NETWORKS)


def uses_https(connection: HTTPConnection) -> bool:
    """Tells whether any proxy, trusted or not, says that the visitor uses HTTPS."""
    forwarded = connection.headers.get("x-forwarded-proto")
    return connection.scope["scheme"] in ("https", "wss") or forwarded in ("https", "wss")


def is_exposed(connection: HTTPConnection) -> bool:
    """Tells whether this connection would cross the internet without encryption.

    For a trusted proxy, the scope already holds its visitor's scheme and address. Any other peer
    must be nearby itself, and its headers can only add reasons to refuse it.
    """
    if connection.scope["scheme"] in ("https", "wss"):
        return False
    hops = [connection.client.host if connection.client else ""]
    if not uses_https(connection):
        for header in connection.headers.getlist("x-forwarded-for"):
            hops += header.split(",")
    return not all(map(is_nearby, hops))


def is_nearby(host: str) -> bool:
    try:
        address = ip_address(host.strip())
    except ValueError:
        return False
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    return is_local(address) or any(address in network for network in _own_networks())


@ttl_cache(ttl=10)  # A provider may change a home's IPv6 prefix at any time.
def _own_networks() -> list[IPv4Network | IPv6Network]:
    """Returns this computer's own IPv4 addresses and the /64 prefixes of its IPv6 addresses.

    The devices of one home have public IPv6 addresses with one prefix. The neighbours of a public
    IPv4 address are the provider's other customers.
    """
    return [
        ip_network(f"{ip.ip[0]}/64", strict=False) if ip.is_IPv6 else ip_network(str(ip.ip))
        for card in _network_cards()
        for ip in card.ips
    ]
