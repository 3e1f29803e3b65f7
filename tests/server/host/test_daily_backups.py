import datetime
import shutil
import sqlite3
import sys
import threading
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest
from table_client import eventually

from splendor.server.host import daily_backups, serve
from splendor.server.host.backups import restore
from splendor.server.host.daily_backups import back_up_day, kept
from splendor.server.infra.database_file import open_database
from splendor.server.infra.errors import CannotStart
from splendor.server.tables.bots import BotPool

MONDAY = datetime.date(2027, 1, 4)


def day(number):
    return MONDAY + datetime.timedelta(number)


def new_database(path):
    path.unlink(missing_ok=True)
    open_database(path).close()
    return path


def days_in(folder):
    dates = (datetime.date.fromisoformat(file.stem[6:]) for file in folder.glob("daily-*.sqlite"))
    return sorted((date - MONDAY).days for date in dates)


@pytest.mark.parametrize("seed", range(20))
def test_the_last_week_and_some_older_backups_stay_however_seldom_the_server_runs(seed):
    rng, made, left = Random(seed), [], set()
    for number in sorted(rng.sample(range(rng.choice([60, 400])), 60)):
        made.append(day(number))
        left = kept({*left, day(number)})
        assert {*made[-7:]} <= left and len(left) <= 11
    assert (made[-1] - min(left)).days > 14


def test_old_backups_are_deleted_but_no_other_file(tmp_path):
    database, folder = new_database(tmp_path / "games"), tmp_path / "backups"
    back_up_day(database, folder, day(-100))
    new_database(database)  # The first one is lost, and only its backup is left.
    (folder / "daily-2020-01-01.sqlite").write_text("A file of the host's own")
    (folder / "daily-2027-01-01.sqlite.0123456789abcdef.part").touch()
    for number in (0, 7, 14, 15, 21, *range(28, 36)):
        back_up_day(database, folder, day(number))
    assert days_in(folder)[1:] == [-100, 14, 21, 28, 29, 30, 31, 32, 33, 34, 35]
    assert len(list(folder.iterdir())) == 12

    restore(folder / f"daily-{day(35)}.sqlite", tmp_path / "restored")
    with closing(sqlite3.connect(tmp_path / "restored")) as restored:
        assert restored.execute("SELECT count(*) FROM settings WHERE name = 'id'").fetchone()[0]


def test_a_backup_never_takes_the_room_that_games_need(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=50_000_000))
    with pytest.raises(CannotStart, match="nearly full"):
        back_up_day(new_database(tmp_path / "games"), tmp_path / "backups", MONDAY)
    assert not days_in(tmp_path / "backups")


@pytest.mark.parametrize(
    ("public_url", "backups", "is_made"),
    [
        ("https://club.example.org", "if shared", True),
        ("https://club.example.org", "never", False),
        (None, "if shared", False),
    ],
)
def test_only_a_server_that_others_reach_backs_up_unasked(
    public_url, backups, is_made, tmp_path, monkeypatch
):
    def run_until_backed_up(*_):
        assert any(thread.name == "backups" for thread in threading.enumerate()) == is_made
        if is_made:
            eventually(lambda: days_in(tmp_path / "games.backups"))

    monkeypatch.setattr(daily_backups, "FIRST_SECONDS", 0)
    monkeypatch.setattr(serve.Server, "run", run_until_backed_up)
    for tuning in ("_set_up_logging", "_make_full_collections_rare", "_stop_on_hang_up"):
        monkeypatch.setattr(serve, tuning, lambda *_: None)
    monkeypatch.setattr(sys, "setswitchinterval", id)
    bots = BotPool(0, {}, warm_early=False)
    serve.run(tmp_path / "games", "127.0.0.1", 0, public_url, bots, id, backups=backups)
    eventually(lambda: all(thread.name != "backups" for thread in threading.enumerate()))
