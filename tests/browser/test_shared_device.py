"""Blind reserves on a device that is passed round."""

from clicks import ANN, BEN, NOVICE, bar, button, click_move, confirmed, start, take_turns
from playwright.sync_api import expect

FACE_UP = ".hand [data-card], .player-hand button"


def test_a_blind_reserve_shows_only_to_its_owner(visitor):
    page = visitor()
    start(page, ANN, BEN, NOVICE)
    take_turns((page, "take WUG"), (page, "reserve deck3"), (page, "reserve deck2"))
    expect(bar(page)).to_contain_text("Pass the device to Ben")
    expect(button(page, "Show my cards")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".hand [data-card]")).to_have_count(1)

    for key in "345":  # Five of each, so none has run out.
        page.keyboard.press(key)
    page.keyboard.press("Enter")
    expect(button(page, "Show my cards")).to_be_focused()
    page.evaluate("gap = 200")
    page.keyboard.press("Enter")
    expect(bar(page)).to_contain_text("Pass the device to Ann")

    button(page, "Show my cards").click()
    confirmed(page, "Resign")
    expect(bar(page)).to_contain_text("Pass the device to Ben")
    expect(page.locator(FACE_UP)).to_have_count(0)


def test_nobody_passes_the_device_in_their_own_turn(visitor):
    page = visitor()
    start(page, ANN, BEN)
    market = page.locator(".market [data-card]")
    for move in ("take WUG", "take WUG", "take WRK", "take WRK", "take UGR", "take UGK"):
        click_move(page, move)
    for _ in "AB":
        click_move(page, f"reserve {market.first.get_attribute('data-card')}")
    click_move(page, "reserve deck1")
    expect(bar(page)).to_contain_text("Return 1 token")
    expect(page.locator(".hand [data-card]")).to_have_count(2)
