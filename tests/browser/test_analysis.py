"""Tests the analysis board and the position editor."""

import re
from urllib.parse import unquote

import missed_win
import pytest
from clicks import button, click_move, press, table_of
from helpers import ROOT
from playwright.sync_api import expect

import splendor

GAME = ROOT / "tests/samples/two-players.splendor"
COMPILING_MS = 180_000


def expect_steps(page, steps):
    expect(page.locator(".board")).to_have_attribute("data-steps", str(steps))


def best_moves(page):
    moves = page.get_by_role("list", name="Best moves")
    moves.wait_for(timeout=COMPILING_MS)
    return moves


def test_stepping_trying_and_playing_on(visitor):
    page = visitor(None)
    table = page.request.post("/api/records", data=GAME.read_bytes()).json()
    page.goto(f"/t/{table['id']}/analysis?at=3")
    expect_steps(page, 3)
    page.keyboard.press("ArrowLeft")
    expect_steps(page, 2)
    expect(best_moves(page)).to_contain_text("%")
    expect(page.locator(".shown").first).to_be_visible()

    click_move(page, "reserve deck3")
    best_moves(page).get_by_role("button", name="Play:").first.click()
    expect_steps(page, 4)
    page.wait_for_url(re.compile(r"at=4&via=2\.0#"))
    page.reload()
    expect_steps(page, 4)
    button(page, "Back to the game").click()
    expect_steps(page, 2)
    page.get_by_role("group", name="Variation").get_by_role("button").last.click()
    expect_steps(page, 4)
    button(page, "Back to the game").click()
    expect_steps(page, 2)

    button(page, "Play on").click()
    button(page, "Start").click()
    page.wait_for_url(re.compile(r"/t/\w+$"))
    assert table_of(page)["assisted"] == ["analysis"] and len(table_of(page)["log"]) == 2


def test_a_record_opens_and_a_damaged_link_says_so(visitor):
    page = visitor("/analysis")
    page.locator("input[type=file]").set_input_files(GAME)
    expect_steps(page, 0)
    page.keyboard.press("End")
    expect_steps(page, len(splendor.load(GAME).history))
    page.locator("input[type=file]").set_input_files(GAME)
    expect_steps(page, 0)
    expect(visitor("/analysis#a").get_by_text("This link is damaged")).to_be_visible()


def test_a_position_is_entered_followed_and_shared(visitor, audit):
    page = visitor(phone=True)
    press(page.get_by_role("link", name="Analyse a position"))
    press(button(page, "Level 3").first)
    audit(page)
    for _ in range(12):
        press(page.locator("dialog [data-pick]", has_text="ruby card").first)
    press(button(page, "Noble$").first)
    for _ in range(3):
        press(button(page, "Noble, ").first)

    rival = page.get_by_role("region", name="Player 2")
    rival.get_by_label("Points").select_option("4")
    expect(page.get_by_role("status")).to_contain_text("Player 2 cannot have 4 points")
    expect(button(page, "Analyse")).to_be_disabled()
    rival.get_by_label("Bonuses: onyx").select_option("3")
    press(rival.get_by_role("button", name="Reserve"))
    press(button(page, "An unseen level 1 card"))
    expect(page.get_by_role("status")).to_contain_text("Player 2 has had 0 turns")
    page.get_by_label("Round").select_option("12")
    expect(page.get_by_role("status")).to_contain_text("possible")
    audit(page)

    press(button(page, "Analyse"))
    press(page.locator("[data-card]").first)
    press(button(page, "Reserve(?!d)"))
    page.get_by_role("dialog", name="Which card was drawn?").wait_for()
    press(button(page, "Level 3 emerald card, 5 points"))
    press(page.get_by_role("button", name="Name the unseen level 1 card"))
    page.get_by_role("dialog", name="Which card is it?").wait_for()
    press(button(page, "Level 1 diamond card, 1 point"))
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(button(page, "Level 1 diamond card, 1 point")).to_be_visible()
    best_moves(page)

    press(button(page, "Save or share"))
    with page.expect_download() as download:
        press(page.get_by_role("link", name="Save as a record"))
    assert splendor.load(download.value.path()).state.players[1].points == 4
    friend = visitor(page.get_by_label("Link to this position").input_value())
    expect_steps(friend, 1)
    expect(button(friend, "Level 3 emerald card, 5 points")).to_be_visible()
    expect(button(friend, "Level 1 diamond card, 1 point")).to_be_visible()


@pytest.mark.slow
def test_real_turns_are_kept_apart_from_tries_and_from_a_cut_link(visitor):
    page, position = visitor("/analysis"), ROOT / "tests/samples/position.splendor"
    start = position.read_text(encoding="utf-8").partition("\n\n")[0].encode()
    file = {"name": "a.splendor", "mimeType": "text/plain", "buffer": start}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_label("Best moves").first.uncheck()

    def reserve(place, drawn):
        press(page.locator(".market [data-card]").nth(place))
        press(button(page, "Reserve(?!d)"))
        press(page.locator("dialog [data-pick]").nth(drawn))

    def record():
        button(page, "Save or share").click()
        link = page.get_by_role("link", name="Save as a record").get_attribute("href")
        page.keyboard.press("Escape")
        return splendor.loads(unquote(link.partition(",")[2]))

    click_move(page, "take WUG")
    page.keyboard.press("Home")
    reserve(0, 0)
    button(page, "Yes: it replaces the last move").click()
    click_move(page, "take WUG")
    entered = record()
    button(page, "Try moves").click()
    click_move(page, "take WRK")
    button(page, "Back to the game").click()
    page.keyboard.press("Home")
    reserve(0, 1)
    button(page, "Yes: correct the card").click()
    expect_steps(page, 1)
    corrected = record()
    assert corrected.history == entered.history and len(entered.history) == 2
    assert corrected.state.market != entered.state.market

    button(page, "Edit").click()
    page.get_by_role("region", name="Rules").get_by_label("Players").select_option("Solo")
    button(page, "Cancel").click()
    expect(page.get_by_role("region", name="Rules").get_by_label("Players")).to_have_value("2")
    page.go_back()
    button(page, "End").click()
    expect_steps(page, 2)
    button(page, "Edit").click()
    expect(page.get_by_role("dialog")).to_contain_text("holds another position")

    address, _, packed = page.url.rpartition(".")
    expect(visitor(f"{address}.{packed[:-20]}").get_by_text("This link is damaged")).to_be_visible()
    expect_steps(visitor(f"/analysis?at=2#{packed}"), 2)


def test_a_forced_win_is_labelled(visitor):
    page = visitor(None)
    table = page.request.post("/api/records", data=missed_win.record()).json()
    page.goto(f"/t/{table['id']}/analysis?at={missed_win.MISSED_AT}")
    expect(best_moves(page).get_by_role("listitem").first).to_contain_text("wins in 1")
