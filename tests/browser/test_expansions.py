"""Plays each decision of the expansions on the page, by touch and with the keyboard."""

import pytest
from clicks import (
    bar,
    button,
    click_move,
    controls_for,
    go_to,
    open_game,
    pile,
    played,
    press,
    region,
    table_of,
)
from expansion_games import game_before, whole_game
from playwright.sync_api import expect

from splendor import dumps
from splendor.rules.game import BotSeat
from splendor.rules.pieces import ALL_CARDS, CITIES

NARROW = {"width": 360, "height": 740}
FITS = "document.documentElement.scrollWidth <= 360"


def arrive_before(page, wanted):
    """Opens a table just before a step that `wanted` accepts, and returns its move."""
    game, move = game_before(wanted)
    table = page.request.post("/api/records", data=dumps(game).encode()).json()
    go_to(page, f"/t/{table['id']}")
    page.locator(f'.board[data-steps="{game.step_count}"]').wait_for()
    if page.locator(".show-cards").count():
        press(page.locator(".show-cards"))
    return move


def test_expansions_are_chosen_for_a_new_game_and_cities_have_no_target(visitor):
    page = visitor()
    button(page, "Play the computer").click()
    page.get_by_text("House rules").click()
    page.get_by_label("Points to win").fill("21")
    for name in ("Cities", "The Orient"):
        page.get_by_role("checkbox", name=name).check()
    expect(page.locator(".house-rules")).not_to_contain_text("Points to win")
    expect(page.locator(".house-rules")).not_to_contain_text("Nobles")
    button(page, "Start").click()
    rules = table_of(page)["rules"]
    assert (rules["expansions"], rules["target"]) == (["cities", "orient"], 15)
    expect(page.locator(".top-status")).to_have_text("Round 1Cities · The Orient")
    expect(page.locator(".market [data-card]")).to_have_count(18)


def test_each_new_move_is_played_by_touch_on_a_narrow_phone(visitor):
    page = visitor(phone=True)
    page.set_viewport_size(NARROW)
    for start in (
        "reserve orient",
        "keep",
        "copy",
        "free",
        "place",
        "move",
        "remove",
        "gem",
        "post",
    ):
        move = str(arrive_before(page, lambda _, move, start=start: str(move).startswith(start)))
        assert page.evaluate(FITS)
        click_move(page, move)
        assert played(page)[-1] == move or start == "keep"  # The log does not name that card.


@pytest.mark.also_on_site
def test_a_conquest_is_made_or_declined(visitor, audit):
    page = visitor(phone=True)
    for name, verb in (("Buy", "buy"), ("Decline", "decline")):
        arrive_before(
            page, lambda state, move: state.step == "conquest" and 0 < (move.named_card or 0) < 91
        )
        steps = len(played(page))
        press(bar(page).get_by_role("button", name=name))
        page.locator(f'.board[data-steps="{steps + 1}"]').wait_for()
        assert played(page)[-1].startswith(verb)
    audit(page)


def test_the_keyboard_is_led_through_a_turn_of_many_steps(visitor):
    page = visitor()
    move = arrive_before(
        page, lambda state, move: move.verb == "buy" and ALL_CARDS[move.card].effect == "copy_take1"
    )
    before = len(played(page))
    for control in controls_for(page, str(move)):
        control.focus()
        page.keyboard.press("Enter")
    expect(bar(page)).to_be_focused()
    expect(bar(page)).to_contain_text("Copy a gem")
    while (position := table_of(page)["position"])["view"]["step"] in (
        "copy",
        "free",
        "stronghold",
    ):
        steps, first = len(played(page)), position["legal"][0]
        if "gem" in first:
            page.keyboard.press(str("WUGRK".index(first["gem"]) + 1))
        else:
            expect(page.locator(".market .buyable .piece").first).to_be_focused()
            page.keyboard.press("Enter")
            expect(bar(page).get_by_role("button").first).to_be_focused()
            page.keyboard.press("Enter")
        page.locator(f'.board[data-steps="{steps + 1}"]').wait_for()
    assert [move.split()[0] for move in played(page)[before:]][:3] == ["buy", "copy", "free"]
    assert played(page)[-1].split()[0] in ("place", "move", "remove")


