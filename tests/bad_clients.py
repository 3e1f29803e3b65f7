"""Clients that break the protocols, for tests and benchmarks of a server on loopback.

Each is given a port and a table's id, never reads while it sends, and says whether it was dropped.
"""

import socket
from collections.abc import Callable
from functools import partial

TEXT, MORE, PING, LAST = 0x1, 0x0, 0x9, 0x80
_MOST_BYTES = 32_000_000
"""A flood stops after this many bytes, which is far more than the system buffers."""


def frame(kind: int, data: bytes = b"") -> bytes:
    size = len(data)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return bytes([kind]) + length + bytes(4) + data  # A mask of zeros changes nothing.


def open_connection(port: int) -> socket.socket:
    return socket.create_connection(("127.0.0.1", port), timeout=20)


def open_socket(port: int, table: str, *headers: str) -> socket.socket:
    lines = [f"GET /api/tables/{table}/live?log=new HTTP/1.1", "Host: localhost", *headers]
    lines += ["Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13"]
    lines += [f"Sec-WebSocket-Key: {'A' * 22}==", "", ""]
    connection = open_connection(port)
    connection.sendall("\r\n".join(lines).encode())
    assert connection.recv(12) == b"HTTP/1.1 101"
    return connection


def _is_dropped(connection: socket.socket, first: bytes, endless: bytes) -> bool:
    flood = endless * (16_000 // len(endless))
    with connection:
        try:
            connection.sendall(first)
            for _ in range(_MOST_BYTES // len(flood)):
                connection.sendall(flood)
        except OSError as error:
            return isinstance(error, ConnectionError)
    return False


def _over_socket(first: bytes, endless: bytes, port: int, table: str) -> bool:
    return _is_dropped(open_socket(port, table), first, endless)


def _over_http(first: bytes, endless: bytes, port: int, table: str) -> bool:
    return _is_dropped(open_connection(port), first, endless)


_REQUEST = b"GET /api/tables HTTP/1.1\r\nHost: localhost\r\n"
BAD_CLIENTS: dict[str, Callable[[int, str], bool]] = {
    "noise": partial(_over_socket, b"", bytes(range(256))),
    "broken text": partial(_over_socket, b"", frame(LAST | TEXT, b"\xff" * 999)),
    "large messages": partial(_over_socket, b"", frame(LAST | TEXT, b"x" * 9_999)),
    "many messages": partial(_over_socket, b"", frame(LAST | TEXT, b"x")),
    "many pings": partial(_over_socket, b"", frame(LAST | PING, b"x" * 125)),
    "an endless message": partial(_over_socket, frame(TEXT), frame(MORE)),
    "an endless path": partial(_over_http, b"GET /", b"x"),
    "endless headers": partial(_over_http, _REQUEST, b"X: y\r\n"),
}
