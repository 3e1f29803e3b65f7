import pytest
from clicks import ME, bar, button, start
from playwright.sync_api import expect

pytestmark = pytest.mark.needs_server


def test_an_offered_bot_can_be_picked_and_says_that_it_is_warming_up(visitor, folder):
    page = visitor()
    button(page, "Play the computer").click()
    expect(page.get_by_role("radio", name="Novice For first games")).to_be_checked()
    page.get_by_role("radio", name="Sleepy Guest bot").check()
    button(page, "Start").click()
    expect(page.locator(".board")).to_contain_text("Sleepy")
    start(page, {"kind": "bot", "bot": "sleepy"}, ME)
    expect(bar(page)).to_contain_text("Sleepy is warming up")
    (folder / "go").touch()
    expect(bar(page)).to_contain_text("Your turn")
