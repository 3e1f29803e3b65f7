"""Kill the server again and again during play. No confirmed move or result may be lost.

Every game must go on after each kill, and a bot whose turn was cut off must move unasked.
"""

import argparse
import json
import multiprocessing
import random
import secrets
import socket
import sqlite3
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import httpx
from server_client import FRIEND, ME, new_database, random_move
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from splendor.server.host.admin import administer
from splendor.server.host.serve import run
from splendor.server.tables.bots import BotPool

PATIENCE_SECONDS = 150
"""This is long enough to compile the engine."""


def serve(path: Path, port: int, ready: Connection) -> None:
    run(path, "127.0.0.1", port, None, BotPool(0, {}, warm_early=False), ready.send)


@contextmanager
def server_until_killed(path: Path, port: int) -> Iterator[None]:
    """Runs a server. To start sooner, it is forked from a process that has done the imports."""
    can_fork = "forkserver" in multiprocessing.get_all_start_methods()
    context: Any = multiprocessing.get_context("forkserver" if can_fork else "spawn")
    context.set_forkserver_preload(
        ["splendor.server.host.serve", "httpx", "websockets.sync.client"]
    )
    started, ready = context.Pipe()
    process = context.Process(target=serve, args=(path, port, ready))
    process.start()
    try:
        if not started.poll(PATIENCE_SECONDS):
            sys.exit("the server did not start")
        yield
    finally:
        process.kill()
        process.join()


class Player:
    """Plays one kind of game as fast as it can, and remembers all that was confirmed to it."""

    def __init__(self, port: int, game: object, on_socket: bool) -> None:
        self._headers = {"Authorization": f"Bearer {secrets.token_urlsafe()}"}
        self._api, self._game, self._on_socket = f"127.0.0.1:{port}/api", game, on_socket
        self._http = httpx.Client(
            base_url=f"http://{self._api}", headers=self._headers, trust_env=False
        )
        self._id: str | None = None
        self.logs: dict[str, list[Any]] = {}
        self.winners: dict[str, list[int]] = {}
        self.playing = threading.Event()

    def play_until_cut_off(self) -> None:
        with suppress(httpx.TransportError, WebSocketException, OSError, EOFError):
            while True:
                if self._id is None or self.check(self._id)["status"] == "over":
                    self._id = self.ask("POST", "/tables", self._game)["id"]
                (self._play_on_socket if self._on_socket else self._play_by_http)(str(self._id))

    def check(self, id: str) -> Any:
        table, log = self.ask("GET", f"/tables/{id}"), self.logs.get(id, [])
        if table["log"][: len(log)] != log:
            sys.exit(f"table {id} lost a confirmed move")
        view = table["position"]["view"]
        if id in self.winners and (view["over"], view["winners"]) != (True, self.winners[id]):
            sys.exit(f"table {id} lost its result")
        return table

    def _play_by_http(self, id: str) -> None:
        table = self.check(id)
        while self._goes_on(table):
            if move := _a_move(table):
                table = self.ask("POST", f"/tables/{id}/moves", move)
            else:
                time.sleep(0.01)
                table = self.check(id)

    def _play_on_socket(self, id: str) -> None:
        url, answered = f"ws://{self._api}/tables/{id}/live?log=new", -1
        with connect(url, additional_headers=self._headers, proxy=None) as live:
            for message in map(json.loads, live):
                if message["type"] == "refused":
                    return
                if (table := message.get("table")) and table["version"] > answered:
                    if not self._goes_on(table):
                        return
                    answered = table["version"]
                    if move := _a_move(table):
                        live.send(json.dumps({"type": "move", **move}))

    def _goes_on(self, table: Any) -> bool:
        log = self.logs.setdefault(table["id"], [])
        if table["log_from"] + len(table["log"]) > len(log):
            self.playing.set()
        log[table["log_from"] :] = table["log"]
        if table["status"] == "over":
            self.winners[table["id"]] = table["position"]["view"]["winners"]
        return table["id"] not in self.winners

    def ask(self, method: str, path: str, body: object = None) -> Any:
        while (answer := self._http.request(method, path, json=body)).status_code == 429:
            time.sleep(0.1)
        return answer.raise_for_status().json()


