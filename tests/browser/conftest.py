"""Starts Chromium, and a real server or a host of the static site.

SPLENDOR_BROWSER names the browser and forbids skipping. SPLENDOR_TRANSPORT=site runs every test
that needs no server against the site.
"""

import os
import shutil
import sys
from pathlib import Path

import pytest
from built_site import built_site
from clicks import UNHURRIED
from live_server import LiveServer
from playwright.sync_api import expect, sync_playwright
from site_page import SitePage
from static_host import StaticHost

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


def pytest_generate_tests(metafunc):
    if "transport" not in metafunc.fixturenames:
        return
    marks = {mark.name for mark in metafunc.definition.iter_markers()}
    if "needs_server" in marks or "server" in metafunc.fixturenames:
        return
    if os.environ.get("SPLENDOR_TRANSPORT") == "site":
        metafunc.parametrize("transport", ["site"])
    elif "also_on_site" in marks:
        metafunc.parametrize("transport", ["server", "site"])


def pytest_collection_modifyitems(config, items):
    """Puts the site's tests together, so that few processes pay for a first start of its Python."""

    def is_on_site(item):
        params = item.callspec.params if hasattr(item, "callspec") else {}
        return params.get("transport") == "site" or "site_visitor" in item.fixturenames

    # The last test of `test_site.py` fills the disk, which costs its profile the snapshot.
    items.sort(key=lambda item: (is_on_site(item), "newcomer" in item.fixturenames))
    if os.environ.get("SPLENDOR_TRANSPORT") == "site":
        config.hook.pytest_deselected(items=[item for item in items if not is_on_site(item)])
        items[:] = filter(is_on_site, items)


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
def transport():
    return "server"


@pytest.fixture
def visitor(request, transport):
    """Opens the page as a new visitor. Script errors and requests to other hosts fail the test.

    With a path of None the page stays blank, for a test that first makes a table.
    """
    new_page = request.getfixturevalue(f"{transport}_visitor")

    def arrive(path="/", phone=False, motion=False):
        page = new_page(phone)
        page.emulate_media(reduced_motion="no-preference" if motion else "reduce")
        if path:
            page.goto(path)
            page.locator("h1").wait_for(state="attached")
        return page

    return arrive


def new_profile(browser, url, phone, faults):
    context = browser.new_context(
        base_url=url, reduced_motion="reduce", **(PHONE if phone else LAPTOP)
    )
    context.add_init_script(UNHURRIED + WITHOUT_ART)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(r.url))
    context.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
    return context


@pytest.fixture
def server_visitor(browser, server):
    contexts, faults = [], []

    def new_page(phone):
        contexts.append(new_profile(browser, server.url, phone, faults))
        return contexts[-1].new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="package")
def host(browser):
    with StaticHost(built_site()) as running:
        yield running


@pytest.fixture(scope="package")
def spare_pages(browser):
    """Keeps the site's pages from test to test, because starting its Python takes seconds."""
    spare, faults = {True: [], False: []}, []
    yield spare, faults
    for page in spare[True] + spare[False]:
        page.context.close()


@pytest.fixture
def site_visitor(browser, host, spare_pages):
    """Gives a page of the site that has no games. Python may be running in it already."""
    (spare, faults), used = spare_pages, []

    def new_page(phone, is_new=False):
        if spare[phone]:
            page = spare[phone].pop().emptied(is_new)
            page.set_viewport_size((PHONE if phone else LAPTOP)["viewport"])
        else:
            page = SitePage.of(new_profile(browser, host.origin, phone, faults).new_page(), host)
        used.append((phone, page))
        return page

    yield new_page
    for phone, page in used:
        if page.has_clock:
            page.context.close()
        else:
            page.leave()
            spare[phone].append(page)
    found, faults[:] = faults[:], []
    assert not found


@pytest.fixture
def newcomer(site_visitor, host):
    """Gives a blank page on a phone, where the site has stored at most its snapshot of Python."""
    page = site_visitor(phone=True, is_new=True)
    host.requested.clear()
    page.is_changed = True
    yield page
    host.changed.clear()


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
