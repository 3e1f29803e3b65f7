"""Measures how soon a ZIP of games is listed and reviewed, while a live table goes on playing.

    python benchmarks/library_import.py --games 200
    python benchmarks/library_import.py --games 200 2000 --no-reviews

Each size gets a new server, whose engine is loaded first. The games are between two `novice` bots.
Without reviews the moves do not matter, so those games are random ones, which are quicker to make.
With `--pages` they are sent as replay pages of Board Game Arena, which take longer to read.
"""

import argparse
import asyncio
import random
import time
from collections.abc import Awaitable
from contextlib import AsyncExitStack
from importlib import import_module
from typing import Any, TypeVar

from server_client import FRIEND, ME, LiveServer, Player, random_move, serving, spread

import splendor
from splendor.bots import make_bot

# isort: split
from library_files import zip_of  # Importing `server_client` has put `tests` on the path.

page_of = import_module("bga_page").page_of  # It has no types, so it is hidden from mypy.

T = TypeVar("T")

MOVE_SECONDS, POLL_SECONDS = 0.1, 2
QUIET_SECONDS = 5
"""Moves are first timed this long with no import, to show what the computer itself adds."""


def novice_game(seed: int) -> splendor.Game:
    game, bot = (
        splendor.Game(["Ann", f"Rival {seed % 20}"], seed=seed),
        make_bot("novice", seed=seed),
    )
    while not game.over:
        game.play(bot.choose(game.view(game.to_move)))
    return game


def random_game(seed: int) -> splendor.Game:
    """Returns a game in which both players buy if they can, and otherwise move at random."""
    game, rng = splendor.Game(["Ann", f"Rival {seed % 20}"], seed=seed), random.Random(seed)
    while not game.over:
        legal = game.legal_moves()
        game.play(rng.choice([move for move in legal if move.kind == "buy"] or legal))
    return game


async def play(port: int, times: list[float]) -> None:
    """Plays both seats of one table after another, and notes how long each move takes."""
    rng, players = random.Random(0), [Player(port, 1), Player(port, 2)]
    async with AsyncExitStack() as stack:
        for player in players:
            await player.connect(stack)
        while True:
            id = (await players[0].fetch("/tables", {"seats": [ME, FRIEND]}))["id"]
            table = await players[1].fetch(f"/tables/{id}/sit", {"name": "Ben"})
            while table["status"] != "over":
                mover = players[table["position"]["view"]["to_move"]]
                table = await mover.fetch(f"/tables/{id}")
                await asyncio.sleep(MOVE_SECONDS)
                start = time.perf_counter()
                table = await mover.move(table, random_move(table, rng))
                times.append(time.perf_counter() - start)


async def timed(what: str, work: Awaitable[T], server: LiveServer) -> T:
    times: list[float] = []
    playing = asyncio.create_task(play(server.port, times))
    start, cpu = time.perf_counter(), server.cpu_seconds
    result = await work
    seconds, cpu = time.perf_counter() - start, server.cpu_seconds - cpu
    if playing.done():
        playing.result()
    playing.cancel()
    print(f"  {what} in {seconds:.1f} s ({cpu:.1f} s of CPU), peak {server.peak_megabytes:.0f} MB")
    print(f"    {len(times)} moves meanwhile" + (f": {spread(times)}" if times else ""), flush=True)
    return result


async def listed(owner: Player, archive: bytes) -> Any:
    await owner.fetch("/library/files?name=games.zip", archive)
    return await owner.fetch("/library/games?source=imported")


async def reviewed(owner: Player) -> Any:
    await owner.fetch("/library/names", {"names": ["Ann"]})
    while (await owner.fetch("/library"))["unreviewed"]:
        await asyncio.sleep(POLL_SECONDS)
    return await owner.fetch("/progress")


async def measure(server: LiveServer, archive: bytes, games: int, reviews: bool) -> None:
    owner = Player(server.port)
    await owner.wait_for_engine()
    print(f"{games} games in {len(archive) / 1e6:.1f} MB; server {server.peak_megabytes:.0f} MB")
    async with AsyncExitStack() as stack:
        await owner.connect(stack)
        await timed("waited", asyncio.sleep(QUIET_SECONDS), server)
        assert (await timed("listed", listed(owner, archive), server))["count"] == games
        if reviews:
            assert len((await timed("reviewed", reviewed(owner), server))["games"]) == games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[200])
    parser.add_argument("--reviews", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--pages", action="store_true")
    options = parser.parse_args()
    write, suffix = (page_of, "html") if options.pages else (splendor.dumps, "splendor")
    make = novice_game if options.reviews else random_game
    files = [(f"{seed}.{suffix}", write(make(seed))) for seed in range(max(options.games))]
    for games in options.games:
        with serving() as server:
            asyncio.run(measure(server, zip_of(dict(files[:games])), games, options.reviews))


if __name__ == "__main__":
    main()
