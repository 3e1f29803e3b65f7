"""Kill the server again and again during play. No confirmed move may be lost.

Searching bots think meanwhile, and every game must go on after each kill. A bot whose turn was
cut off must move unasked.
"""

import argparse
import random
import secrets
import sqlite3
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import httpx

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from live_server import LiveServer

ME = {"kind": "me", "name": "Ann"}
NOVICE, CASUAL, EXPERT, MASTER = (
    {"kind": "bot", "bot": name} for name in ("novice", "casual", "expert", "master")
)
GAMES = [
    {"seats": [ME], "solo": "easy"},
    {"seats": [ME, ME]},
    {"seats": [ME, MASTER]},
    {"seats": [MASTER, ME]},
    {"seats": [ME, NOVICE, CASUAL, EXPERT]},
    {"seats": [ME, ME, ME, MASTER]},
]
PATIENCE_SECONDS = 150
"""Long enough to compile the engine."""


class Player:
    """Plays one kind of game as fast as it can, and remembers all that was confirmed to it."""

    def __init__(self, url: str, game: object) -> None:
        headers = {"Authorization": f"Bearer {secrets.token_urlsafe()}"}
        self.http = httpx.Client(base_url=f"{url}/api", headers=headers, trust_env=False)
        self.logs: dict[str, list[Any]] = {}
        self.playing = threading.Event()
        self._game = game
        self._table: Any = None

    def play_until_cut_off(self) -> None:
        with suppress(httpx.TransportError):
            while True:
                table = self._table = self._step().raise_for_status().json()
                if table["log"] != self.logs.setdefault(table["id"], []):
                    self.logs[table["id"]] = table["log"]
                    self.playing.set()

    def _step(self) -> httpx.Response:
        table = self._table
        if table is None or table["status"] == "over":
            return self.http.post("/tables", json=self._game)
        if not (legal := table["position"]["legal"]):
            time.sleep(0.02)
            return self.http.get(f"/tables/{table['id']}")
        move = random.choice([move for move in legal if move["verb"] == "buy"] or legal)["move"]
        body = {"move": move, "version": table["version"]}
        return self.http.post(f"/tables/{table['id']}/moves", json=body)

    def resume(self) -> None:
        self.playing.clear()
        self._table = self._table and self.check(self._table["id"])

    def check(self, id: str) -> Any:
        table = self.http.get(f"/tables/{id}").raise_for_status().json()
        confirmed = self.logs.get(id, [])
        if table["log"][: len(confirmed)] != confirmed:
            sys.exit(f"table {id} lost a confirmed move")
        return table


def bots_to_move(path: Path) -> set[tuple[str, float]]:
    """Each table with its last change. Read from the disk, since a request would wake the bot."""
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
        return set(database.execute("SELECT id, updated FROM tables WHERE bot_to_move NOT NULL"))


def restart(server: LiveServer, path: Path) -> int:
    """Returns how many bots' turns were cut off, once all of them have moved."""
    cut_off, deadline = bots_to_move(path), time.monotonic() + PATIENCE_SECONDS
    server.start()
    while cut_off & bots_to_move(path):
        if time.monotonic() > deadline:
            sys.exit("a bot did not go on")
        time.sleep(0.05)
    return len(cut_off)


def main(kills: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path, resumed = Path(folder, "kill.sqlite"), 0
        with ThreadPoolExecutor(len(GAMES)) as threads, LiveServer(path) as server:
            players = [Player(server.url, game) for game in GAMES]
            for _ in range(kills):
                running = [threads.submit(player.play_until_cut_off) for player in players]
                if not all(player.playing.wait(PATIENCE_SECONDS) for player in players):
                    sys.exit("a game did not go on")
                time.sleep(random.uniform(0, 0.3))
                server.kill()
                for thread in running:
                    thread.result()
                resumed += restart(server, path)
                for player in players:
                    player.resume()
            opened = 0
            for player in players:
                # A table may be stored though the kill cut off its answer.
                listed = {each["id"] for each in player.http.get("/tables?limit=200").json()}
                opened += len([player.check(id) for id in listed | set(player.logs)])
        with closing(sqlite3.connect(path)) as database:
            (soundness,) = database.execute("PRAGMA integrity_check").fetchone()
            (stored,) = database.execute("SELECT count(*) FROM tables").fetchone()
    if (soundness, stored) != ("ok", opened):
        sys.exit(f"{opened} of {stored} games open; SQLite says: {soundness}")
    moves = sum(len(log) for player in players for log in player.logs.values())
    print(f"{kills} kills: none of {moves:,} confirmed moves was lost, and all {opened} games open")
    print(f"{resumed} bots were cut off in their turn, and each went on unasked")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=40)
    main(parser.parse_args().kills)
