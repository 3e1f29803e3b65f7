import pytest
from clicks import ME, NOVICE, bar, button, click_move, confirmed, go_to, open_game, start, table_of
from helpers import ROOT
from playwright.sync_api import expect

from splendor import Game, dumps
from splendor.rules.game import Termination

SCREENS = {"upright": (360, 640), "sideways": (844, 390), "small and sideways": (640, 360)}
HIDDEN = """(parts) => parts.filter((part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return !part.contains(document.elementFromPoint(x + width / 2, y + height * 0.8));
}).map((part) => part.textContent)"""

CUT_SHORT = """(parts) => parts.filter((part) =>
    part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight + 1
).map((part) => part.textContent)"""
TINY = """(parts) => parts.filter((part) =>
    [...part.childNodes].some((node) => node.data?.trim()) && part.checkVisibility()
    && parseFloat(getComputedStyle(part).fontSize) < 11
).map((part) => part.outerHTML)"""


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.slow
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


def test_a_narrow_window_with_a_scrollbar_does_not_scroll_sideways(visitor):
    page = visitor(None)
    start(page, ME, NOVICE, NOVICE, NOVICE, seed=4)
    for width, height in ((400, 500), (520, 600), (700, 400), (900, 500)):
        page.set_viewport_size({"width": width, "height": height})
        whole, shown = page.evaluate(
            "(e => [e.scrollWidth, e.clientWidth])(document.documentElement)"
        )
        assert whole == shown and (shown < width or width == 900)


def small_phone(visitor):
    page = visitor(None, phone=True)
    page.set_viewport_size({"width": 360, "height": 640})
    return page


def test_names_and_labels_can_be_read(visitor):
    page = small_phone(visitor)
    names = ("Christopher", "Christophe", "Christopher Alexander Robinson")
    start(page, *({"kind": "me", "name": name} for name in names), NOVICE)
    click_move(page, f"reserve {table_of(page)['position']['view']['market'][2][0]}")
    assert page.locator(".player h2").evaluate_all(CUT_SHORT) == []
    assert page.locator(".player *, .top-bar *, .label, .deck-count").evaluate_all(TINY) == []


@pytest.mark.needs_server
def test_help_warns_first_and_a_hint_covers_nothing(visitor):
    page = small_phone(visitor)
    start(page, ME, solo="insane")
    click_move(page, "take WUG")
    button(page, "Undo").tap()
    expect(page.get_by_role("dialog")).to_contain_text("no longer counts as a first attempt")
    button(page, "Cancel").tap()
    assert table_of(page)["assisted"] == []
    confirmed(page, "Undo")
    expect(bar(page)).to_contain_text("Your turn")

    table = table_of(page)
    move = table["position"]["legal"][0]
    hint = {"move": move, "deed": "take three gems", "reason": "A reason of some length. " * 4}
    page.route("**/hint", lambda route: route.fulfill(json=hint | {"version": table["version"]}))
    button(page, "Hint").tap()
    expect(page.get_by_role("status", name="Hint")).to_contain_text("A reason")
    parts = page.locator(
        ".holding, .solo-clock, .top-bar button, .top-status .badge, .pile, .piece"
    )
    assert parts.evaluate_all(HIDDEN) == []
    expect(page.locator(".top-status .badge")).to_have_text("assisted")
    click_move(page, move["move"])


@pytest.mark.parametrize("size", [(390, 844), *SCREENS.values()])
@pytest.mark.needs_server
@pytest.mark.slow
def test_a_hint_for_returning_tokens_has_its_words(visitor, size):
    page = visitor(None, phone=True)
    page.set_viewport_size({"width": size[0], "height": size[1]})
    game = Game.solo("easy", seed=1)
    for move in ("take WUG", "box Y") * 3 + ("take WRK",):
        game.play(move)
    open_game(page, game)
    table = table_of(page)
    move = table["position"]["legal"][0]
    hint = {"move": move, "deed": "return two gems", "reason": "A reason of some length. " * 4}
    page.route("**/hint", lambda route: route.fulfill(json=hint | {"version": table["version"]}))
    confirmed(page, "Hint", "Show the hint")
    expect(page.get_by_role("status", name="Hint")).to_contain_text("Return two gems")
    assert bar(page).locator(".hint :is(h2, p), button").evaluate_all(HIDDEN) == []
    click_move(page, move["move"])


@pytest.mark.slow
def test_each_step_of_a_lesson_shows_the_learners_panel_and_what_it_points_to(visitor):
    page = small_phone(visitor)
    page.goto("/rules")
    page.locator("h1").wait_for()
    for name in ("basics", "solo"):
        for at, stop in enumerate(page.request.get(f"/api/lessons/{name}").json()["stops"]):
            if stop["task"]:
                go_to(page, f"/learn/{name}?at={at}")
                expect(page.locator(".shown").first).to_be_in_viewport(ratio=0.99)
                parts = page.locator(".coach p, .player.to-move .holding, .shown")
                assert parts.evaluate_all(HIDDEN) == [], stop["title"]


def test_a_side_line_does_not_move_the_board(visitor):
    page = visitor(None, phone=True)
    record = (ROOT / "tests/samples/two-players.splendor").read_bytes()
    table = page.request.post("/api/records", data=record).json()
    page.goto(f"/t/{table['id']}/analysis?at=2")
    market = page.locator(".market")
    top = market.evaluate("(part) => part.offsetTop")
    click_move(page, "reserve deck3")
    expect(button(page, "Back to the game")).to_be_in_viewport()
    assert market.evaluate("(part) => part.offsetTop") == top


@pytest.mark.slow
def test_a_review_of_four_fits_and_opens_on_the_readers_overview(visitor):
    page = small_phone(visitor)
    game = Game(4, seed=4)
    for move in ("take WUG", "reserve deck3", "take WRK", "take UGR"):
        game.play(move)
    game.terminate(Termination("abandoned"))
    table = page.request.post("/api/records", data=dumps(game)).json()
    page.goto(f"/t/{table['id']}/replay?review")
    page.locator(".summary").wait_for(timeout=180_000)
    expect(page.get_by_role("region", name="Remark")).to_contain_text("accuracy")
    assert page.locator(".remark, .market .piece, .pile, .graph").evaluate_all(HIDDEN) == []
