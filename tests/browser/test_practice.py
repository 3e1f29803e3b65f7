"""Tests the board's lines and their comparison, the score of Play on, and drills."""

import re

import missed_win
import pytest
from clicks import button, click_move, press, region, table_of
from playwright.sync_api import expect

COMPILING_MS = 180_000


@pytest.mark.needs_server
@pytest.mark.slow
def test_any_move_gets_a_figure_and_two_are_compared(visitor, audit):
    page = visitor(None, phone=True)

    def few_draws(route):
        """The server plays two draws, and the page is told that it has all that it asked for."""
        asked = route.request.post_data_json
        answer = route.fetch(post_data=asked | {"draws": 2}, timeout=COMPILING_MS)
        route.fulfill(response=answer, json=answer.json() | {"draws": asked["draws"]})

    page.route("**/analysis/compare", few_draws)
    table = page.request.post("/api/records", data=missed_win.record()).json()
    page.goto(f"/t/{table['id']}/analysis?at={missed_win.MISSED_AT}")
    expect(page.locator(".best-moves")).to_contain_text("played", timeout=COMPILING_MS)
    press(button(page, "Lines"))
    press(page.get_by_text("Give another move a figure"))
    press(page.locator(".other-moves button").last)
    press(page.get_by_text("Expected play", exact=True))
    expect(page.locator(".all-lines > li:has(:checked)")).to_have_count(2)
    audit(page)
    press(button(page, "Compare"))
    comparison = region(page, "Comparison")
    expect(comparison).to_contain_text(re.compile("wins in 1.*Games won100%.*Over 400 draws"))
    press(button(page, "More draws"))
    expect(comparison).to_contain_text("Over 2,000 draws")
    press(button(page, "Close"))

    press(button(page, "Play on"))
    expect(page.get_by_label("Reshuffle the unseen cards")).to_be_checked()
    press(button(page, "Start"))
    page.wait_for_url(re.compile(r"/t/\w+$"))
    page.request.post(f"/api/tables/{table_of(page)['id']}/resign", data={"seat": 1})
    page.go_back()
    press(button(page, "Play on"))
    expect(page.get_by_role("dialog")).to_contain_text("you have won 0 of 1 from this position")


@pytest.mark.slow
def test_a_drill_is_graded_summed_up_and_listed(visitor, audit):
    page = visitor(None)
    body = {"seed": 2, "moves": []}
    while len(body["moves"]) < 4:
        answer = page.request.post("/api/drills", data=body, timeout=COMPILING_MS)
        if answer.status != 503:
            legal = [move["move"] for move in answer.json()["position"]["legal"]]
            body["moves"].append("reserve deck3" if "reserve deck3" in legal else legal[0])
    page.goto(f"/drills/play?seed=2&moves={','.join(body['moves'])}")
    expect(region(page, "Remark")).to_contain_text("Turn 4 of 5")
    legal = page.request.post("/api/drills", data=body).json()["position"]["legal"]
    click_move(page, next(move["move"] for move in legal if move["verb"] == "take"))
    steps = page.get_by_role("list", name="Your moves").get_by_role("button")
    expect(steps).to_have_count(5)
    audit(page)
    steps.filter(has_text="Better was to").first.click()
    expect(page.locator(".shown").first).to_be_visible()
    page.get_by_role("link", name="Drills").click()
    expect(region(page, "Your drills")).to_contain_text("You have finished one drill")
