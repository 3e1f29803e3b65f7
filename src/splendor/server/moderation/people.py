"""The players whom the host can name, who include erased players whose rated games remain."""

from collections.abc import Iterable

from typing_extensions import TypedDict

from splendor.messages import Message, one_of
from splendor.server.infra.database import Database
from splendor.server.infra.errors import Conflict, NotFound
from splendor.server.players.identity import Person, Visitor
from splendor.server.players.store import ERASED, PlayerStore

_ERASED_WITH_GAMES = """SELECT visitor FROM retired WHERE successor IS NULL
    AND EXISTS (SELECT 1 FROM results WHERE visitor = retired.visitor) ORDER BY rowid DESC"""
_ROSTER = "FROM players LEFT JOIN standings USING (visitor) LEFT JOIN suspensions USING (visitor)"


class ListedPlayer(TypedDict):
    id: str
    name: str
    rating: int | None
    """This is null until the player has finished a rated game, and once they are erased."""
    suspended: bool
    erased: bool


def former(visitor: Visitor) -> Person:
    """Returns the id and name under which the host sees an erased player."""
    return {"id": f"former-{visitor[:8]}", "name": ERASED}


class People:
    def __init__(self, database: Database, players: PlayerStore) -> None:
        self._database, self._players = database, players

    async def listed(self) -> list[ListedPlayer]:
        """Returns the named players in order of name, and then the erased ones, latest first."""
        columns = "id", "name", "CAST(round(rating) AS INTEGER)", "(entry NOT NULL)"
        rows = await self._database.read_many(columns, _ROSTER)
        named = [
            ListedPlayer(id=id, name=name, rating=rating, suspended=bool(flag), erased=False)
            for id, name, rating, flag in rows
            if id and name
        ]
        return sorted(named, key=lambda one: one["name"].casefold()) + [
            {**one, "rating": None, "suspended": False, "erased": True}
            for one in (await self._erased()).values()
        ]

    async def among(self, visitors: Iterable[Visitor]) -> dict[Visitor, Person]:
        """Returns those of the visitors who have a name or were erased."""
        wanted = set(visitors)
        erased = {one: former(one) for one in await self._players.erased_among(wanted)}
        return erased | await self._players.people(wanted)

    async def find(self, text: str, by_id: bool = True) -> tuple[Visitor, Person]:
        """Returns the one player who has this id or, unless `by_id` is true, this name."""
        found = await self._players.with_id(text)
        if text.startswith("former-"):
            found |= {key: one for key, one in (await self._erased()).items() if one["id"] == text}
        if not by_id:
            found |= await self._players.with_name_like(text)
        if not found:
            code = "players.no_such_id" if by_id else "players.no_such_name_or_id"
            raise NotFound(Message(code, text=text))
        if len(found) > 1:
            people = one_of(Message("players.name_and_id", **one) for one in found.values())
            raise Conflict(Message("players.ambiguous", text=text, people=people))
        return found.popitem()

    async def current(self, id: str) -> tuple[Visitor, Person]:
        """Returns the player who has this id, and refuses one who was erased."""
        visitor, person = await self.find(id)
        if person == former(visitor):
            raise Conflict(Message("moderation.player_is_erased"))
        return visitor, person

    async def _erased(self) -> dict[Visitor, Person]:
        return {one: former(one) for (one,) in await self._database.read(_ERASED_WITH_GAMES)}
