"""Starts Firefox and WebKitGTK, if SPLENDOR_OTHER_BROWSERS names them: `firefox,webkit`."""

import os
import shutil
from contextlib import ExitStack

import pytest
from clicks import UNHURRIED
from live_server import LiveServer
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService
from webdriver_page import Page


def program(*names):
    """Finds a program on the PATH. Given no path, Selenium would download a driver."""
    return next(filter(None, map(shutil.which, names)), None) or pytest.fail(f"needs {names[0]}")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("widget.gtk.overlay-scrollbars.enabled", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    """WebKit needs a screen, such as `xvfb-run` gives."""
    return webdriver.WebKitGTK(service=WebKitService(program("WebKitWebDriver")))


@pytest.fixture(scope="module", params=[firefox, webkit], ids=lambda start: start.__name__)
def start_browser(request):
    if (name := request.param.__name__) not in os.environ.get("SPLENDOR_OTHER_BROWSERS", ""):
        pytest.skip(f"SPLENDOR_OTHER_BROWSERS={name} runs it; see docs/development.md")
    return request.param


@pytest.fixture(scope="module")
def server(start_browser, tmp_path_factory):
    with LiveServer(tmp_path_factory.mktemp("server") / "games.db", seeded=True) as running:
        yield running


@pytest.fixture
def visitor(start_browser, server, tmp_path):
    """Opens the page in a new browser. Script errors fail the test."""
    pages = []

    def arrive(path="/", narrow=False):
        driver = browsers.enter_context(start_browser())
        driver.set_window_size(*((500, 900) if narrow else (1366, 860)))
        pages.append(Page(driver, server.url, UNHURRIED))
        pages[-1].open(path)
        return pages[-1]

    with ExitStack() as browsers:
        yield arrive
        for number, page in enumerate(pages):
            page.driver.save_screenshot(f"{tmp_path}/{number}.png")  # It helps after a failure.
            page.collect_faults()
            assert not page.faults
