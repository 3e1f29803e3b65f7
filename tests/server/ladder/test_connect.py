"""Tests `splendor connect`."""

import json
import os
import signal
import subprocess
import sys
import threading
from unittest.mock import Mock

import pytest
from ladder_client import faults_of, new_bot
from table_client import Person
from websockets.sync.server import serve

from splendor.bots.outside import OutsideBot
from splendor.bots.specs import Spec
from splendor.cli.connect import dialling, messages
from splendor.cli.connect.command import connect
from splendor.cli.connect.program import Program
from splendor.cli.connect.relay import Relay
from splendor.cli.inputs import BadInput
from splendor.server.ladder import referee

BOT = """
import json, os, sys, time
from pathlib import Path
starts = Path(sys.argv[1])
starts.write_text((starts.read_text() if starts.exists() else "") + "x")
assert "SPLENDOR_KEY" not in os.environ
print("ready", flush=True)
for line in sys.stdin:
    if starts.read_text() == "x":
        sys.exit("KeyError: \\x1b[2J")
    if starts.read_text() == "xx":
        time.sleep(60)
    print(json.loads(line)["legal"][0], flush=True)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_a_bot_outlasts_a_crash_a_hang_and_a_restart(own_server, tmp_path, monkeypatch):
    monkeypatch.setattr(referee, "ROUND_CAP", 2)
    monkeypatch.setattr(referee, "BANK_SECONDS", 1.5)
    server = own_server()
    ann = Person(server.url)
    bot = new_bot(ann, "Deep")
    (tmp_path / "bot.py").write_text(BOT)
    command = [sys.executable, "-m", "splendor", "connect", f"{server.url}/ladder"]
    command.append(f"exec:'{sys.executable}' -I -S bot.py starts")
    environment, lines = os.environ | {"SPLENDOR_KEY": bot["key"]}, []
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    ) as client:

        def wait_for(text):
            for line in client.stdout:
                lines.append(line)
                if text in line:
                    return
            raise AssertionError(lines)

        try:
            wait_for("drew")
            server.stop()
            wait_for("Trying again")
            own_server(port=server.port)
            wait_for("Connected as Deep")
            wait_for("drew")
            client.send_signal(signal.SIGINT)
            wait_for("Leaving")
            client.stdout.read()
            assert client.wait(30) == 0
        finally:
            client.kill()
    hang, crash = (fault["detail"] for fault in faults_of(ann, bot))
    assert "exited with status 1" in crash and ("out of time" in hang or "no answer" in hang)
    assert "  | KeyError: ?[2J" in "".join(lines) and "\x1b" not in "".join(lines)


@pytest.fixture
def refusal(monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(url, bot="random", key="bot.wrong"):
        monkeypatch.setenv("SPLENDOR_KEY", key)
        with pytest.raises(BadInput) as refused:
            connect(url, bot)
        assert not key or key not in str(refused.value)
        return str(refused.value)

    return run


def test_bad_input_names_its_cause(server, ann, refusal):
    assert "SPLENDOR_KEY is empty" in refusal(server.url, key="")
    assert "does not hold a bot's key" in refusal(server.url, key=ann.secret)
    assert "not the key of a bot here" in refusal(server.url)
    assert "there is no bot 'nobody'" in refusal(server.url, "nobody")
    for url in "127.0.0.1", "http://", "http://127.0.0.1:x", "http://me@127.0.0.1":
        assert "a server's address is like" in refusal(url)
    broken = f"exec:'{sys.executable}' -I -S -c 'raise SystemExit(3)'"
    assert "exited with status 3" in refusal(server.url, broken, new_bot(ann)["key"])


def test_the_key_follows_no_redirect_and_stays_on_the_local_network(refusal, monkeypatch):
    paths = []

    def redirect(connection, request):
        paths.append(request.path)
        response = connection.respond(307, "")
        response.headers["Location"] = "/elsewhere"
        return response

    with serve(print, "127.0.0.1", 0, process_request=redirect) as mock:
        threading.Thread(target=mock.serve_forever).start()
        url = f"http://127.0.0.1:{mock.socket.getsockname()[1]}"
        assert "redirects to '/elsewhere'" in refusal(url)
        monkeypatch.setattr(dialling, "is_nearby", lambda _: False)
        assert "outside the local network" in refusal(url)
    assert paths == ["/api/ladder/connect"]


@pytest.mark.parametrize(("fault", "stops"), [("away", 0), ("late", 0), ("illegal", 1)])
def test_a_fault_from_before_the_bot_had_started_does_not_stop_it(fault, stops):
    program, socket = Mock(), Mock()
    forfeit = {"type": "fault", "game": "g", "detail": "", "code": f"ladder.fault.{fault}"}
    socket.recv.side_effect = json.dumps(forfeit), '{"type": "bye"}'
    Relay(Mock(), "key", program)._play(socket)
    assert program.stop.call_count == stops
    socket.send.assert_called_once_with('{"type": "ready"}')


def test_a_server_cannot_make_the_bot_think_without_end(monkeypatch):
    process, program = Mock(), Program("random", Spec("random"), False)
    monkeypatch.setattr(OutsideBot, "start", lambda _: process)
    program.answer({"game": "g", "seconds": 3600, "simulations": 10**9}, 3600)
    process.ask.assert_called_once_with('{"game": "g", "seconds": 60}', 60)


def test_a_result_is_printed_from_the_bots_side_and_as_plain_text(capsys):
    result = messages.Result("g", "\x1b]0;x\x07\nBen", 1, 1, [9, 15], None, 2, 40, -5, 85)
    messages.say(result.line())
    told = "Game g: won 15-9 against ?]0;x??Ben. Rating 40 (-5 to 85), game 2.\n"
    assert capsys.readouterr().out.partition(" ")[2] == told
