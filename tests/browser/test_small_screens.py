import json

import pytest
from clicks import ME, NOVICE, button, click_move, pile, start
from helpers import ROOT
from playwright.sync_api import expect

SCREENS = {"upright": (360, 640), "sideways": (844, 390), "small and sideways": (640, 360)}
HIDDEN = """(parts) => parts.filter((part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return !part.contains(document.elementFromPoint(x + width / 2, y + height * 0.8));
}).map((part) => part.textContent)"""


@pytest.mark.parametrize("screen", SCREENS)
def test_the_home_page_and_a_table_of_four_fit(visitor, screen):
    width, height = SCREENS[screen]
    page = visitor(phone=True)
    page.set_viewport_size({"width": width, "height": height})
    assert page.evaluate("document.documentElement.scrollWidth") == width
    button(page, "Play solo").tap()
    for part in (page.get_by_role("group", name="Level"), button(page, "Start")):
        expect(part).to_be_in_viewport(ratio=0.99)

    start(page, ME, NOVICE, NOVICE, NOVICE, seed=4)
    assert page.locator(".holding, .pile, .piece").evaluate_all(HIDDEN) == []
    click_move(page, "take WUG")


def test_a_side_line_does_not_move_the_board(visitor):
    page = visitor(phone=True)
    record = (ROOT / "tests/samples/two-players.splendor").read_bytes()
    table = page.request.post("/api/records", data=record).json()
    page.goto(f"/t/{table['id']}/analysis?at=2")
    market = page.locator(".market")
    top = market.evaluate("(part) => part.offsetTop")
    click_move(page, "reserve deck3")
    expect(button(page, "Back to the game")).to_be_in_viewport()
    assert market.evaluate("(part) => part.offsetTop") == top


def test_picking_a_gem_restyles_little_of_the_page(visitor, browser):
    page = visitor(phone=True)
    start(page, ME, NOVICE, seed=4)
    pile(page, "W").tap(trial=True)
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    pile(page, "W").tap()
    page.locator(".picks").wait_for()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [e["args"]["elementCount"] for e in events if e["name"] == "UpdateLayoutTree"]
    assert max(restyled) < page.locator(".market *").count()
