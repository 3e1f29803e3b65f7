"""Starts a real server and Chromium. SPLENDOR_BROWSER names the browser and forbids skipping."""

import os
import shutil
import sys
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
FLAGS = ["--disable-gpu", "--force-gpu-mem-available-mb=1", "--in-process-gpu"]
# The insides of the pictures affect no layout and no test, but take long to style and paint.
WITHOUT_ART = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(":is(.scene, .portrait, .gem) > * { display: none }");
    document.adoptedStyleSheets = [sheet];
}"""
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"

# This audits only what is on top of the page, and skips the details of the checks that pass.
RUN_AXE = """axe.run(document.querySelector("dialog[open]") ?? document, {
    resultTypes: ["violations"],
}).then((result) => result.violations)"""
SLOW_STARTER = """
import json, pathlib, sys, time
while not pathlib.Path(__file__).with_name("go").exists():
    time.sleep(0.02)
print("ready", flush=True)
for line in sys.stdin:
    print(json.loads(line)["legal"][0], flush=True)
"""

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
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="package")
def server(browser, folder):
    """All tests share this server, so none may stop it. Its bot `sleepy` waits for a file `go`."""
    (folder / "slow.py").write_text(SLOW_STARTER)
    offer = f'sleepy=exec:"{sys.executable}" "{folder / "slow.py"}"'
    with LiveServer(folder / "games.db", "--bot", offer, seeded=True) as running:
        yield running


@pytest.fixture
def visitor(browser, server):
    """Opens the page as a new visitor. Script errors and requests to other hosts fail the test.

    With a path of None the page stays blank, for a test that first makes a table.
    """
    contexts, faults = [], []

    def arrive(path="/", phone=False, motion=False):
        context = browser.new_context(
            base_url=server.url,
            reduced_motion="no-preference" if motion else "reduce",
            **(PHONE if phone else LAPTOP),
        )
        contexts.append(context)
        context.add_init_script(UNHURRIED + WITHOUT_ART)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(r.url))
        context.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page = context.new_page()
        if path:
            page.goto(path)
            page.locator("h1").wait_for(state="attached")
        return page

    yield arrive
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def findings():
    """Returns every violation that axe-core finds on a page, however minor."""
    if not AXE.exists() and not os.environ.get("SPLENDOR_BROWSER"):
        pytest.skip("the accessibility audit needs 'npm ci' in web/")

    def check(page):
        if not page.evaluate("!!window.axe"):
            page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
        found = page.evaluate(RUN_AXE)
        return [(f["id"], node["html"][:200]) for f in found for node in f["nodes"]]

    return check


@pytest.fixture
def audit(findings):
    def check(page):
        assert not findings(page)

    return check
