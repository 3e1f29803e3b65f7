"""Which clients are on a local network, and so may be served over plain HTTP."""

from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

import ifaddr
from cachetools.func import ttl_cache
from starlette.requests import HTTPConnection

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


def is_local(address: IPv4Address | IPv6Address) -> bool:
    """Whether the address is in a range that the internet does not route."""
    return any(address in network for network in _LOCAL_NETWORKS)


def uses_https(connection: HTTPConnection) -> bool:
    """Whether the visitor is said to use HTTPS, also by a proxy that is not trusted."""
    forwarded = connection.headers.get("x-forwarded-proto")
    return connection.scope["scheme"] in ("https", "wss") or forwarded in ("https", "wss")


def is_exposed(connection: HTTPConnection) -> bool:
    """Whether what is sent on this connection would cross the internet without encryption.

    For a trusted proxy, the scope already holds its visitor's scheme and address. Any other peer
    must be nearby itself, and its headers can only add reasons to refuse it.
    """
    if connection.scope["scheme"] in ("https", "wss"):
        return False
    hops = [connection.client.host if connection.client else ""]
    if not uses_https(connection):
        for header in connection.headers.getlist("x-forwarded-for"):
            hops += header.split(",")
    return not all(map(_is_nearby, hops))


def _is_nearby(host: str) -> bool:
    try:
        address = ip_address(host.strip())
    except ValueError:
        return False
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    return is_local(address) or any(address in network for network in _own_networks())


@ttl_cache(ttl=10)  # A provider may change a home's IPv6 prefix at any time.
def _own_networks() -> list[IPv4Network | IPv6Network]:
    """This computer's own addresses, and with IPv6 their /64 prefixes.

    The devices of one home have public IPv6 addresses with one prefix. The neighbours of a public
    IPv4 address are the provider's other customers.
    """
    return [
        ip_network(f"{ip.ip[0]}/64", strict=False) if ip.is_IPv6 else ip_network(str(ip.ip))
        for card in ifaddr.get_adapters()
        for ip in card.ips
    ]
