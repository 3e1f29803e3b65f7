import re

import pytest
from clicks import FRIEND, ME, bar, button, click_move, confirmed, sit_down, start, take_turns
from playwright.sync_api import expect

pytestmark = pytest.mark.needs_server

MARKUP = "<img src=x onerror=f()>"


def test_friends_by_link_with_a_reload_in_mid_return(visitor):
    host = visitor()
    button(host, "Play with friends").click()
    host.get_by_label("Your name").fill("Ann")
    host.get_by_label("Who starts").select_option(label="Ann")
    button(host, "Make the table").click()
    expect(host.get_by_text("This link works only on this computer")).to_be_visible()
    link = host.get_by_label("Link to the table").input_value()
    guest = sit_down(visitor, link, "Ben", phone=True)
    watcher = visitor(link)

    for mine in ("take WUG", "take WRK", "take UGR"):
        take_turns((host, mine), (guest, "reserve deck1"))
    take_turns((host, "take WUK"))
    expect(bar(host)).to_contain_text("Return 2 tokens")
    host.reload()
    expect(bar(host)).to_contain_text("Return 2 tokens")
    expect(bar(guest)).to_contain_text("Waiting for Ann")
    click_move(host, "return WW")

    expect(guest).to_have_title("● Your turn · Splendor")
    expect(watcher.locator(".log li")).to_have_count(7)
    expect(bar(watcher)).to_contain_text("You are watching")
    expect(guest.locator(".hand [data-card]")).to_have_count(3)
    expect(host.locator(".player .card-tag.back")).to_have_count(4)  # Three, and the last move.

    take_turns((guest, "take WRK"))
    expect(host.locator("link[rel=icon]")).to_have_attribute("href", re.compile("circle|turn"))
    expect(guest.locator("link[rel=icon]")).not_to_have_attribute("href", re.compile("circle|turn"))
    confirmed(guest, "Resign")
    expect(host.locator(".top-status")).to_contain_text("Round 5")
    expect(host.get_by_role("dialog")).to_contain_text("Ben resigned")
    guest.get_by_role("dialog", name="Ann won").wait_for()
    button(host, "Rematch").click()
    button(guest, "Join the rematch").click()
    expect(bar(guest)).to_contain_text("Your turn")
    assert guest.url == host.url


def test_a_name_full_of_html_stays_text(visitor):
    host = visitor(None)
    start(host, ME, FRIEND)
    guest = sit_down(visitor, host.url, MARKUP)
    take_turns((host, "take WUG"))
    expect(host).to_have_title(f"{MARKUP} to move · Splendor")
    take_turns((guest, "take WUG"))
    expect(host.locator(".log")).to_contain_text(MARKUP)
    expect(host.locator("main img")).to_have_count(0)
    host.goto("/games")
    expect(host.locator(".game-row")).to_contain_text(MARKUP)


def test_a_private_link_moves_the_seat_even_at_the_second_try(visitor):
    laptop = visitor(None)
    start(laptop, ME, solo="easy")
    button(laptop, "Share").click()
    button(laptop, "Get a private link").click()
    phone = visitor(None, phone=True)
    phone.route("**/claim", lambda route: route.abort(), times=1)
    phone.goto(laptop.get_by_label("Private link").input_value())
    expect(phone.get_by_role("dialog")).to_contain_text("cannot be reached")
    assert "#seat=" in phone.url
    button(phone, "Try again").tap()
    take_turns((phone, "take WUG"))
    assert "#" not in phone.url
    expect(bar(laptop)).to_contain_text("Waiting for PlayerYou are watching")
    confirmed(phone, "Resign")
    expect(bar(laptop)).to_contain_text("Game over")
    expect(laptop.locator("main")).not_to_contain_text(re.compile(r"\bYou\b"))


def test_an_unknown_table_says_so(visitor):
    expect(visitor("/t/nothing").get_by_role("heading")).to_have_text("There is no such table")
