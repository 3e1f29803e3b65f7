from clicks import (
    ME,
    NOVICE,
    bar,
    button,
    click_move,
    pile,
    play_until,
    played,
    post_moves,
    skip_to_turn,
    start,
    table_of,
)
from playwright.sync_api import expect

import splendor

FITS = "document.documentElement.scroll{0} <= window.inner{0}"
CUT_OFF = """(parts) => !parts.length || parts.filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
}).map((part) => part.textContent)"""


def test_two_clicks_start_a_bot_game_and_more_finish_it(visitor, audit):
    page = visitor()
    button(page, "Play the computer").click()
    button(page, "Start").click()
    expect(page).to_have_title("● Your turn · Splendor")
    skip_to_turn(page, 50)
    table = play_until(page)
    result = page.get_by_role("dialog")
    expect(result).to_contain_text(table["verdict"])
    audit(page)
    button(page, "Rematch").click()
    expect(page.locator(".top-status")).to_contain_text("Round 1")
    assert table_of(page)["id"] != table["id"]


def test_a_solo_game_its_replay_its_record_and_its_result(visitor, tmp_path):
    page = visitor(None)
    start(page, ME, solo="hard", seed=2)
    expect(page.get_by_role("region", name="Your goal")).to_contain_text("25 turns left")
    skip_to_turn(page, 24)
    table = play_until(page)

    page.get_by_role("link", name="Replay").click()
    expect(page.locator(".log")).to_contain_text("will be listed here")
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**at=1")
    page.reload()
    expect(page.locator(".log li")).to_have_count(1)
    expect(button(page, "New deal")).not_to_be_focused()
    page.keyboard.press("End")
    expect(page.locator(".log li")).to_have_count(table["position"]["view"]["turn"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    download.value.save_as(tmp_path / "game.splendor")
    assert list(map(str, splendor.load(tmp_path / "game.splendor").history)) == [
        entry["move"] for entry in table["log"]
    ]

    button(page, "Retry this deal").click()
    expect(page.get_by_role("region", name="Your goal")).to_contain_text("25 turns left")
    first_market = splendor.Game.solo("hard", seed=2).view(0).to_json()["market"]
    assert table_of(page)["position"]["view"]["market"] == first_market

    page.goto("/games")
    expect(page.get_by_role("table")).to_contain_text("Hard, points")
    page.locator("input[type=file]").set_input_files(tmp_path / "game.splendor")
    page.wait_for_url("**/replay*")
    page.goto("/games")
    expect(page.locator(".game-row")).to_have_count(3)
    button(page, "Delete").first.click()
    button(page, "Delete").click()
    expect(page.locator(".game-row")).to_have_count(2)


def test_a_broken_record_says_why(visitor):
    page = visitor("/games")
    broken = {"name": "x.splendor", "mimeType": "text/plain", "buffer": b"Format: splendor 9"}
    page.locator("input[type=file]").set_input_files(broken)
    expect(page.get_by_role("alert")).to_contain_text("format 9 is newer")


def test_the_end_of_a_game_of_four_on_a_phone(visitor, audit):
    page = visitor(None, phone=True)
    start(page, ME, NOVICE, NOVICE, NOVICE, seed=4, target=8)
    skip_to_turn(page, 64)
    page.locator(".market [data-card]").last.tap()
    audit(page)
    page.keyboard.press("Escape")
    page.evaluate("scrollTo(0, 0)")
    assert (
        page.locator(".holding, .player-points, .pile, .market .piece").evaluate_all(CUT_OFF) == []
    )
    assert page.evaluate(FITS.format("Width"))
    assert play_until(page)["status"] == "over"


def test_four_players_fit_a_laptop_without_scrolling(visitor):
    page = visitor(None)
    start(page, ME, NOVICE, NOVICE, NOVICE, seed=4)
    post_moves(page, "reserve deck1", "reserve deck2", "reserve deck3")
    assert page.evaluate(FITS.format("Height"))
    assert page.evaluate(FITS.format("Width"))
    assert page.locator(".player, .pile, .piece").evaluate_all(CUT_OFF) == []


def test_turns_by_keyboard_alone(visitor):
    page = visitor(None)
    start(page, ME, solo="easy", seed=1)
    for key in ("Tab", "1", "2", "5", "Enter"):
        page.keyboard.press(key)
    expect(bar(page)).to_contain_text("Box a token")
    page.keyboard.press("6")
    expect(bar(page)).to_contain_text("Your turn")
    while not page.evaluate("document.activeElement.dataset.card"):
        page.keyboard.press("Tab")
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(button(page, "Reserve ")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("p[aria-live]")).to_contain_text("You reserved a level 2")
    card = splendor.Game.solo("easy", seed=1).state.market[1][1]
    assert played(page) == ["take WUK", "box Y", f"reserve {card}"]


def test_picks_can_be_changed_and_refusals_say_why(visitor):
    page = visitor(None)
    start(page, ME, solo="insane", seed=1)
    pile(page, "Y").click()
    expect(bar(page)).to_contain_text("Gold cannot be taken")
    pile(page, "R").click()
    pile(page, "R").click()
    expect(bar(page)).to_contain_text("Two rubies need a pile of four; it holds three")
    for letter in "WUG":
        pile(page, letter).click()
    button(page, "Put back 1 sapphire").click()
    expect(button(page, "Take")).to_be_disabled()
    pile(page, "K").click()
    button(page, "Take").click()
    expect(bar(page)).to_contain_text("Box a token")
    page.locator(".market [data-card]").first.click()
    expect(bar(page)).to_contain_text("You lack")
    assert played(page) == ["take WGK"]


def test_gold_can_pay_for_a_gem_that_is_held(visitor):
    page = visitor(None)
    start(page, ME, solo="easy", seed=1)
    post_moves(page, "reserve deck3", "box U", "reserve deck3", "box U", "take WGK", "box U")
    unusual = next(m for m in table_of(page)["position"]["legal"] if " pay " in m["move"])
    page.locator(f'[data-card="{unusual["card"]}"]').click()
    button(page, "Pay another way").click()
    page.locator(".payments button").nth(1).click()
    expect(bar(page)).to_contain_text("Box a token")
    assert played(page)[-1] == unusual["move"]


def test_undo_clears_the_picks_and_marks_the_game(visitor):
    page = visitor(None)
    start(page, ME, NOVICE, seed=1)
    click_move(page, "take WUG")
    expect(page.locator(".log li")).to_have_count(2)
    page.locator(".pile.open").first.click()
    button(page, "Undo").click()
    expect(page.locator(".top-status")).to_contain_text("assisted")
    expect(page.locator(".log li, .pile-picked")).to_have_count(0)


def test_pieces_travel_unless_motion_is_reduced(visitor):
    count_ghosts = """() => { window.ghosts = 0; new MutationObserver((changes) => {
        window.ghosts += changes.filter((change) => change.addedNodes.length).length;
    }).observe(document.body, { childList: true }); }"""
    for motion, ghosts in ((True, 3), (False, 0)):
        page = visitor(None, motion=motion)
        start(page, ME, solo="easy", seed=1)
        page.evaluate(count_ghosts)
        click_move(page, "take WUG")
        assert page.evaluate("ghosts") == ghosts
