"""What whoever hosts relies on: backups, the log, and `splendor admin`."""

import os
import socket
import sqlite3
import threading
from contextlib import closing

import httpx
import pytest
from club_client import did, named, post, rated_win, ratings, seated
from live_server import LiveServer
from table_client import Person, me, refusal

from splendor.server.infra.database_file import open_database
from splendor.server.infra.http import Server


def test_a_backup_taken_in_mid_play_is_restored_beside_a_left_over_log(tmp_path, printed, refused):
    path = tmp_path / "tables.sqlite"
    with LiveServer(path) as server:
        ann, busy, stop = Person(server.url), Person(server.url), threading.Event()
        table = ann.move(ann.create(me(), solo="hard"))

        def play():
            while not stop.is_set():
                busy.move(busy.create(me(), solo="easy"))

        (thread := threading.Thread(target=play)).start()
        try:
            for _ in range(2):
                assert "copy.sqlite" in printed("backup copy.sqlite --db tables.sqlite")
            later = ann.create(me(), solo="easy")
        finally:
            stop.set()
            thread.join()
        assert "stop it first" in refused("restore copy.sqlite --db tables.sqlite")
        server.kill()
        assert (tmp_path / "tables.sqlite-wal").stat().st_size
        kept = printed("restore copy.sqlite --db tables.sqlite").split()[-1]
        server.start()
        assert ann.see(table) == table and refusal(ann.fetch(later)) == 404
    assert [file.name for file in tmp_path.glob("copy*")] == ["copy.sqlite"]
    assert os.name == "nt" or {
        file.stat().st_mode & 0o777 for file in (path, tmp_path / "copy.sqlite")
    } == {0o600}
    with closing(sqlite3.connect(kept)) as database:
        assert database.execute("SELECT 1 FROM tables WHERE id = ?", [later["id"]]).fetchall()


def test_nothing_is_lost_to_a_wrong_file(tmp_path, printed, refused):
    open_database(path := tmp_path / "tables.sqlite").close()
    (tmp_path / "notes.txt").write_text("Dear diary, " * 20)
    (tmp_path / "cut.sqlite").write_bytes((before := path.read_bytes())[:20_000])
    (tmp_path / "empty.sqlite").touch()
    for command, cause in {
        "backup notes.txt": "not a backup",
        "backup tables.sqlite": "a server's database",
        "backup nowhere/copy": "No such file",
        "restore notes.txt": "not a database), so nothing was changed",
        "restore cut.sqlite": "malformed",
        "restore empty.sqlite": "holds no games",
        "restore missing": "no database",
        "restore tables.sqlite": "itself",
        "admin remove Nobody": "No player",
        "admin close nothing": "no such table",
    }.items():
        assert cause in refused(f"{command} --db tables.sqlite")
    assert path.read_bytes() == before and (tmp_path / "notes.txt").read_text().startswith("Dear")
    assert "splendor-20" in printed("backup new/ --db tables.sqlite")


@pytest.mark.parametrize("words", ["players --db tables.sqlite", "--db tables.sqlite tables"])
def test_an_empty_list_says_so_wherever_the_database_is_named(tmp_path, cli, words):
    open_database(tmp_path / "tables.sqlite").close()
    result = cli("admin", *words.split())
    assert (result.returncode, result.stdout) == (0, "") and result.stderr.startswith("No ")


def test_the_host_looks_after_a_running_or_a_stopped_server_and_its_log_has_no_secret(
    tmp_path, printed, refused
):
    def admin(words):
        return printed(f"admin {words} --db tables.sqlite")

    with LiveServer(tmp_path / "tables.sqlite", "--log", str(tmp_path / "log")) as server:
        rude, ben = named(server.url, "Rude %s \\n"), named(server.url, "Ben")
        over, running = rated_win(rude, ben), seated(rude, ben)
        key = did(ben, "/me/link")["key"]
        for _ in range(2):
            post(Person(server.url), "/me/claim", key=key)
        assert ben.get("/health") == {"status": "ok"}
        assert refusal(ben.request("POST", "/host/remove", json={"player": "Ben"})) == 403
        assert admin("players").splitlines()[0] == f"{ben.player['id']}  Ben"
        assert admin("tables").startswith(f"{running['id']}  playing")
        assert "Another player" in refused(
            f"admin rename {rude.player['id']} ben --db tables.sqlite"
        )
        shared = rude.create(me("Mum"), me(rude.player["name"]))
        admin(f"rename {rude.player['id']} Polite")
        assert [seat["name"] for seat in rude.see(shared)["seats"]] == ["Mum", "Polite"]
        assert ben.see(over)["seats"][0]["name"] == "Polite"
        admin(f"close {server.url}/t/{running['id']}")
        assert ben.see(running)["termination"] == "abandoned"
        before, secret = ratings(ben)["Ben"], (tmp_path / "tables.sqlite.admin").read_text()
        server.kill()
        admin("remove polite")
        rescue = admin("key ben").strip()
        admin("ratings")
        server.start()
        assert ratings(ben) == {"Ben": before}
        did(phone := Person(server.url), "/me/claim", key=rescue)
        assert phone.get("/me")["player"] == ben.player
    log = (tmp_path / "log").read_text("utf-8")
    assert "'Rude %s \\\\n'" in log and "A wrong key came from '127.0.0.1'" in log
    assert "is over: 'Ben resigned, so the win goes to Rude" in log
    assert not [
        word for word in (key, rescue, secret, ben.secret, over["id"], running["id"]) if word in log
    ]


def test_health_fails_when_nothing_can_be_stored(own_server):
    server = own_server()
    server.database.execute("PRAGMA query_only = ON")
    assert refusal(Person(server.url).request("GET", "/health")) == 507


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="it needs IPv6")
def test_an_ipv4_proxy_is_believed_on_a_socket_for_both_kinds():
    """A listener on `::` would be open to the network, so this is its view of 127.0.0.1 alone."""
    seen = []

    async def app(scope, receive, send):
        if scope["type"] == "http":
            seen.append((scope["scheme"], scope["client"][0]))
            await send({"type": "http.response.start", "status": 204})
            await send({"type": "http.response.body"})

    mapped = ("::ffff:127.0.0.1", 0)
    with socket.create_server(mapped, family=socket.AF_INET6, dualstack_ipv6=True) as listener:
        server = Server(app)
        (thread := threading.Thread(target=server.run, args=[[listener]])).start()
        try:
            forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            httpx.get(url, headers=forwarded, trust_env=False, timeout=30)
        finally:
            server.should_exit = True
            thread.join()
    assert seen == [("https", "192.0.2.7")]
