"""Single values that the server keeps."""

from splendor.server.storage.database import Database


async def setting(database: Database, name: str, first: str) -> str:
    """It is `first` if it was never asked for before."""
    await database.write(("INSERT OR IGNORE INTO settings VALUES (?, ?)", (name, first)))
    ((value,),) = await database.read("SELECT value FROM settings WHERE name = ?", name)
    return str(value)
