"""Who may use the server: the host's key, and the members of a club that is by invitation only."""

import logging
import re
from secrets import compare_digest
from sqlite3 import Connection

from splendor.bots import wire
from splendor.messages import Message
from splendor.server.infra.database import Database
from splendor.server.infra.errors import Forbidden, TooMany
from splendor.server.infra.limits import Limits, Throttle
from splendor.server.moderation.log import Entry, add_entry
from splendor.server.players.identity import Visitor, key_hash, new_key

HOST_KEY, INVITATION = "host key", "invitation"
"""These settings hold the hash of the host's key, and the key of the invitation link."""

_OPEN_PATHS = "/api/health", "/api/invitation", "/api/me/whose", "/api/me/claim", wire.PATH
"""A stranger may use these paths in a club by invitation.

The health check is public. Each of the others asks for a key of its own, such as an invitation, a
device link or a bot's key.
"""
_KEY = re.compile(r"\w{5}(-\w{5}){4}")
_HAVE_SOMETHING = (
    *("players", "visitor_tables", "results", "league_members"),
    *("keys", "studies", "puzzle_tries", "bots"),
)
_ADMIT_EVERYONE = f"""INSERT OR IGNORE INTO members
    {" UNION ".join(f"SELECT visitor FROM {name}" for name in _HAVE_SOMETHING)}
    EXCEPT SELECT visitor FROM retired"""

_log = logging.getLogger(__name__)


def is_for_members(path: str) -> bool:
    """Tells whether a club by invitation keeps a path from strangers.

    The host's routes are not kept from them here, because those ask for the host's key instead.
    """
    is_api = path.startswith("/api/")
    return is_api and path not in _OPEN_PATHS and not path.startswith("/api/host/")


class Access:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._database, self._guesses = database, Throttle(limits.address_wrong_keys)
        self._host_key: str | None = None
        self._known_members: set[Visitor] = set()
        self.invitation: str | None = None
        """This is the key of the invitation link. It is None while the club is open to all."""

    async def load(self) -> None:
        query = "SELECT name, CAST(value AS TEXT) FROM settings WHERE name IN (?, ?)"
        settings = dict(await self._database.read(query, HOST_KEY, INVITATION))
        self._host_key, self.invitation = settings.get(HOST_KEY), settings.get(INVITATION)

    def require_host(self, token: str, address: str) -> None:
        if not _KEY.fullmatch(token):  # This is a player's own token, so it is not a guess.
            raise Forbidden(Message("moderation.needs_host_key"))
        self._require_key(token, [self._host_key], address, Message("moderation.wrong_host_key"))

    async def require_member(self, visitor: Visitor) -> None:
        if self.invitation and visitor not in self._known_members:
            if not await self._database.read("SELECT 1 FROM members WHERE visitor = ?", visitor):
                raise Forbidden(Message("moderation.not_invited"))
            self._known_members.add(visitor)

    async def admit(self, visitor: Visitor, key: str, address: str) -> None:
        """Makes a member of a visitor who has the invitation or the host's key."""
        if self.invitation:
            hashes = [key_hash(self.invitation), self._host_key]
            self._require_key(key, hashes, address, Message("moderation.wrong_invitation"))
            await self._database.write(("INSERT OR IGNORE INTO members VALUES (?)", [visitor]))

    async def replace_host_key(self) -> tuple[str, int]:
        """Returns the new key, and the number of its log entry."""
        key = new_key()

        def store(database: Connection) -> int:
            database.execute("REPLACE INTO settings VALUES (?, ?)", (HOST_KEY, key_hash(key)))
            return add_entry(database, Entry("page"))

        number = await self._database.transact(store)
        self._host_key = key_hash(key)
        return key, number

    async def set_invitation(self, key: str | None, entry: Entry) -> int:
        """Sets the invitation, or with None opens the club. Whoever has used it so far stays in."""

        def store(database: Connection) -> int:
            database.execute("DELETE FROM settings WHERE name = ?", [INVITATION])
            if key:
                database.execute("INSERT INTO settings VALUES (?, ?)", (INVITATION, key))
                if not self.invitation:
                    database.execute(_ADMIT_EVERYONE)
            return add_entry(database, entry)

        number = await self._database.transact(store)
        self.invitation = key
        return number

    def _require_key(
        self, key: str, hashes: list[str | None], address: str, refusal: Message
    ) -> None:
        if not self._guesses.allows(address):
            raise TooMany(Message("players.too_many_wrong_keys"))
        if not any(known and compare_digest(key_hash(key), known) for known in hashes):
            _log.info("A wrong key came from %r.", address)
            raise Forbidden(refusal)
        self._guesses.allows(address, cost=-1)
