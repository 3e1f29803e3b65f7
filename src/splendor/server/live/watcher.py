"""One socket that follows a table, a player's or a spectator's."""

from typing import Protocol

from splendor.server.players.identity import Visitor
from splendor.server.views.table import TableRenderer

GONE = b'{"type":"gone"}'


class Socket(Protocol):
    is_writable: bool
    """False while the client is behind with its reading."""

    def send(self, text: bytes) -> None: ...

    def close(self, code: int = ..., reason: str = ...) -> None: ...


class Watcher:
    def __init__(self, visitor: Visitor, socket: Socket, new_log_only: bool) -> None:
        self.visitor, self.socket, self._new_log_only = visitor, socket, new_log_only
        self.is_current = False
        self.is_visible = True
        """False while the page says that it is hidden, as in a tab that is not in front."""
        self._steps_sent = 0

    def update(self, renderer: TableRenderer, steps: int) -> None:
        """Nothing is queued for a slow client: it gets the latest table when it reads again."""
        self._steps_sent = min(self._steps_sent, steps)
        self.is_current = self.socket.is_writable
        if self.is_current:
            table = renderer.json_for(self.visitor, self._steps_sent if self._new_log_only else 0)
            self._steps_sent = steps
            self.socket.send(b'{"type":"table","table":%b}' % table)
