import re

import pytest
from clicks import ME, button, click_move, played, start, table_of
from playwright.sync_api import expect

from splendor import Game
from splendor.solo import codes
from splendor.solo.challenge import Challenge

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
    friend.get_by_label("Code or link of a deal").fill(f"Beat 22 turns: {code}, good luck!")
    button(friend, "Open").click()
    expect(friend.get_by_role("main")).to_contain_text("It counts as your daily")
    button(friend, "Play this deal").click()
    assert table_of(friend)["position"]["view"]["market"] == market
    assert table_of(friend)["deal"]["day"] == day

    page.request.delete(f"/api/tables/{page.request.get('/api/tables').json()[0]['id']}")
    page.reload()
    button(page, "Insane Lost").click()
    expect(page.get_by_role("dialog")).to_contain_text("Another go is a retry")


def places(page):
    """Returns where each button is, within the open dialog if there is one."""
    controls = page.locator("dialog[open], body:not(:has(dialog[open]))").locator(".button, .mode")
    return {control.text_content(): control.bounding_box() for control in controls.all()}


@pytest.mark.needs_server
@pytest.mark.slow
def test_late_answers_move_no_button_and_yesterday_is_offered(visitor):
    page, held = visitor(None, phone=True), []
    start(page, ME, solo="easy", seed=1)
    game = page.url
    yesterday = {"day": "2027-01-30", "table": table_of(page)["id"], "streak": 4}
    daily = {"level": "hard", "table": None, "over": False, "won_in": None, "streak": 0}
    page.route(re.compile(r"/api/(library|daily)|hindsight"), lambda route: held.append(route))
    with page.expect_request("**/library/games?*"):
        page.goto("/")
    before = places(page)
    while held:
        route = held.pop()
        if "daily" in route.request.url:
            route.fulfill(json=[{**daily, "yesterday": yesterday}])
        else:
            route.continue_()
    expect(page.get_by_role("link", name="Carry on")).to_be_visible()
    expect(button(page, "Hard")).to_contain_text("streak 4")
    after = list(places(page).values())
    assert all(box in after for box in before.values())
    button(page, "Hard").click()
    page.get_by_role("link", name="Finish yesterday").click()
    expect(page).to_have_url(game)

    with page.expect_request("**/hindsight"):
        resign(page)
    before = places(page)
    held.pop().fulfill(json={"turn": 1, "proven": False})
    expect(button(page, "Retry from there")).to_be_enabled()
    assert places(page) == before


def test_a_deal_in_play_is_carried_on_from_its_link(visitor):
    page = visitor()
    code = codes.encode(Challenge.of(Game.solo("easy", seed=1)))
    first = page.request.post(f"/api/deals/{code}").json()["id"]
    button(page, "Play solo").click()
    page.get_by_text("Play a friend").click()
    pasted = page.get_by_label("Code or link of a deal")
    pasted.fill("see you at 8")
    button(page, "Open").click()
    expect(page.get_by_role("alert")).to_contain_text("no deal code")
    pasted.fill(f"https://example.org/deal/{code[:30]} {code[30:]}?utm_source=chat")
    button(page, "Open").click()
    expect(page.get_by_role("main")).to_contain_text("both games count as retries")
    page.get_by_role("link", name="Carry on").click()
    assert table_of(page)["id"] == first


@pytest.mark.also_on_site
def test_a_hint_points_out_a_move_and_says_why(visitor, audit):
    page = visitor(None, phone=True)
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


@pytest.mark.slow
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


@pytest.mark.needs_server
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


def test_a_friends_record_of_the_daily_deal_opens_only_if_you_agree(visitor):
    page, friend = visitor(phone=True), visitor()
    for player in (page, friend):
        button(player, "Hard Play").click()
        expect(player.get_by_role("region", name="This deal")).to_be_visible(timeout=COMPILE_MS)
    resign(friend)
    record = friend.request.get(f"/api/tables/{table_of(friend)['id']}/record").body()
    daily = page.url
    page.goto("/games")
    file = {"name": "daily.splendor", "mimeType": "text/plain", "buffer": record}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("dialog")).to_contain_text("still playing")
    button(page, "Open it anyway").click()
    page.wait_for_url("**/replay")
    page.goto(daily)
    assert table_of(page)["deal"]["retry"]
