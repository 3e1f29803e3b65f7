"""Seconds from the command to the page, with a new database and the engine compiling behind it."""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from live_server import LiveServer


def seconds_to_page() -> float:
    browser = build_opener(ProxyHandler({}))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SPLENDOR_CACHE"] = folder  # Empty, as on the first run.
        start = time.perf_counter()
        with LiveServer(Path(folder, "start.sqlite"), warm=True) as server:
            for path in ("/", "/api/about"):
                browser.open(server.url + path).read()
            return time.perf_counter() - start


if __name__ == "__main__":
    times = [seconds_to_page() for _ in range(9)]
    print(f"median {statistics.median(times):.2f} s, first {times[0]:.2f}, most {max(times):.2f}")
