"""Tests links, Back, addresses, and screens whose requests fail."""

import json

import pytest
from clicks import button
from missed_win import record
from playwright.sync_api import expect

UNREACHED = "The server cannot be reached"


def test_a_link_changes_the_page_without_loading_it(visitor):
    page = visitor(phone=True)
    page.evaluate("window.loaded = 'once'")
    link = page.get_by_role("link", name="Analyse a position")
    link.scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 0
    link.click()
    expect(page).to_have_title("Position editor · Splendor")
    assert page.evaluate("scrollY") == 0
    page.go_back()
    expect(page).to_have_title("Splendor")
    assert page.evaluate("window.loaded") == "once"

    for address in ("/nowhere", "/t/%", "/deal/..%2Fabout"):
        page.goto(address)
        expect(page.get_by_role("heading")).to_have_text("There is no such page")


@pytest.mark.needs_server
@pytest.mark.slow
def test_every_screen_outlives_a_failed_request(visitor):
    page = visitor()
    table = f"/t/{page.request.post('/api/records', data=record()).json()['id']}"
    draft = {
        "solo": None,
        "goal": None,
        "target": 15,
        "takes": "three",
        "round": 1,
        "to_move": 0,
        "bank": {},
        "nobles": [1, 2, 3],
        "market": [[first + n for n in range(4)] for first in (1, 41, 71)],
        "players": [
            {"name": name, "points": 0, "tokens": {}, "bonuses": {}, "reserved": [], "nobles": []}
            for name in ("Ann", "Ben")
        ],
    }
    page.evaluate("(draft) => localStorage.draft = draft", json.dumps(draft))
    trouble = page.get_by_text(UNREACHED)

    def fail(address, request):
        page.route(f"**/api/{request}", lambda route: route.abort())
        page.goto(address)
        expect(trouble).to_be_visible()
        expect(button(page, "Try again")).to_be_visible()
        page.unroute_all()

    for address, request, result in (
        ("/rules", "about", ".page h1:text('The rules')"),
        ("/", "daily?*", "button:has-text('Easy Play')"),
        ("/games", "library/games?*", ".game-row"),
        ("/editor", "analysis/position", "button:text('Analyse'):enabled"),
        ("/learn/basics", "lessons/*", ".board"),
        (f"{table}/analysis", "tables/*/analysis", ".board"),
    ):
        fail(address, request)
        page.evaluate("dispatchEvent(new Event('online'))")
        expect(page.locator(result)).to_be_visible()
        expect(trouble).to_have_count(0)

    page.clock.install()
    fail(f"{table}/replay", "tables/**")
    page.clock.fast_forward(3000)
    expect(page.locator(".board")).to_be_visible()
