"""The static site in Chromium: its size, how soon it takes a move, and whether kills lose any.

python benchmarks/static_site.py DIR times [--slowed 4]
python benchmarks/static_site.py DIR kills [--count 100]

Chromium cannot throttle a worker, so `--slowed` pauses the whole browser in short slices.
"""

import gzip
import os
import random
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

import typer
from playwright.sync_api import Error, sync_playwright

from splendor import View
from splendor.bots import make_bot

assert sys.platform != "win32", "it needs the signals of Linux or macOS"
sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
clicks, site_page, static_host = map(import_module, ("clicks", "site_page", "static_host"))

SLICE_SECONDS = 0.002
THINKING_MS = 500
# This records when the board first offers a move, and how long after its last tap each move shows.
STOPWATCH = """{
    let tapped, steps;
    window.waits = [];
    addEventListener("click", () => (tapped = performance.now()), true);
    const afterPaint = (then) => requestAnimationFrame(() => setTimeout(then));
    new MutationObserver(() => {
        if (document.querySelector("h1")) window.drawn ??= performance.now();
        if (document.querySelector(".prompt.due")) window.due ??= performance.now();
        const now = document.querySelector(".board")?.dataset.steps, since = tapped;
        if (steps && now > +steps && since) afterPaint(() => waits.push(performance.now() - since));
        steps = now;
    }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-steps"] });
}"""


@contextmanager
def chromium(playwright: Any, profile: Path, host: Any, slowed: int = 1) -> Iterator[Any]:
    """Yields a phone's blank page, and kills every process of the browser afterwards."""
    program = shutil.which(os.environ.get("SPLENDOR_BROWSER", "chromium")) or sys.exit("No browser")
    port = profile / "DevToolsActivePort"
    port.unlink(missing_ok=True)
    flags = [
        "--headless",
        "--disable-gpu",
        "--remote-debugging-port=0",
        f"--user-data-dir={profile}",
    ]
    flags += ["--disable-background-networking", *["--no-sandbox"] * (os.geteuid() == 0)]
    with subprocess.Popen([program, *flags], stderr=subprocess.DEVNULL, process_group=0) as process:
        try:
            while not (port.exists() and port.read_text()):
                time.sleep(0.02)
            address = f"http://127.0.0.1:{port.read_text().split()[0]}"
            context = playwright.chromium.connect_over_cdp(address).contexts[0]
            context.add_init_script(clicks.UNHURRIED + site_page.BRIDGE + STOPWATCH)
            page = site_page.SitePage.of(context.new_page(), host)
            page.set_viewport_size({"width": 390, "height": 844})
            page.set_default_timeout(180_000)
            threading.Thread(target=slow_down, args=[process, slowed], daemon=True).start()
            yield page
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def slow_down(process: subprocess.Popen[bytes], times: int) -> None:
    with suppress(ProcessLookupError):
        while times > 1 and process.returncode is None:
            os.killpg(process.pid, signal.SIGSTOP)
            time.sleep(SLICE_SECONDS * (times - 1))
            os.killpg(process.pid, signal.SIGCONT)
            time.sleep(SLICE_SECONDS)


def visit(page: Any, host: Any, path: str) -> None:
    page.goto(host.origin + page.href_of(path))


def new_game(page: Any) -> str:
    table = {
        "seats": [clicks.ME],
        "solo": "easy",
        "seed": random.randrange(10**6),
        "winnable": False,
    }
    return f"/t/{page.request.post('/api/tables', data=table).json()['id']}"


def tap_a_move(page: Any) -> int | None:
    """Taps a novice's move, and returns the number of steps before it, or None at the end."""
    page.locator(".prompt.due, .winner").first.wait_for()
    if (table := clicks.table_of(page))["status"] == "over":
        return None
    move = make_bot("novice").choose(View.from_json(table["position"]["view"]))
    for control in clicks.controls_for(page, str(move)):
        control.click()
    return len(table["log"])


def play_a_move(page: Any) -> bool:
    if (steps := tap_a_move(page)) is not None:
        page.locator(f'.board[data-steps="{steps + 1}"]').wait_for()
    return steps is not None


def print_sizes(site: Path, page: Any) -> None:
    def compressed(files: list[Path]) -> int:
        return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files if file.is_file())

    loaded = page.evaluate("performance.getEntriesByType('resource').map((one) => one.name)")
    first = [site / name.removeprefix(page.host.url) for name in {*loaded, "index.html"}]
    print(f"first screen {compressed(first) / 1e3:.0f} kB with gzip")
    print(f"everything {compressed([*site.rglob('*')]) / 1e6:.1f} MB with gzip")
    used = page.evaluate("navigator.storage.estimate().then((found) => found.usage)")
    print(f"stored on the device {used / 1e6:.0f} MB")


def times(playwright: Any, profile: Path, host: Any, slowed: int) -> None:
    with chromium(playwright, profile, host, slowed) as page:
        visit(page, host, "/")
        drawn, ready = page.evaluate("[drawn, performance.now()]")
        print(f"first visit: drawn after {drawn / 1e3:.1f} s, ready after {ready / 1e3:.1f} s")
        print_sizes(host.site, page)
    starts, firsts, waits = [], [], []
    for _ in range(5):
        with chromium(playwright, profile, host) as page:
            visit(page, host, "/")
            game = new_game(page)
        with chromium(playwright, profile, host, slowed) as page:
            visit(page, host, game)
            for _ in range(16):
                play_a_move(page)
                page.wait_for_timeout(THINKING_MS)
            starts.append(page.evaluate("due + waits[0]") / 1e3)
            first, *later = page.evaluate("waits")
            firsts.append(first)
            waits += later
    print("later visits, seconds to the first move:", *(f"{each:.1f}" for each in sorted(starts)))
    print("milliseconds until that move is shown:", *(f"{each:.0f}" for each in sorted(firsts)))
    share = statistics.fmean(wait <= 100 for wait in waits)
    print(f"{len(waits)} later moves: median {statistics.median(waits):.0f} ms,", end=" ")
    print(f"{share:.0%} within 100 ms, and all within {max(waits):.0f} ms")


def kills(playwright: Any, profile: Path, host: Any, count: int) -> None:
    game, known, shown, lost, just_shown = "/", list[str](), 0, 0, 0
    for _ in range(count + 1):
        with chromium(playwright, profile, host) as page:
            visit(page, host, game)
            stored = clicks.played(page) if game != "/" else []
            lost += len(stored) < shown or stored[: len(known)] != known
            if game == "/" or not all(play_a_move(page) for _ in range(random.randint(1, 2))):
                visit(page, host, game := new_game(page))
            known, before = clicks.played(page), tap_a_move(page)
            time.sleep(random.choice([0, random.uniform(0, 0.04)]))
            with suppress(Error):
                shown = int(page.evaluate("document.querySelector('.board').dataset.steps"))
            just_shown += before is not None and shown > before
    print(f"{count} kills lost a shown move {lost} times.", end=" ")
    print(f"{just_shown} came just after a move was shown, and the others while it was on its way.")
    sys.exit(bool(lost))


def main(site: Path, what: Literal["times", "kills"], slowed: int = 1, count: int = 100) -> None:
    with (
        sync_playwright() as playwright,
        static_host.StaticHost(site) as host,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
    ):
        if what == "times":
            times(playwright, Path(profile), host, slowed)
        else:
            kills(playwright, Path(profile), host, count)


if __name__ == "__main__":
    typer.run(main)
