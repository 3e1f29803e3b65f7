"""Tests blind reserves on a device that is passed round."""

import pytest
from clicks import (
    ANN,
    BEN,
    NOVICE,
    bar,
    button,
    click_move,
    confirmed,
    pile,
    post_moves,
    start,
    table_of,
    take_turns,
)
from playwright.sync_api import expect

# The bot may reserve a card from the market, which everyone can see.
FACE_UP = ".hand [data-card], .player:not([aria-label$=Novice]) .player-hand button"


def test_a_blind_reserve_shows_only_to_its_owner(visitor):
    page = visitor(None)
    start(page, ANN, BEN, NOVICE)
    take_turns((page, "take WUG"), (page, "reserve deck3"), (page, "reserve deck2"))
    expect(bar(page)).to_contain_text("Pass the device to Ben")
    page.keyboard.press("Tab")
    expect(button(page, "Show my cards")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".hand [data-card]")).to_have_count(1)

    for key in "345":  # Five of each, so none has run out.
        page.keyboard.press(key)
    page.keyboard.press("Enter")
    expect(bar(page)).to_contain_text("Pass the device to Ann")
    for key in ("Enter", "Enter", "Space", "Space"):
        page.keyboard.press(key)
    expect(page.locator(FACE_UP)).to_have_count(0)

    button(page, "Show my cards").click()
    confirmed(page, "Resign")
    expect(bar(page)).to_contain_text("Pass the device to Ben")
    expect(page.locator(FACE_UP)).to_have_count(0)


@pytest.mark.parametrize("size", [(640, 360), (1366, 768)])
@pytest.mark.slow
def test_the_button_is_never_where_the_last_tap_was(visitor, size):
    page = visitor(None, phone=size[0] < 900)
    page.set_viewport_size({"width": size[0], "height": size[1]})
    start(page, ANN, BEN)
    take_turns((page, "reserve deck1"), (page, "reserve deck1"))
    show = bar(page).get_by_role("button", name="Show my cards")
    show.click()
    for letter in "WUG":
        pile(page, letter).click()
    take = button(page, "Take").bounding_box()
    x, y = take["x"] + take["width"] / 2, take["y"] + take["height"] / 2
    page.mouse.click(x, y)
    expect(bar(page)).to_contain_text("Pass the device to Ben")
    page.mouse.click(x, y)
    expect(page.locator(FACE_UP)).to_have_count(0)

    # Other controls end a turn in other places, so the last tap is tried along the whole bar.
    area = bar(page).bounding_box()
    for share in (0.1, 0.35, 0.45, 0.55):
        x = area["x"] + share * area["width"]
        show.click()
        page.mouse.click(x, y)
        table = table_of(page)
        step = {"move": table["position"]["legal"][0]["move"], "version": table["version"]}
        assert page.request.post(f"/api/tables/{table['id']}/moves", data=step).ok
        show.wait_for()
        for slip in (-30, 30):
            page.mouse.click(x + slip, y)
        expect(show).to_be_visible()


def test_nobody_passes_the_device_in_their_own_turn(visitor):
    page = visitor(None)
    start(page, ANN, BEN)
    first, second = table_of(page)["position"]["view"]["market"][0][:2]
    post_moves(page, "take WUG", "take WUG", "take WRK", "take WRK", "take UGR", "take UGK")
    post_moves(page, f"reserve {first}", f"reserve {second}")
    click_move(page, "reserve deck1")
    expect(bar(page)).to_contain_text("Return 1 token")
    expect(page.locator(".hand [data-card]")).to_have_count(2)
