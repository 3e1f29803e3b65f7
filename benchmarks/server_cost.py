"""What the server spends: CPU on a move and on idle sockets, and bytes on a crowd. Linux only.

`--baseline PYTHON` names the interpreter of another install, such as an earlier release. Its cost
of a move is measured in the same run, in turns with ours.
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path

from server_client import ME, Player
from server_load import INTERVAL, Load
from server_stress import endless_game

from splendor import dumps

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from live_server import LiveServer

TABLES, IDLE_SOCKETS = 150, 1_000
PARTS = ("move", "late", "idle", "crowd")


@contextmanager
def new_server(python: str = sys.executable) -> Iterator[LiveServer]:
    with (
        tempfile.TemporaryDirectory() as folder,
        LiveServer(Path(folder, "cost.sqlite"), python=python) as server,
    ):
        yield server


async def cpu_for_a_move(python: str, lean: bool, seconds: float) -> float:
    """All the server's CPU under the load of `server_load.py`, divided by the moves."""
    with new_server(python) as server:
        load = Load(server.port, TABLES, 0, seconds + INTERVAL, lean)
        running = asyncio.create_task(load.run())
        await load.begun.wait()
        await asyncio.sleep(1.5 * INTERVAL)
        cpu, moves = server.cpu_seconds, len(load.confirmed)
        await asyncio.sleep(seconds)
        cpu, moves = server.cpu_seconds - cpu, len(load.confirmed) - moves
        await running
    return cpu / moves


async def compare_moves(baseline: str | None, seconds: float, rounds: int) -> None:
    ways = {"baseline": (baseline, False)} if baseline else {}
    ways |= {"socket": (sys.executable, True), "HTTP": (sys.executable, False)}
    costs: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(rounds):
        for name, (python, lean) in ways.items():
            costs[name].append(await cpu_for_a_move(python, lean, seconds))
    for name, each in costs.items():
        ratio = f", {sum(each) / sum(costs['baseline']):.2f} of the baseline" if baseline else ""
        print(f"a move, {name}: {' '.join(f'{1000 * ms:.2f}' for ms in each)} ms of CPU{ratio}")


async def compare_turns() -> None:
    """Ten moves at each of twenty tables, early and late by turns, on one device's socket."""
    moves = [str(move) for move in endless_game(920).history]
    times: dict[int, list[float]] = {9: [], 900: []}
    cpu, sizes = dict.fromkeys(times, 0.0), dict.fromkeys(times, 0)
    with new_server() as server:
        for number, turn in enumerate([*times] * 20):
            game, player = endless_game(turn), Player(server.port, number)
            async with AsyncExitStack() as stack:
                await player.connect(stack)
                table = await player.fetch("/records", dumps(game).encode())
                await player.watch(table["id"], stack, lean=True)
                await player.pushed(0)
                cpu[turn] -= server.cpu_seconds
                sizes[turn] -= player.bytes_heard
                for move in moves[game.step_count :][:10]:
                    start = time.perf_counter()
                    table = await player.move(table, move)
                    times[turn].append(time.perf_counter() - start)
                cpu[turn] += server.cpu_seconds
                sizes[turn] += player.bytes_heard
    for turn, each in times.items():
        wait, work = 1000 * statistics.median(each), 1000 * cpu[turn] / len(each)
        print(f"turn {turn}: {wait:.2f} ms, {work:.2f} ms of CPU, {sizes[turn] // len(each)} bytes")


async def idle(seconds: float) -> None:
    with new_server() as server:
        async with AsyncExitStack() as stack:
            for number in range(IDLE_SOCKETS // 2):
                players = [Player(server.port, number) for _ in range(2)]
                await players[0].connect(stack)
                table = await players[0].fetch("/tables", {"seats": [ME, {"kind": "friend"}]})
                for player in players:
                    await player.watch(table["id"], stack, lean=True)
            await asyncio.sleep(INTERVAL)
            cpu = server.cpu_seconds
            await asyncio.sleep(seconds)
            share = (server.cpu_seconds - cpu) / seconds
    print(f"{IDLE_SOCKETS:,} idle sockets: {share:.1%} of a core")


async def crowd(size: int) -> int:
    """The bytes sent to a player, and to watchers who join one by one, until all is quiet."""
    with new_server() as server:
        async with AsyncExitStack() as stack:
            everyone = [Player(server.port, number) for number in range(size + 1)]
            await everyone[0].connect(stack)
            table = await everyone[0].fetch("/records", dumps(endless_game(20)).encode())
            for person in everyone:
                await person.watch(table["id"], stack)
                await person.pushed(0)
            await asyncio.sleep(2)
    return sum(person.bytes_heard for person in everyone)


async def main(parts: list[str], baseline: str | None, seconds: float, rounds: int) -> None:
    if "move" in parts:
        await compare_moves(baseline, seconds, rounds)
    if "late" in parts:
        await compare_turns()
    if "idle" in parts:
        await idle(seconds)
    if "crowd" in parts:
        few, many = await crowd(19), await crowd(190)
        print(f"19 watchers: {few:,} bytes; 190: {many:,}, {many / few:.1f} times as many")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--baseline", metavar="PYTHON")
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--rounds", type=int, default=2)
    asyncio.run(main(**vars(parser.parse_args())))
