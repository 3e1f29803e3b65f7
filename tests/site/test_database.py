import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from splendor.server.infra.database_file import open_database
from splendor.server.infra.errors import CannotStart, DiskTrouble, StaleWrite
from splendor.server.infra.migrations import MIGRATIONS
from splendor.site.browser.database import PagedDatabase

SAMPLES = Path(__file__).parents[1] / "samples"


class Browser:
    """Stands in for IndexedDB."""

    def __init__(self, content=b""):
        pages = range(0, len(content), 4096)
        self.pages = {1 + at // 4096: content[at : at + 4096] for at in pages}
        self.failure, self.written = None, 0

    async def save(self, pages, count):
        await asyncio.sleep(0)
        if self.failure in (None, "stored, but no answer came"):
            self.pages = {n: page for n, page in (self.pages | dict(pages)).items() if n <= count}
            self.written = len(pages)
        return self.failure

    async def open(self, path):
        database = PagedDatabase(path, (self.pages[n] for n in sorted(self.pages)), self.save)
        await database.upgrade()
        return database


@pytest.mark.parametrize("seed", range(3))
def test_what_is_stored_is_exactly_the_writes_that_were_confirmed(seed, tmp_path):
    rng, browser, confirmed = Random(seed), Browser(), {}

    async def check(database):
        assert dict(await database.read("SELECT * FROM settings")) == confirmed
        assert await database.read("PRAGMA integrity_check") == [("ok",)]

    async def write_at_random():
        with closing(await browser.open(tmp_path / "live")) as database:
            await database.write(("DELETE FROM settings", ()))
            database.writer.execute("PRAGMA cache_size = 2")  # A long write then reaches the log.
            is_in_doubt = False
            for step in range(40):
                before = browser.pages
                name, value = str(rng.randrange(8)), str(step) * rng.choice([1, 900, 40_000])
                statements = [("REPLACE INTO settings VALUES (?, ?)", (name, value))]
                browser.failure = rng.choice([None, None, "full", "stored, but no answer came"])
                if is_refused := rng.random() < 0.2:
                    statements.append(("INSERT INTO settings VALUES (?, '')", (name,)))
                if is_refused or browser.failure:
                    with pytest.raises(StaleWrite if is_refused else DiskTrouble):
                        await database.write(*statements)
                else:
                    await database.write(*statements)
                    confirmed[name] = value
                await check(database)
                if browser.pages is not before:
                    is_in_doubt = bool(browser.failure)
                if not is_in_doubt:
                    with closing(await browser.open(tmp_path / "reopened")) as reopened:
                        await check(reopened)

    asyncio.run(write_at_random())


def test_a_read_never_sees_a_write_that_is_then_refused(tmp_path):
    async def race():
        browser = Browser()
        with closing(await browser.open(tmp_path / "live")) as database:
            browser.failure = "full"
            writing = database.write(("INSERT INTO settings VALUES ('a', 'b')", ()))
            await asyncio.sleep(0)
            assert not await database.read("SELECT * FROM settings WHERE name = 'a'")
            with pytest.raises(DiskTrouble, match="This device has no room left"):
                await writing
            browser.failure = None
            await database.write(("INSERT INTO settings VALUES ('a', 'b')", ()))
            assert browser.written <= 3 < len(browser.pages)

    asyncio.run(race())


def test_an_upgrade_is_stored_whole_or_not_at_all(tmp_path):
    old = tmp_path / "old"
    with closing(sqlite3.connect(old)) as connection:
        connection.executescript((SAMPLES / "tables-version-7.sql").read_text("utf-8"))
        connection.execute("PRAGMA journal_mode = WAL")
    browser = Browser(old.read_bytes())
    before, browser.failure = browser.pages, "full"
    with pytest.raises(DiskTrouble):
        asyncio.run(browser.open(tmp_path / "refused"))
    assert browser.pages == before

    browser.failure = None
    asyncio.run(browser.open(tmp_path / "upgraded")).close()
    with (
        closing(asyncio.run(browser.open(tmp_path / "reopened"))) as database,
        closing(open_database(old)) as on_a_server,
    ):
        for query in ("PRAGMA user_version", "SELECT * FROM events", "SELECT * FROM results"):
            rows = database.writer.execute(query).fetchall()
            assert rows and rows == on_a_server.writer.execute(query).fetchall()


def test_games_of_a_later_version_are_left_alone(tmp_path):
    async def open_newer():
        with closing(await browser.open(tmp_path / "newer")) as database:
            await database.write((f"PRAGMA user_version = {len(MIGRATIONS) + 1}", ()))
        before = browser.pages
        with pytest.raises(CannotStart, match="newer"):
            await browser.open(tmp_path / "older")
        assert browser.pages == before

    browser = Browser()
    asyncio.run(open_newer())
