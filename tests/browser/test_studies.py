"""Tests the tree on the analysis board, and studies from their making to their sharing."""

import re
from urllib.parse import unquote

import missed_win
import pytest
from clicks import button, click_move, press, storage_key
from helpers import SAMPLES
from playwright.sync_api import expect

import splendor
from splendor import tree

ANNOTATED = (SAMPLES / "annotated.splendor").read_text("utf-8")
DEAL = splendor.dumps(splendor.Game(["Ann", "Ben"], seed=7))
COMMENT = "<img src=x onerror=alert(1)> 好棋 (1. take RR) #1\n\n  Второй абзац"
COMPILING_MS = 180_000


@pytest.fixture
def student(visitor):
    """Opens an address as a new visitor, whose board does not ask for best moves."""

    def arrive(path=None, phone=False):
        page = visitor(None, phone=phone)
        if phone:
            page.set_viewport_size({"width": 360, "height": 740})
        page.add_init_script(f"localStorage['{storage_key(page, 'analysis-on')}'] = 'false'")
        if path:
            page.goto(path)
        return page

    return arrive


def expect_steps(page, steps):
    expect(page.locator(".board")).to_have_attribute("data-steps", str(steps))


def expect_saved(page):
    expect(page.locator(".study-head [role=status]")).to_have_text("Saved")


def open_study(page, record=ANNOTATED):
    study = page.request.post("/api/studies", data={"name": "Openings", "record": record}).json()
    page.goto(f"/studies/{study['id']}?at=2")
    expect_steps(page, 2)
    return f"/api/studies/{study['id']}"


def stored(page, path):
    return splendor.loads(page.request.get(path).json()["record"])


def on_the_board(page):
    press(button(page, "(Save or share|Study)"))
    link = page.get_by_role("link", name="Save as a record").get_attribute("href")
    press(button(page, "Close"))
    return splendor.loads(unquote(link.partition(",")[2]))


def annotate(page, comment=None, then="Done"):
    press(button(page, "Annotate"))
    if comment is not None:
        page.get_by_label("Comment").fill(comment)
    press(button(page, then))


def turns_in(game):
    return splendor.dumps(game).partition("\n\n")[2]


@pytest.mark.needs_server
@pytest.mark.slow
def test_a_game_gets_two_variations_and_is_shared_as_a_study(student, audit):
    page = student(phone=True)
    record = f"{DEAL}1. take WUG\n2. take KK\nBen resigns"
    table = page.request.post("/api/records", data=record).json()
    page.goto(f"/t/{table['id']}/analysis?at=1")
    expect_steps(page, 1)
    click_move(page, "take RR")
    annotate(page, COMMENT, then=r"\?! Dubious")
    audit(page)
    press(button(page, "Done"))
    press(button(page, "Step back"))
    click_move(page, "reserve 84")
    page.wait_for_url(re.compile(r"at=2&via=1\.1#"))
    page.reload()
    expect_steps(page, 2)
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    press(button(page, "Save or share"))
    page.get_by_label("Name of the new study").fill("<b>开局")
    press(button(page, "Make a study"))
    expect_saved(page)
    annotate(page, "Better.")
    expect_saved(page)
    press(button(page, "Study"))
    audit(page)
    link = page.get_by_label("Link to this study").input_value()

    reader = student(link)
    expect(reader.locator(".study-head")).to_have_text("<b>开局Read only")
    expect(reader.locator(".tree-comment")).to_have_text([COMMENT, "Better."])
    annotate(reader, "Mine.")
    press(button(reader, "Study"))
    press(button(reader, "Make a copy"))
    expect_saved(reader)
    [copy] = reader.request.get("/api/studies").json()
    mine, theirs = (stored(page, f"/api/studies/{id}") for id in (link.split("/")[-1], copy["id"]))
    assert (mine.comments.get(0), theirs.comments[0], mine.winners) == (None, "Mine.", (0,))
    lines = [(str(*turn.steps), turn.comment) for (turn,) in tree.turns(mine)[1].variations]
    assert lines == [("take RR?!", COMMENT), ("reserve 84", "Better.")]
    assert theirs.variations == mine.variations


@pytest.mark.slow
def test_the_keyboard_promotes_deletes_and_undoes(student):
    page = student()
    path = open_study(page)
    assert splendor.dumps(on_the_board(page)) == ANNOTATED
    page.get_by_role("button", name="The first position").click()
    for _ in range(4):
        current = page.locator("[aria-current=step]").element_handle()
        page.keyboard.press("ArrowDown")
        page.wait_for_function("(old) => !old.hasAttribute('aria-current')", arg=current)
    page.keyboard.press("c")
    page.keyboard.type("Sharp")
    button(page, "Make main line").press("Enter")
    expect_saved(page)
    expected = splendor.loads(ANNOTATED)
    tree.promote(expected, 1)
    tree.promote(expected, 2)
    tree.annotate(expected, 2, "Sharp")
    assert turns_in(stored(page, path)) == turns_in(expected)

    page.keyboard.press("ArrowLeft")
    annotate(page, then="Delete from here")
    expect_steps(page, 0)
    expect(page.get_by_role("group", name="Variation")).to_have_count(3)
    for steps in (1, 2, 2):
        page.keyboard.press("Control+z")
        expect_steps(page, steps)
    expect_saved(page)
    assert page.request.get(path).json()["record"] == ANNOTATED


@pytest.mark.needs_server
@pytest.mark.slow
def test_a_change_outlasts_a_lost_answer_and_a_reload(student):
    page = student()
    path = open_study(page)

    def lose_the_answer(route):
        if route.request.method != "POST":
            return route.continue_()
        route.fetch()
        return route.abort()

    page.route(f"**{path}", lose_the_answer)
    annotate(page, "Stored, but never confirmed.")
    expect(page.get_by_role("alert")).to_contain_text("kept in this browser")
    annotate(page, "Typed offline.")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("kept in this browser")
    assert stored(page, path).comments[2] == "Stored, but never confirmed."
    page.unroute(f"**{path}")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect_saved(page)
    assert stored(page, path).comments[2] == "Typed offline."
    assert page.evaluate("Object.keys(localStorage)") == ["analysis-on"]


def test_a_change_made_elsewhere_is_not_overwritten(student):
    page = student()
    path = open_study(page)
    page.request.post(path, data={"version": 1, "record": f"{ANNOTATED}# Elsewhere."})
    annotate(page, "Here.")
    expect(page.get_by_role("dialog")).to_contain_text("changed in another tab")
    button(page, "Keep a copy").click()
    expect_saved(page)
    copy = "/api" + re.search(r"/studies/\w+", page.url)[0]
    here, elsewhere = stored(page, copy).comments, stored(page, path).comments
    assert (here[2], elsewhere[5], elsewhere.get(2)) == ("Here.", "Elsewhere.", None)


@pytest.mark.also_on_site
@pytest.mark.slow
def test_a_review_becomes_a_study(student):
    page = student(phone=True)
    table = page.request.post("/api/records", data=missed_win.record()).json()
    page.goto(f"/t/{table['id']}/replay?review")
    page.get_by_role("region", name="Summary", exact=True).wait_for(timeout=COMPILING_MS)
    button(page, "Save").click()
    button(page, "Make a study").click()
    expect(page.locator(".study-head")).to_contain_text("Review of Ann and Ben")
    game, turn = on_the_board(page), missed_win.MISSED_AT + 1
    assert game.marks[turn - 1] in ("?!", "?", "??") and tree.variation(game, turn).winners == (1,)
