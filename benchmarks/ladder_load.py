"""Runs a ladder of connected bots through a crash of the server, beside people's tables.

Half of the bots are in Python and half in JavaScript, each behind its own `splendor connect`. One
of them crashes now and then, and one hangs. After a fifth of the games the server is killed and
started again, and the tables of `server_load.py` then join. A tournament gives the true order.

It exits with 1 if a check fails. It needs Node, and Linux or macOS.
"""

import argparse
import asyncio
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, ExitStack
from itertools import cycle, islice, permutations
from pathlib import Path
from typing import Any, NamedTuple

from server_client import LiveServer, Player, new_database, serving, spread
from server_load import PACE, Load

CLEAR_GAP = 250
LONGEST_WAIT_SECONDS = 900
_FOLDER = Path(__file__).with_name("ladder_bots")
_JAVASCRIPT = f"exec:node {shlex.quote(str(_FOLDER / 'saver.mjs'))}"
_PYTHON = f"{_FOLDER / 'careless.py'}:Careless"
KINDS = {
    "py0": f"{_PYTHON},share=0",
    "js0": f"{_JAVASCRIPT} 0",
    "py70": f"{_PYTHON},share=0.7",
    "js55": f"{_JAVASCRIPT} 0.55",
    "py100": f"{_PYTHON},share=1",
    "js95": f"{_JAVASCRIPT} 0.95",
}
"""A name ends in the percentage of random moves. The three pairs are about 400 Elo apart."""
FAULTY = {"crashing": f"{_JAVASCRIPT} 0 crash", "hanging": f"{_JAVASCRIPT} 0 hang"}
_SPLENDOR = sys.executable, "-m", "splendor"


class Bot(NamedTuple):
    kind: str
    id: str
    owner: Player
    process: subprocess.Popen[bytes]
    output: Path


async def fetch(player: Player, path: str, body: object = None) -> Any:
    async with AsyncExitStack() as stack:
        await player.connect(stack)
        return await player.fetch(path, body)


async def start_bot(
    server: LiveServer, number: int, kind: str, folder: Path, stack: ExitStack
) -> Bot:
    owner, output = Player(server.port, 1000 + number), folder / f"{number}.txt"
    made = await fetch(owner, "/me/bots", {"name": f"{kind}-{number}"})
    # The bots would run on other computers, so here they give way to the server and the people.
    command = ["nice", *_SPLENDOR, "connect", server.url, (KINDS | FAULTY)[kind]]
    with output.open("wb") as file:
        environment = os.environ | {"SPLENDOR_KEY": made["key"]}
        process = subprocess.Popen(command, env=environment, stdout=file, stderr=file)
    stack.enter_context(process)
    stack.callback(process.kill)
    return Bot(kind, made["id"], owner, process, output)


async def games_played(reader: Player) -> int:
    return int(sum(bot["games"] for bot in (await fetch(reader, "/ladder"))["bots"])) // 2


async def wait_for_games(reader: Player, games: int) -> None:
    async with asyncio.timeout(LONGEST_WAIT_SECONDS):
        while await games_played(reader) < games:
            await asyncio.sleep(1)


async def people_are_prompt(server: LiveServer, tables: int, seconds: float) -> bool:
    load, reader = Load(server.port, tables, 0, seconds), Player(server.port)
    running = asyncio.create_task(load.run())
    begun = asyncio.create_task(load.begun.wait())
    await asyncio.wait([running, begun], return_when=asyncio.FIRST_COMPLETED)
    before = await games_played(reader)
    await running
    beside = await games_played(reader) - before
    prompt = sum(each <= 0.1 for each in load.confirmed) / len(load.confirmed)
    print(f"{tables} tables made {len(load.confirmed):,} moves beside {beside} ladder games")
    print(f"  confirmed: {spread(load.confirmed)}; {prompt:.2%} within 100 ms")
    return prompt >= 0.99 and beside > 0


