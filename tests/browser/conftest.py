"""A real server and a real Chromium. SPLENDOR_BROWSER names the browser and forbids skipping."""

import os
import shutil
from pathlib import Path

import pytest
from clicks import UNHURRIED
from live_server import LiveServer
from playwright.sync_api import expect, sync_playwright

BROWSERS = [
    *(
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "chrome",
        "msedge",
    ),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]
# No test looks at pixels, and with so little memory for tiles Chromium draws few of them.
FLAGS = ["--disable-gpu", "--force-gpu-mem-available-mb=1"]
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    named = os.environ.get("SPLENDOR_BROWSER")
    path = named or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        pytest.skip("browser tests need Chromium or Chrome on the PATH, or in SPLENDOR_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which(path),
            args=FLAGS,
            ignore_default_args=["--hide-scrollbars"],
        )


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with LiveServer(tmp_path_factory.mktemp("server") / "games.db") as running:
        yield running


@pytest.fixture
def visitor(browser, server):
    """Opens the page as a new visitor. Script errors and requests to other hosts fail the test."""
    contexts, faults = [], []

    def arrive(path="/", phone=False, motion=False):
        context = browser.new_context(
            base_url=server.url,
            reduced_motion="no-preference" if motion else "reduce",
            **(PHONE if phone else LAPTOP),
        )
        contexts.append(context)
        context.add_init_script(UNHURRIED)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(r.url))
        context.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page = context.new_page()
        page.goto(path)
        page.get_by_role("heading", level=1).wait_for(state="attached")
        return page

    yield arrive
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def audit():
    """Fails on any serious or critical finding of axe-core."""
    if not AXE.exists() and not os.environ.get("SPLENDOR_BROWSER"):
        pytest.skip("the accessibility audit needs 'npm ci' in web/")

    def check(page):
        page.evaluate(AXE.read_text(encoding="utf-8"))
        found = page.evaluate("axe.run().then((result) => result.violations)")
        serious = [finding for finding in found if finding["impact"] in ("serious", "critical")]
        assert not [(f["id"], node["html"][:200]) for f in serious for node in f["nodes"]]

    return check
