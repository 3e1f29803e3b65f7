"""The server's uptime, and when the running clocks reach zero by it."""

from splendor.server.storage.database import Database

_IS_RUNNING = "clock_since NOT NULL AND typeof(clock_since) = 'real'"


class ClockStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def uptime(self) -> float:
        """The latest that is on disk: as it was last saved, or that of a move since."""
        saved = "SELECT CAST(value AS REAL) AS moment FROM settings WHERE name = 'uptime'"
        moved = f"SELECT clock_since FROM tables WHERE {_IS_RUNNING}"
        ((uptime,),) = await self._database.read(f"SELECT max(moment) FROM ({saved} UNION {moved})")
        return float(uptime or 0)

    @property
    def is_stalled(self) -> bool:
        return self._database.is_stalled

    async def save_uptime(self, uptime: float) -> None:
        """Also finds out whether a disk that has refused a write takes moves again."""
        if self.is_stalled:
            await self._database.check_writable()
        await self._database.write(("REPLACE INTO settings VALUES ('uptime', ?)", [uptime]))

    async def deadlines(self) -> list[tuple[str, float]]:
        where = f"{_IS_RUNNING} AND typeof(deadline) = 'real'"
        return await self._database.read(f"SELECT id, deadline FROM tables WHERE {where}")
