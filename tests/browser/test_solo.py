import re

from clicks import ME, button, click_move, played, start, table_of
from playwright.sync_api import expect

COMPILE_MS = 240_000


def resign(page):
    button(page, "Resign").click()
    button(page, "Resign").click()
    expect(page.get_by_role("dialog")).to_contain_text("Not this time")


def test_the_daily_deal_its_result_and_its_code(visitor, audit):
    page, friend = visitor(), visitor(phone=True)
    button(page, "Insane Play").click()
    note = page.get_by_role("region", name="This deal")
    expect(note).to_contain_text(re.compile(r"Daily deal\s*Par.*arranged"), timeout=COMPILE_MS)
    market = table_of(page)["position"]["view"]["market"]
    resign(page)
    day = page.evaluate("new Date().toLocaleDateString('sv')")
    result = f"Splendor daily {day}, insane · 0 of 15 points"
    expect(page.get_by_label("Your result")).to_have_value(result)
    audit(page)
    page.keyboard.press("Escape")
    button(page, "Share").click()
    code = page.get_by_label("Code of the deal").input_value()
    page.goto("/")
    expect(button(page, "Insane Lost")).to_be_visible()

    button(friend, "Play solo").click()
    friend.get_by_text("Play a friend").click()
    friend.get_by_label("Code or link of a deal").fill(f" {code} ")
    button(friend, "Open").click()
    button(friend, "Play this deal").click()
    assert table_of(friend)["position"]["view"]["market"] == market


def test_a_hint_points_out_a_move_and_says_why(visitor, audit):
    page = visitor(phone=True)
    start(page, ME, solo="easy", seed=1)
    market = page.locator(".market").bounding_box()
    with page.expect_response(lambda r: "/hint" in r.url and r.ok, timeout=COMPILE_MS) as answer:
        button(page, "Hint").click()
    hint = answer.value.json()
    expect(page.get_by_role("status", name="Hint")).to_contain_text(hint["reason"])
    expect(page.locator(".shown").first).to_be_in_viewport()
    assert page.locator(".market").bounding_box() == market
    audit(page)
    button(page, "Close the hint").tap()
    expect(page.locator(".shown")).to_have_count(0)
    button(page, "Hint").tap()
    expect(page.locator(".shown").first).to_be_visible()
    click_move(page, hint["move"]["move"])
    expect(page.locator(".shown")).to_have_count(0)
    assert table_of(page)["assisted"] == ["hints"]


def test_the_winning_line_and_a_retry_from_the_last_chance(visitor):
    page = visitor()
    button(page, "Play solo").click()
    button(page, "Start").click()
    page.locator(".board").wait_for(timeout=COMPILE_MS)
    par = table_of(page)["deal"]["par"]
    for move in ("take WUG", "box Y"):
        click_move(page, move)
    resign(page)
    page.get_by_role("link", name="Winning line").click()
    line = page.get_by_role("region", name="Winning line")
    expect(line).to_contain_text(f"A win in {par} turns")
    expect(page.locator(".shown").first).to_be_visible()
    page.get_by_label("End", exact=True).click()
    expect(page.locator(".log li")).to_have_count(par)
    expect(line).to_contain_text("That wins the game")

    page.get_by_role("link", name="Your result").click()
    expect(page.get_by_role("dialog")).to_contain_text("You could still win at turn 2")
    button(page, "Retry from there").click()
    expect(page.locator(".top-status")).to_contain_text("assisted")
    assert played(page) == ["take WUG", "box Y"]


def test_a_plain_shuffle_is_at_hand_while_the_solver_warms_up(visitor):
    def cold(route):
        if route.request.post_data_json["winnable"]:
            route.fulfill(status=503, json={"detail": "The solver is warming up."})
        else:
            route.continue_()

    page = visitor()
    button(page, "Play solo").click()
    page.route("**/api/tables", cold)
    button(page, "Start").click()
    expect(page.get_by_role("dialog")).to_contain_text("warming up")
    button(page, "Play a plain shuffle now").click()
    expect(page.get_by_role("region", name="This deal")).to_contain_text("Plain shuffle")
