"""Plays with the keyboard alone. After every move, the focus must be visible."""

import pytest
from clicks import (
    ME,
    NOVICE,
    bar,
    button,
    controls_for,
    open_game,
    played,
    post_moves,
    start,
    table_of,
)
from playwright.sync_api import expect

from splendor import Game
from splendor.bots import make_bot

FOCUS_IS_SEEN = """() => document.activeElement !== document.body
    && document.activeElement.matches(":focus-visible:not(:disabled)")
    && getComputedStyle(document.activeElement).outlineStyle !== "none" """


def enter(control):
    control.focus()  # This stands for the presses of Tab that would reach it.
    control.page.keyboard.press("Enter")


def expect_focus(page):
    page.wait_for_function(FOCUS_IS_SEEN, timeout=5000)


def key_move(page, move):
    steps = page.locator(".board").get_attribute("data-steps")
    for control in controls_for(page, move):
        enter(control)
    expect(page.locator(".board")).not_to_have_attribute("data-steps", steps)
    expect_focus(page)


def game_before(wanted, **rules):
    """Returns a seeded game in which `wanted` accepts a legal move, and that move."""
    for seed in range(100):
        game, bot = Game(["Ann", "Ben"], seed=seed, **rules), make_bot("random", seed=seed)
        while not game.over and game.state.turn < 300:
            moves = [move for move in game.legal_moves() if " pay " not in str(move)]
            if found := [move for move in moves if wanted(game.state, move, str(move))]:
                return game, str(found[0])
            buys = [move for move in moves if str(move).startswith("buy")]
            game.play(buys[0] if buys else bot.choose(game.view(game.to_move)))
    raise AssertionError("no such move came up")


MOVES = {
    "take": lambda state, move, text: text.startswith("take"),
    "return": lambda state, move, text: text.startswith("return"),
    "noble": lambda state, move, text: text.startswith("noble"),
    "last card of the hand": lambda state, move, text: (
        text.startswith("buy") and state.players[state.mover].reserved[-1:] == (move.card,)
    ),
    "last card of a deck": lambda state, move, text: (
        text == "reserve deck1" and len(state.decks[0]) == 1
    ),
    "card that leaves a gap": lambda state, move, text: (
        text.startswith("buy") and move.card in state.market[0] and not state.decks[0]
    ),
}


@pytest.mark.parametrize("kind", MOVES)
@pytest.mark.slow
def test_the_focus_outlives_the_control_that_made_a_move(visitor, kind):
    game, move = game_before(MOVES[kind], target=40)
    page = visitor(None)
    open_game(page, game)
    if button(page, "Show my cards").count():
        enter(button(page, "Show my cards"))
        expect_focus(page)
    key_move(page, move)
    assert played(page)[-1] == move


@pytest.mark.needs_server
def test_the_focus_outlives_picks_payments_hints_and_undo(visitor):
    page = visitor(None)
    start(page, ME, solo="easy", seed=1)
    post_moves(page, "reserve deck3", "box U", "reserve deck3", "box U")
    for move in ("take WGK", "box U"):
        key_move(page, move)
    page.keyboard.press("1")
    enter(button(page, "Put back"))
    expect_focus(page)

    table = table_of(page)
    move = next(move for move in table["position"]["legal"] if " pay " in move["move"])
    hint = {"move": move, "deed": "buy a card", "reason": "Why not?", "version": table["version"]}
    page.route("**/hint", lambda route: route.fulfill(json=hint))
    enter(button(page, "Hint"))
    expect(button(page, "Hint")).to_be_disabled()
    expect(button(page, "Hint")).to_be_focused()
    enter(button(page, "Close the hint"))
    expect_focus(page)

    enter(page.locator(f'[data-card="{move["card"]}"]'))
    enter(button(page, "Pay another way"))
    enter(page.locator(".payments button").nth(1))
    expect(bar(page)).to_contain_text("Box a token")
    expect(page.locator(".market :focus")).to_have_count(1)


def test_undo_keeps_the_focus_when_nothing_is_left_to_undo(visitor):
    page = visitor(None)
    start(page, ME, NOVICE, seed=1)
    key_move(page, "take WUG")
    page.locator('.board[data-steps="2"]').wait_for()
    enter(button(page, "Undo"))
    expect(button(page, "Undo")).to_be_disabled()
    expect_focus(page)
    expect(button(page, "Undo")).to_be_focused()

    enter(button(page, "Resign"))
    enter(button(page, "Resign"))
    page.get_by_role("dialog", name="Novice won").wait_for()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect_focus(page)
