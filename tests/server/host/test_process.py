"""Starting, stopping and killing the server's process."""

import asyncio
import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing

import httpx
import pytest
from helpers import ROOT
from live_server import LiveServer
from table_client import Person, me, refusal

from splendor.messages import Message
from splendor.server.infra import addresses
from splendor.server.infra.workers import BoundedPool, threads


def test_no_confirmed_move_is_lost_to_a_kill():
    command = [sys.executable, ROOT / "benchmarks/server_kill.py", "--kills", "1"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=240)
    assert run.stdout.startswith("1 kills: none of"), run.stderr


def test_a_second_run_points_to_the_first_and_a_new_port_keeps_the_seat(printed, tmp_path):
    with LiveServer(tmp_path / "tables.sqlite") as server:
        ann = Person(server.url)
        table = ann.move(ann.create(me(), solo="hard"))
        second = printed("serve --db tables.sqlite --no-browser")
        assert f"already running at {server.url}\n" in second
        server.kill()
        server.start(port=0)
        ann.url = server.url
        assert ann.see(table) == table


@pytest.mark.skipif(os.name == "nt", reason="its stand-in for a browser is a POSIX command")
def test_splendor_alone_serves_and_opens_the_browser(home):
    start = "import splendor.server.infra.addresses as a; a.USUAL_PORT = 0"
    environment = os.environ | {"BROWSER": "echo opened %s"}
    command = [sys.executable, "-c", f"{start}; import splendor.cli.app as c; c.main()"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            assert httpx.get(url, trust_env=False).text.startswith("<!doctype html>")
            assert next(line for line in process.stdout if "opened" in line) == f"opened {url}\n"
        finally:
            process.terminate()
    assert (home / "tables.sqlite").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only there has a thread a priority of its own")
def test_slow_work_gives_way_to_moves():
    async def niceness_of_a_pool():
        with closing(
            BoundedPool(threads("test", gives_way=True), Message("server.crashed"))
        ) as pool:
            return await pool.start(lambda: os.nice(0))

    before = os.nice(0)
    assert asyncio.run(niceness_of_a_pool()) == min(19, before + 10)
    assert os.nice(0) == before


def test_a_busy_usual_port_gives_way_to_another(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        monkeypatch.setattr(addresses, "USUAL_PORT", busy.getsockname()[1])
        with addresses.listen("127.0.0.1", None) as listener:
            assert listener.getsockname() != busy.getsockname()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--port {busy}", "is busy"),
        ("--pace nan", "the pace is"),
        ("--port 0 --public-url https://gems.example/path", "--public-url"),
        ("--port 0 --db text", "not a database"),
        ("--port 0 --db text/tables.sqlite", "cannot keep games in"),
    ],
)
def test_a_server_that_cannot_start_says_why(refused, tmp_path, options, cause):
    (tmp_path / "text").write_text("A shopping list.\n" * 99)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert cause in refused(f"serve --no-browser {options.format(busy=busy.getsockname()[1])}")


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the size of another process's files")
def test_writes_that_the_system_refuses_lose_nothing(tmp_path):
    import resource

    with LiveServer(tmp_path / "tables.sqlite") as server:
        ann = Person(server.url)
        table = ann.create(me(), solo="easy")
        room = (tmp_path / "tables.sqlite-wal").stat().st_size + 1_000  # Part of one page.
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, room))
        assert refusal(ann.attempt(table, "moves", move="take WUG", version=0)) == 507
        assert ann.see(table) == table
        server.kill()
        server.start()
        assert ann.see(table) == table and ann.move(table)["version"] == 1


@pytest.mark.skipif(os.name == "nt", reason="it has no SIGHUP")
def test_closing_the_terminal_leaves_every_game_in_the_one_file(own_server, tmp_path):
    usual = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests may run under `nohup`.
    try:
        with LiveServer(tmp_path / "running.sqlite") as server:
            ann = Person(server.url)
            table = ann.move(ann.create(me(), solo="easy"))
            server.process.send_signal(signal.SIGHUP)
            server.process.wait(30)
    finally:
        signal.signal(signal.SIGHUP, usual)
    shutil.copy(tmp_path / "running.sqlite", tmp_path / "tables.sqlite")
    ann.url = own_server().url
    assert ann.see(table) == table