async def each_is_rated_once(reader: Player, bots: list[Bot]) -> bool:
    """Compares the results that the clients printed with the games that the server counts."""
    seats, wrong, untold = Counter[str](), 0, 0
    for bot in bots:
        page = await fetch(reader, f"/ladder/bots/{bot.id}")
        stored = {game["id"]: _outcome(game, bot.id) for game in page["finished"]}
        told = re.findall(r"Game (\w+): (\w+)", bot.output.read_text())
        wrong += sum(stored.get(id) != outcome for id, outcome in told)
        wrong += len(told) - len(set(told)) + abs(page["bot"]["games"] - len(stored))
        untold += len(stored) - len(told)
        seats.update(stored.keys())
    wrong += abs(await games_played(reader) - len(seats))
    print(f"{len(seats):,} games, {sum(n == 1 for n in seats.values())} of them against an anchor")
    print(f"  {wrong} lost, rated twice or rated wrongly; {untold} results not printed by a client")
    return not wrong


def _outcome(game: Any, bot: str) -> str:
    score = game["score"] if game["bots"][0]["id"] == bot else 1 - game["score"]
    return {1: "won", 0: "lost"}.get(score, "drew")


async def only_the_faulty_have_faults(bots: list[Bot]) -> bool:
    faults = Counter[str]()
    for bot in bots:
        (own,) = await fetch(bot.owner, "/me/bots")
        faults.update(bot.kind for _ in own["faults"])
    returned = sum(bot.output.read_text().count("Connected as") > 1 for bot in bots)
    print(f"Faults, of which 20 are kept for each bot: {dict(faults)}")
    print(f"{returned} of {len(bots)} bots came back after the restart")
    return faults.keys() == FAULTY.keys() and returned == len(bots)


def order_is_the_arenas(ratings: list[tuple[str, float]], games: int) -> bool:
    named = [f"{kind}={bot}" for kind, bot in KINDS.items()]
    options = "--games", str(games), "--seed", "1", "--jobs", "0", "--json"
    printed = subprocess.check_output([*_SPLENDOR, "tournament", *named, *options])
    arena = {bot["name"]: bot["elo"] for bot in json.loads(printed)["bots"]}
    by_kind = defaultdict(list)
    for kind, rating in ratings:
        by_kind[kind].append(round(rating))
    for kind in sorted(arena, key=arena.__getitem__, reverse=True):
        print(f"  {kind}: {arena[kind] - arena['py0']:.0f} in the arena; {sorted(by_kind[kind])}")
    pairs = [
        higher > lower
        for (strong, higher), (weak, lower) in permutations(ratings, 2)
        if arena[strong] - arena[weak] > CLEAR_GAP
    ]
    print(f"{sum(pairs)} of {len(pairs)} pairs over {CLEAR_GAP} Elo apart are in the same order")
    return bool(pairs) and all(pairs)


async def main(bots: int, games: int, tables: int, seconds: float, arena_games: int) -> bool:
    began, kinds = time.perf_counter(), [*FAULTY, *islice(cycle(KINDS), bots - len(FAULTY))]
    with (
        new_database() as path,
        serving(path, pace=PACE, warm=True) as server,
        ExitStack() as stack,
    ):
        reader = Player(server.port)
        await reader.wait_for_engine()
        running = [await start_bot(server, *bot, path.parent, stack) for bot in enumerate(kinds)]
        await wait_for_games(reader, games // 5)
        server.kill()
        server.start()
        await reader.wait_for_engine()
        passed = [await people_are_prompt(server, tables, seconds)]
        await wait_for_games(reader, games)
        for bot in running:
            bot.process.send_signal(signal.SIGINT)
        for bot in running:
            bot.process.wait(LONGEST_WAIT_SECONDS)
        await asyncio.sleep(2)  # The ratings follow the last game after a moment.
        passed += (
            await each_is_rated_once(reader, running),
            await only_the_faulty_have_faults(running),
        )
        rows = {row["id"]: row["rating"] for row in (await fetch(reader, "/ladder"))["bots"]}
        print(f"The ladder took {time.perf_counter() - began:.0f} s")
        print(f"  the server, since its restart: {server.cpu_seconds:.0f} s of CPU")
    ratings = [(bot.kind, rows[bot.id]) for bot in running if bot.kind in KINDS]
    return all([*passed, order_is_the_arenas(ratings, arena_games)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=30)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=60, help="for which the people play")
    parser.add_argument("--arena-games", type=int, default=20, help="for each pair of kinds")
    sys.exit(not asyncio.run(main(**vars(parser.parse_args()))))