def test_the_cards_to_give_up_are_chosen_among_those_that_differ(visitor):
    def has_a_choice(state, move):
        gem = move.verb == "buy" and ALL_CARDS[move.card].discard
        player = state.player
        points = [ALL_CARDS[card].points for card in player.cards if player.gem_of(card) == gem]
        return bool(gem) and not player.copies and points.count(0) > 1 and any(points)

    page = visitor()
    card = arrive_before(page, has_a_choice).card
    buys = [m for m in table_of(page)["position"]["legal"] if m["card"] == card and "discard" in m]
    distinct = [move["move"] for move in buys if "same_as" not in move]
    assert 1 < len(distinct) < len(buys)
    page.locator(f'[data-card="{card}"] + .quick-buy').click()  # It must not buy at once.
    button(page, "Buy…").click()
    expect(button(page, "Give up")).to_have_count(len(distinct))
    button(page, "Give up").last.click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert played(page)[-1] == distinct[-1]


def test_a_gold_card_can_pay_in_place_of_gems(visitor):
    def may_use_a_gold_card(state, move):
        ways = [str(m) for m in state.legal_moves() if m.verb == "buy" and m.card == move.card]
        return len(ways) == 2 and "discard" in ways[1] and ALL_CARDS[move.card].discard is None

    page = visitor()
    move = arrive_before(page, lambda s, m: m.verb == "buy" and may_use_a_gold_card(s, m))
    page.locator(f'[data-card="{move.card}"]').click()
    button(page, "Pay another way").click()
    page.get_by_role("dialog").get_by_role("button", name="Give up: Level 1 gold card").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert "discard" in played(page)[-1]


@pytest.mark.slow
def test_each_piece_explains_itself(visitor, audit):
    def has_a_closed_card(state, _):
        closed = any(each.seat != state.mover for each in state.strongholds)
        return closed and state.step == "action" and state.mover == 0 and state.player.posts

    page = visitor()
    arrive_before(page, has_a_closed_card)
    page.locator(".closed .piece").first.click()
    expect(bar(page)).to_contain_text("so nobody else may buy or reserve it")
    expect(button(page, "Reserve$")).to_have_attribute("aria-disabled", "true")
    region(page, "Cities").get_by_role("button", name="Seoul").click()
    expect(bar(page)).to_contain_text("Seoul needs 13 points, with 6 cards of any one gem.")
    page.locator("[data-spot=post-3]").click()
    expect(bar(page)).to_contain_text("Each gold that you pay stands in for two of one gem.")
    audit(page)
    button(page, "Show all cards").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("in stock")
    audit(page)


def test_the_gem_after_a_pair_must_be_another(visitor):
    page = visitor()
    move = arrive_before(
        page, lambda s, m: m.verb == "take" and 2 in m.tokens and 2 in s.player.posts
    )
    click_move(page, str(move))
    expect(bar(page)).to_contain_text("Take one more gem")
    pile(page, str(move)[-1]).click()
    expect(bar(page)).to_contain_text("It must be a different gem.")


def test_the_result_names_the_city(visitor):
    page, game = visitor(), whole_game()
    table = page.request.post("/api/records", data=dumps(game).encode()).json()
    go_to(page, f"/t/{table['id']}")
    [city, *_] = (
        c["city"] for c in table["position"]["standings"][game.winners[0]]["cities"] if c["met"]
    )
    expect(page.locator(".scores .won")).to_contain_text(CITIES[city].name)


@pytest.mark.needs_server
def test_on_a_phone_a_hint_stays_beside_the_buttons_of_a_step(visitor):
    page, (game, _) = visitor(None, phone=True), game_before(lambda state, _: state.step == "copy")
    game.bots = {1 - game.to_move: BotSeat("novice")}
    open_game(page, game)
    move = table_of(page)["position"]["legal"][-1]
    hint = {"version": 0, "move": move, "deed": "copy this gem", "reason": "It is needed."}
    page.route("**/hint", lambda route: route.fulfill(json=hint))
    press(button(page, "Hint"))
    expect(bar(page).get_by_text("Copy this gem")).to_be_visible()
    expect(button(page, "Copy").last).to_have_class("shown")
