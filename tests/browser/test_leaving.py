"""Tests leaving a table and coming back, and the offer of a rematch."""

import re

import pytest
from clicks import (
    ANN,
    FRIEND,
    NOVICE,
    bar,
    button,
    confirmed,
    sit_down,
    start,
    table_of,
    take_turns,
)
from playwright.sync_api import expect

pytestmark = pytest.mark.needs_server


@pytest.mark.slow
def test_an_absent_host_is_replaced_returns_and_resigns(visitor):
    ann = visitor(None)
    start(ann, ANN, FRIEND, NOVICE, target=1)
    link = ann.url
    ben = sit_down(visitor, link, "Ben", phone=True)
    take_turns((ann, "reserve deck3"), (ben, "reserve deck3"))
    ann.goto("about:blank")
    confirmed(ben, "Use a bot", "Seat the bot")
    expect(ben.locator(".player h2").first).to_contain_text("(for Ann)")
    expect(bar(ben)).to_contain_text("Your turn")
    stand_in = table_of(ben)["seats"][0]["name"]
    expect(ben.locator(".log .name")).to_have_text([stand_in, "Novice", "Ben", "Ann"])

    ann.goto(link)
    expect(bar(ann)).to_contain_text("A bot has your seat")
    button(ann, "Take it back").click()
    expect(ben.locator(".player h2").first).to_have_text("Ann")
    confirmed(ann, "Resign")
    expect(bar(ann)).to_contain_text("You resigned")
    confirmed(ben, "Resign")
    result = ann.get_by_role("dialog", name=re.compile("Novice.* won|A shared win"))
    expect(result).to_contain_text("for you, who resigned and lost")
    expect(result).to_contain_text("for Ben, who resigned and lost")

    button(ben, "Rematch").tap()
    expect(result).to_contain_text("Ben offers a rematch")
    old_result = ben.context.new_page()
    old_result.goto(link)
    ann.goto(f"/t/{table_of(ann)['rematch']}")
    expect(bar(ann)).to_contain_text("A rematch is offered")
    button(ann, "Decline").click()
    expect(ben.get_by_role("heading", level=1)).to_have_text("Waiting for 1 more player")
    for told in (ben.get_by_role("main"), old_result.get_by_role("dialog"), bar(old_result)):
        expect(told).to_contain_text("Ann declined the rematch.")
    ann.goto(f"{link}/replay")
    expect(ann.get_by_role("status")).to_contain_text("You declined the rematch.")
    expect(button(ann, "Join the rematch")).to_have_count(0)
    button(ann, "Play after all").click()
    expect(ben.locator(".board")).to_be_visible()


def test_a_seat_is_freed_and_a_table_is_cancelled(visitor):
    ann = visitor(None)
    start(ann, ANN, FRIEND, FRIEND)
    ben = sit_down(visitor, ann.url, "Ben")
    ben.goto("about:blank")
    confirmed(ann, "Free the seat")
    expect(ann.get_by_role("heading", level=1)).to_have_text("Waiting for 2 more players")
    ben.goto(ann.url)
    expect(ben.get_by_role("status")).to_contain_text("Your seat was freed")
    button(ben, "Sit down").click()

    expect(ann.locator(".lobby-seats")).to_contain_text("Ben")
    button(ann, "Cancel the table").click()
    expect(ann.get_by_role("dialog")).to_contain_text("deleted for you and Ben")
    button(ann, "Cancel for everyone").click()
    expect(ben.get_by_role("heading", level=1)).to_have_text("The table was cancelled")
