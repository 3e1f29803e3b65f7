"""A learner loses a game, reviews it, solves puzzles and looks at their progress."""

import re

import pytest
from clicks import (
    ME,
    NOVICE,
    button,
    click_move,
    confirmed,
    controls_for,
    pile,
    press,
    region,
    solve_puzzle,
    start,
    take_turns,
)
from missed_win import record
from playwright.sync_api import expect

from splendor.analysis.puzzles.collection import shipped

COMPILING_MS = 180_000


def link(page, name):
    return page.get_by_role("link", name=name)


@pytest.mark.slow
def test_lose_understand_solve_and_find_it_under_progress(visitor, audit):
    page = visitor(None, phone=True)
    start(page, ME, NOVICE, seed=1)
    take_turns((page, "reserve deck3"), (page, "reserve deck3"))
    page.locator(".prompt.due").wait_for()
    confirmed(page, "Resign")
    press(link(page, "Review the game"))
    button(page, "Worst move").wait_for(timeout=COMPILING_MS)
    press(button(page, "Worst move"))
    remark = region(page, "Remark")
    expect(remark).to_contain_text("Better was to")
    press(button(page, "Show me"))
    for line in ("Better", "Played"):
        press(button(page, line))
        press(button(page, "Step forward"))
        expect(remark).to_contain_text(f"{line} line1 of")
    audit(page)
    press(button(page, "Back to review"))

    page.goto("/puzzles")
    press(link(page, "Next puzzle"))
    for _ in range(2):
        solve_puzzle(page)
        press(link(page, "Next puzzle"))
    expect(region(page, "Task")).to_contain_text("Win in")

    page.goto("/progress")
    expect(region(page, "Results")).to_contain_text("Novice0 of 1 won")
    expect(region(page, "Puzzles")).to_contain_text("Solved at the first try: 2 of 2")
    expect(region(page, "Accuracy")).to_contain_text("in your last game", timeout=COMPILING_MS)
    audit(page)
    press(region(page, "What costs you most").get_by_role("link").first)
    press(button(page, "Show answer"))
    expect(region(page, "Task")).to_contain_text("Better was to")


def test_a_wrong_move_and_the_solution(visitor):
    puzzle = next(p for p in shipped().values() if p.turns == 2 and "patience" in p.themes)
    wrong = next(m for m in map(str, puzzle.game().legal_moves()) if m.startswith("reserve"))
    page = visitor(f"/puzzles/{puzzle.id}")
    for control in controls_for(page, wrong):
        control.click()
    expect(region(page, "Task")).to_contain_text("That does not force the win")
    button(page, "Show solution").click()
    expect(region(page, "Task")).to_contain_text("patience")
    button(page, "End").click()
    expect(page.locator(".winner")).to_contain_text("You")


def test_the_daily_puzzle_says_so_and_is_shared_and_skip_moves_on(visitor):
    page = visitor("/puzzles")
    page.locator("a[href]", has_text="Daily puzzle").click()
    expect(region(page, "Task")).to_contain_text("Daily puzzle, ")
    button(page, "Show solution").click()
    region(page, "Task").get_by_role("button", name="Share").click()
    text = r"^Splendor daily puzzle \d{4}-\d\d-\d\d · win in . turns · missed at the first try$"
    expect(page.get_by_label("Text to share")).to_have_value(re.compile(text))
    button(page, "Close").click()
    seen = [page.url]
    for name in ("Next puzzle", "Skip", "Skip", "Skip"):
        link(page, name).click()
        page.wait_for_url(lambda url: "/next" not in url and url != seen[-1])
        seen.append(page.url)
    assert len(set(seen)) == len(seen)


@pytest.mark.also_on_site
def test_the_analysis_board_opens_at_its_top_and_stepping_back_picks_nothing(visitor):
    page = visitor(None, phone=True)
    table = page.request.post("/api/records", data=record()).json()
    page.goto(f"/t/{table['id']}/analysis?at=0")
    page.locator(".best-moves").wait_for(timeout=COMPILING_MS)
    assert page.evaluate("scrollY") == 0
    click_move(page, "take WUR")
    expect(button(page, "Back to the game")).to_be_in_viewport(ratio=0.99)
    press(button(page, "Step back"))
    expect(pile(page, "W")).to_be_visible()
    expect(page.locator(".picked")).to_have_count(0)
