"""What Windows and macOS do differently, as far as a stand-in can show it."""

import asyncio
import errno
import io
import os
import socket
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from queue import Empty, SimpleQueue
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from rich.console import Console

from splendor.bots.process import Fault, LineProcess
from splendor.bots.specs import find_program
from splendor.cli.output import is_closed_pipe
from splendor.cli.terminal.screen import Screen
from splendor.files import write_atomically
from splendor.server.infra.http import accepted
from splendor.server.infra.upgrades import open_database
from splendor.waiting import next_from, result_of


@pytest.mark.parametrize("mended", [False, True])
def test_the_server_listens_on_after_a_client_drops_while_connecting(mended):
    outcomes, asked = [ConnectionResetError()], asyncio.Event()

    async def accept(_):
        if outcomes:
            raise outcomes.pop()
        asked.set()
        await asyncio.Future()

    async def listens(listener):
        def proactors_accept(_):
            return asyncio.ensure_future(accepted(accept, listener) if mended else accept(listener))

        # Python's own code for Windows, on this system's loop.
        loop = Mock(call_soon=asyncio.get_running_loop().call_soon, _accept_futures={})
        loop._proactor.accept, loop.is_closed.return_value = proactors_accept, False
        loop.call_exception_handler = lambda _: asked.set()
        BaseProactorEventLoop._start_serving(loop, None, listener)
        await asked.wait()
        return listener.fileno() != -1

    with socket.socket() as listener:
        assert asyncio.run(listens(listener)) == mended


def test_the_classic_console_is_cleared_by_its_own_command(monkeypatch):
    screen, run = Screen(), Mock()
    screen._console = Console(file=io.StringIO(), force_terminal=True, legacy_windows=True)
    monkeypatch.setattr("subprocess.run", run)
    screen.wipe()
    run.assert_called_once_with("cls", shell=True)


def test_waits_are_made_of_short_ones(monkeypatch):
    """Between two, Python can act on Ctrl-C."""
    queue = Mock(get=Mock(side_effect=[Empty, Empty, "line"]))
    assert next_from(queue, 180) == "line"
    assert max(call.kwargs["timeout"] for call in queue.get.mock_calls) < 0.5
    with pytest.raises(Empty):
        next_from(SimpleQueue(), 0.01)

    future = Mock(done=Mock(side_effect=[False, False, True]))
    monkeypatch.setattr("splendor.waiting.wait", wait := Mock())
    assert result_of(future) is future.result.return_value
    assert [call.args[1] < 0.5 for call in wait.mock_calls] == [True, True]


def test_a_program_in_a_folder_is_found_without_its_ending(tmp_path, monkeypatch):
    monkeypatch.setenv("PATHEXT", ".com;.exe")
    (tmp_path / "bot.exe").touch(0o700)
    for name in ("bot", "bot.exe"):
        assert find_program(str(tmp_path / name), windows=True) == str(tmp_path / "bot.exe")
    assert find_program(str(tmp_path / "other"), windows=True) is None


def test_on_windows_a_closed_pipe_may_be_an_invalid_argument(monkeypatch, command):
    monkeypatch.setattr("splendor.cli.output.sys", SimpleNamespace(platform="win32"))
    assert not is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "what?.splendor"))
    monkeypatch.setattr("splendor.cli.app.app", Mock(side_effect=OSError(errno.EINVAL, "Invalid")))
    monkeypatch.setattr("splendor.cli.app.os", Mock())
    monkeypatch.setattr(sys.stdout, "fileno", lambda: 1)
    status, printed = command("deal")
    assert (status, printed.err) == (1, "")


@pytest.mark.skipif(os.name == "nt", reason="there a handle keeps the id")
def test_the_id_of_a_bot_that_has_exited_stays_taken_until_it_is_ended():
    bot = LineProcess([sys.executable, "-c", ""], show_stderr=False)
    with pytest.raises(Fault, match="exited with status 0"):
        bot.next_line(60)
    os.killpg(bot._child.pid, 0)  # No process gets the id of a group that exists.
    bot.end()
    with pytest.raises(ProcessLookupError):
        os.killpg(bot._child.pid, 0)


def test_on_a_mac_what_is_saved_is_flushed_from_the_drives_cache(tmp_path, monkeypatch):
    database = open_database(tmp_path / "tables.sqlite")
    assert database.writer.execute("PRAGMA fullfsync").fetchone() == (1,)
    database.close()

    monkeypatch.setattr("splendor.files.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl := Mock())
    write_atomically(tmp_path / "game.splendor", "text")
    assert fcntl.fcntl.call_args.args[1] == fcntl.F_FULLFSYNC
