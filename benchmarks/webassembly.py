"""Compares the engine in the static site's Python, under Node, with the native engine.

The first run also compiles the native engine for an x86 processor without FMA.
"""

import argparse
import datetime
import json
import os
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, product
from pathlib import Path
from statistics import median
from typing import Any

from splendor.rules.variant import GOALS, SOLO_LEVELS

TESTS = Path(__file__).parents[1] / "tests"
sys.path.append(str(TESTS))
from in_pyodide import code_of, in_pyodide  # noqa: E402

FIRST_DAY = datetime.date(2031, 1, 1)


def natively(task: str, *arguments: object, **environment: str) -> Any:
    command = [sys.executable, "-c", code_of(task, *arguments)]
    return json.loads(subprocess.check_output(command, cwd=TESTS, env=os.environ | environment))


def without_fma(task: str, *arguments: object) -> Any:
    return natively(task, *arguments, NUMBA_CPU_NAME="generic")


def speed(rounds: int) -> None:
    """The builds take turns, so that a change in the machine's load touches all three."""
    builds = in_pyodide, natively, without_fma
    runs = [[build("speeds", 5000) for build in builds] for _ in range(rounds)]
    for search in runs[0][0]:
        rates = [[rate[search] for rate in run] for run in runs]
        print(f"{search}: {median(wasm for wasm, _, _ in rates):,.0f} simulations a second")
        for column, name in (1, "native"), (2, "native without FMA"):
            ratios = [run[0] / run[column] for run in rates]
            print(
                f"  {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f}) of {name},"
                f" at {median(run[column] for run in rates):,.0f}"
            )


def moves(simulations: int) -> bool:
    wasm, native = in_pyodide("decisions", simulations), without_fma("decisions", simulations)
    for name in native:
        same = sum(one == other for one, other in zip(wasm[name], native[name]))
        print(f"{name}: {same} of {len(native[name])} are as in the native build without FMA")
    return bool(wasm == native)


def deals(days: int, seeds: int, unseeded: int, jobs: int) -> bool:
    kinds = list(product(SOLO_LEVELS, GOALS))
    requests: list[tuple[str, str, int | str | None]] = [
        (level, "points", str(FIRST_DAY + datetime.timedelta(day)))
        for day, level in zip(range(days), cycle(SOLO_LEVELS))
    ]
    requests += [(*kind, seed) for seed, kind in zip(range(seeds), cycle(kinds))]
    requests += [(*kind, None) for _, kind in zip(range(unseeded), cycle(kinds))]
    size = -(-len(requests) // jobs)
    parts = [requests[first : first + size] for first in range(0, len(requests), size)]
    with ThreadPoolExecutor(jobs) as threads:
        wasm = [
            one for part in threads.map(lambda p: in_pyodide("deals", p), parts) for one in part
        ]
    native = natively("deals", requests[: days + seeds])
    same = sum(one[0] == other[0] for one, other in zip(wasm, native))
    print(f"{same} of {len(native)} seeds and dates give the same deal and the same winning line")
    times = defaultdict(list)
    for build, found in ("WebAssembly", wasm), ("native", native):
        for (level, goal, seed), (_, seconds) in zip(requests, found):
            times[build, "no seed" if seed is None else "seed or date", goal, level].append(seconds)
    for kind, taken in sorted(times.items()):
        print(f"{', '.join(kind)}: median {median(taken):.2f} s, at most {max(taken):.2f} s")
    return same == len(native)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["speed", "moves", "deals"])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--simulations", type=int, default=400)
    parser.add_argument("--days", type=int, default=140)
    parser.add_argument("--seeds", type=int, default=60)
    parser.add_argument("--unseeded", type=int, default=60)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    if options.measure == "speed":
        speed(options.rounds)
    elif options.measure == "moves":
        sys.exit(not moves(options.simulations))
    else:
        sys.exit(not deals(options.days, options.seeds, options.unseeded, options.jobs))


if __name__ == "__main__":
    main()