class Rivals:
    """Two people play very short rated games, so that a kill often cuts off a result."""

    def __init__(self, port: int) -> None:
        self._people = [Player(port, None, on_socket=False) for _ in range(2)]
        self.finished: set[str] = set()
        self.playing = threading.Event()

    def play_until_cut_off(self) -> None:
        host, guest = self._people
        with suppress(httpx.TransportError):
            while True:
                table = host.ask("POST", "/tables", {"seats": [ME, FRIEND], "rated": True})
                path = f"/tables/{table['id']}"
                guest.ask("POST", f"{path}/sit", {"name": "Ben"})
                for person in self._people:
                    person.ask("POST", f"{path}/moves", _a_move(person.ask("GET", path)))
                guest.ask("POST", f"{path}/resign", {"seat": 1})
                self.finished.add(table["id"])
                self.playing.set()

    def check(self, path: Path) -> int:
        """Checks that each game in the ledger has changed both ratings exactly once."""
        standings = self._people[0].ask("GET", "/standings")["players"]
        rated = {id for (id,) in read(path, "SELECT table_id FROM results WHERE place")}
        if self.finished - rated or [one["games"] for one in standings] != [len(rated)] * 2:
            sys.exit("a rating was lost or doubled")
        administer(path, "ratings")
        if self._people[0].ask("GET", "/standings")["players"] != standings:
            sys.exit("the ratings differ from those that the ledger gives")
        return len(rated)


def _a_move(table: Any) -> dict[str, Any] | None:
    if not table["position"]["legal"]:
        return None
    return {"move": random_move(table, random.Random()), "version": table["version"]}


def read(path: Path, query: str) -> list[Any]:
    """Reads the database directly, since a request would wake a bot."""
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
        return database.execute(query).fetchall()


def bots_to_move(path: Path) -> set[Any]:
    return set(read(path, "SELECT id, updated FROM tables WHERE bot_to_move NOT NULL"))


def play_and_kill(path: Path, port: int, players: list[Player | Rivals]) -> int:
    """Returns how many bots' turns the last kill had cut off."""
    cut_off, deadline = bots_to_move(path), time.monotonic() + PATIENCE_SECONDS
    with ThreadPoolExecutor(len(players)) as threads, server_until_killed(path, port):
        while cut_off & bots_to_move(path):
            if time.monotonic() > deadline:
                sys.exit("a bot did not go on")
            time.sleep(0.02)
        for player in players:
            player.playing.clear()
        running = [threads.submit(player.play_until_cut_off) for player in players]
        all_play = all(player.playing.wait(PATIENCE_SECONDS) for player in players)
        time.sleep(random.uniform(0, 0.1))
    for thread in running:
        thread.result()
    if not all_play:
        sys.exit("a game did not go on")
    return len(cut_off)


def check_ledger(path: Path, players: list[Player]) -> int:
    over = "SELECT id FROM tables WHERE json_extract(summary, '$.status') = 'over'"
    finished = {id for (id,) in read(path, over)}
    rows = read(path, "SELECT table_id, seat, won FROM results")
    winners = {id: seats for player in players for id, seats in player.winners.items()}
    if not {id for id, _, _ in rows} == finished >= set(winners):
        sys.exit("the ledger and the finished games differ")
    if any(id in winners and won != (seat in winners[id]) for id, seat, won in rows):
        sys.exit("the ledger has a wrong result")
    return len(winners)


def main(kills: int, bot: str) -> None:
    rival = {"kind": "bot", "bot": bot}
    games = [{"seats": [ME], "solo": "insane"}, {"seats": [ME, ME], "target": 5}]
    games += [{"seats": seats, "target": 3} for seats in ([rival, ME], [ME, rival, rival, ME])]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    players = [Player(port, game, number % 2 == 0) for number, game in enumerate(games)]
    rivals = Rivals(port)
    with new_database() as path:
        with server_until_killed(path, port):
            pass
        resumed = sum(play_and_kill(path, port, [*players, rivals]) for _ in range(kills))
        with server_until_killed(path, port):
            # A table may be stored though the kill cut off its answer.
            stored = {id for (id,) in read(path, "SELECT id FROM tables")}
            for player in players:
                for id in player.logs:
                    stored.discard(player.check(id)["id"])
            for id in stored:
                players[0].ask("GET", f"/tables/{id}")
            rated = rivals.check(path)
        results = check_ledger(path, players)
        if (soundness := read(path, "PRAGMA integrity_check")) != [("ok",)]:
            sys.exit(f"SQLite says: {soundness}")
    moves = sum(len(log) for player in players for log in player.logs.values())
    print(f"{kills} kills: none of {moves:,} confirmed moves and {results:,} results was lost")
    print(f"{rated:,} rated games were each rated once")
    print(f"{resumed} bots were cut off in their turn, and each went on unasked")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=40)
    parser.add_argument(
        "--bot", default="novice", help="a bot that searches loads the engine at each start"
    )
    main(**vars(parser.parse_args()))
