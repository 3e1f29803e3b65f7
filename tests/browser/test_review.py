import pytest
from clicks import ME, NOVICE, bar, button, press, region, start, table_of
from missed_win import MISSED_AT, MOVES, record
from playwright.sync_api import expect

COMPILING_MS = 180_000


def open_record(page, then=""):
    table = page.request.post("/api/records", data=record()).json()
    page.goto(f"/t/{table['id']}{then}")


def choose(page, piece, action):
    press(piece)
    press(bar(page).get_by_role("button", name=action))


@pytest.mark.parametrize("phone", [False, True])
def test_a_mistake_is_shown_and_tried_again(visitor, audit, phone):
    page = visitor(None, phone=phone)
    open_record(page)
    press(page.get_by_role("link", name="Review the game"))
    summary, remark = region(page, "Summary"), region(page, "Remark")
    winning_card = page.locator('[data-card="32"]')
    summary.wait_for(timeout=COMPILING_MS)
    expect(region(page, "Moves").locator(".mark")).to_have_count(len(MOVES))

    expect(remark).to_contain_text("accuracy")
    expect(remark).to_be_in_viewport(ratio=0.99)

    press(page.locator(f'.graph [data-step="{MISSED_AT}"]'))
    expect(remark).to_contain_text("it wins the game")
    expect(page.locator(".shown").locator(winning_card)).to_be_visible()
    expect(remark).to_contain_text(f"Turn {MISSED_AT + 1}:")
    for part in (remark, page.locator(".graph"), page.locator(".market"), page.locator(".bank")):
        expect(part).to_be_in_viewport(ratio=0.99)
    if phone:
        audit(page)

    press(button(page, "Try again"))
    expect(remark).to_contain_text("Find a better move")
    expect(page.locator(".shown")).to_have_count(0)
    choose(page, button(page, "Level 3 deck"), "Reserve")
    expect(remark).to_contain_text("Not that one")
    choose(page, winning_card, "Buy")
    expect(remark).to_contain_text("Well found")

    press(summary.get_by_role("button", name="Ben"))
    expect(summary).to_contain_text("Key moments · Ben")
    expect(summary.locator(".slip")).to_be_visible()


def test_show_me_fits_the_window_and_back_returns_to_the_review(visitor):
    page = visitor(None)
    page.set_viewport_size({"width": 1280, "height": 800})
    open_record(page, f"/replay?review&at={MISSED_AT}")
    remark, review = region(page, "Remark"), page.url
    button(page, "Show me").click(timeout=COMPILING_MS)
    button(page, "End").click()
    expect(remark).to_contain_text("The line ends here")
    assert remark.evaluate("(card) => card.scrollWidth <= card.clientWidth")
    page.go_back()
    button(page, "Try again").click()
    expect(remark).to_contain_text("Find a better move")
    page.go_back()
    button(page, "Show me").click()
    with page.expect_event("framenavigated"):
        button(page, "Back to review").click()
    expect(remark).to_contain_text(f"Turn {MISSED_AT + 1}:")
    assert page.url == review
    page.go_back()
    expect(remark).to_have_count(0)


@pytest.mark.needs_server
def test_a_review_stops_goes_on_and_survives_a_reload(visitor):
    page = visitor(None)
    open_record(page, "/replay")
    unanswered = []
    page.route("**/review", lambda route: unanswered.append(route))
    page.get_by_role("link", name="Review").click()
    button(page, "Stop").click()
    expect(region(page, "Progress")).to_contain_text(f"Stopped after 0 of {len(MOVES)} moves")
    page.route("**/review", lambda route: route.fulfill(status=500), times=1)
    button(page, "Go on").click()
    expect(page.get_by_role("alert")).to_contain_text("The server answered 500")
    page.unroute("**/review")
    button(page, "Try again").click()
    region(page, "Summary").wait_for(timeout=COMPILING_MS)

    for key in ("End", "ArrowLeft", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    page.wait_for_url(f"**at={MISSED_AT}")
    page.reload()
    expect(region(page, "Remark")).to_contain_text("it wins the game")


def test_moves_stay_with_whoever_made_them(visitor):
    """Ben missed a win; then a bot got his seat, and Ann resigned."""
    page = visitor(None)
    moment = {"record": record(), "at": MISSED_AT + 1, "seat": 0, "bot": "novice"}
    table = page.request.post("/api/analysis/play-on", data=moment).json()
    page.request.post(f"/api/tables/{table['id']}/resign", data={"seat": 0})
    page.goto(f"/t/{table['id']}/replay?review&at={MISSED_AT}")
    summary = region(page, "Summary")
    summary.wait_for(timeout=COMPILING_MS)
    for part in (region(page, "Remark"), region(page, "Moves"), page.locator(".legend")):
        expect(part).to_contain_text("Ben")
        expect(part).not_to_contain_text("Novice")
    expect(page.locator(".player.to-move")).to_contain_text("Ben")
    summary.get_by_role("button", name="Novice").click()
    expect(summary).to_contain_text("Novice made 0 of this seat")
    expect(button(page, "Learn from the mistakes")).to_have_count(0)
    expect(page.locator(".graph-mark:not(.faint)")).to_have_count(0)
    summary.get_by_role("button", name="Ben").click()
    expect(button(page, "Learn from the mistakes")).to_be_visible()


def test_a_hint_against_a_bot(visitor):
    page = visitor(None)
    start(page, ME, NOVICE, seed=1)
    button(page, "Hint").click()
    page.locator(".shown").first.wait_for(timeout=COMPILING_MS)
    assert table_of(page)["assisted"] == ["hints"]
    start(page, ME, {"kind": "me", "name": "Ben"})
    expect(button(page, "Hint")).to_have_count(0)
