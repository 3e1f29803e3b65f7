"""A second tap does nothing new."""

from itertools import cycle

import pytest
from clicks import (
    ME,
    NOVICE,
    bar,
    button,
    click_move,
    controls_for,
    pile,
    played,
    post_moves,
    start,
)
from playwright.sync_api import expect

import splendor

GAPS_MS = cycle((120, 250, 180))
SOLO = """take URK, box G, take GG, box U, take UU, box G, take WUK, box G,
    take UGR, return WRK, box W, buy 57"""
NEARLY_EMPTY = """reserve deck1, box K, reserve deck3, box W, reserve 3, box Y, take WUR, box U,
    buy 27 pay UYYY, box Y, take URK, box U, take WRK, box Y, buy 17, box Y,
    take GR, box Y, take GR, box G, buy 3, box U"""
SHARED = "reserve deck1, reserve deck2, take RR, take UU, take URK, take WUK, buy 16, buy 27"
GAMES = {
    "solo": (splendor.Game.solo("easy", seed=2, target=1), SOLO),
    "shared": (splendor.Game(["Ann", "Ben"], seed=2, target=1), SHARED),
}


def twice(control, between=lambda: None):
    """Taps twice. The second tap lands on the same spot, after the page has changed under it."""
    page = control.page
    control.tap()
    between()
    x, y = page.evaluate(f"gap = {next(GAPS_MS)}, spot")
    page.touchscreen.tap(x + 3, y - 2)


def hasty(visitor, motion=False):
    page = visitor(None, phone=True, motion=motion)
    page.add_init_script("addEventListener('pointerdown', (e) => (spot = [e.x, e.y]), true)")
    return page


@pytest.mark.parametrize(("kind", "motion"), [("solo", False), ("shared", True)])
@pytest.mark.slow
def test_a_game_with_every_tap_doubled_is_the_same_game(visitor, kind, motion):
    deal, game = GAMES[kind]
    moves = [move.strip() for move in game.split(",")]
    page = hasty(visitor, motion)
    table = page.request.post("/api/records", data=splendor.dumps(deal).encode()).json()
    page.goto(f"/t/{table['id']}")
    show = bar(page).get_by_role("button", name="Show my cards")
    covers = 0
    for steps, move in enumerate(moves, 1):
        if show.count():
            covers += 1
            twice(show)
        *picks, last = controls_for(page, move)
        for control in picks:
            twice(control)
        twice(last, page.locator(f'.board[data-steps="{steps}"]').wait_for)
        assert not page.locator(".picked, .selected").count()
    expect(page).to_have_title("Game over · Splendor")
    assert played(page) == moves
    assert covers == (6 if kind == "shared" else 0)


def test_emptying_the_bank_boxes_none_of_ones_own_tokens(visitor):
    page = hasty(visitor)
    start(page, ME, solo="insane", seed=1)
    post_moves(page, *NEARLY_EMPTY.split(","))
    pile(page, "K").tap()
    twice(button(page, "Take"), page.locator(".own-token").first.wait_for)
    click_move(page, "box W")
    assert played(page)[-2:] == ["take K", "box W"]


def test_undo_and_dialogs_take_one_tap_and_a_pair_takes_two(visitor):
    page = hasty(visitor)
    start(page, ME, NOVICE, seed=1)
    twice(pile(page, "R"))
    page.evaluate("gap = 120")  # A quick player is not held up.
    button(page, "Take").tap()
    page.locator('.board[data-steps="2"]').wait_for()
    click_move(page, "reserve deck1")
    page.locator('.board[data-steps="4"]').wait_for()

    twice(button(page, "Undo"), page.locator('.board[data-steps="2"]').wait_for)
    twice(button(page, "Resign"), page.get_by_role("dialog").wait_for)
    twice(button(page, "Cancel"))
    expect(page.locator("dialog, .selected")).to_have_count(0)
    assert played(page)[::2] == ["take RR"]
