import pytest
from clicks import FRIEND, ME, NOVICE, button, play_until, start


@pytest.mark.parametrize("phone", [False, True])
def test_no_screen_has_a_serious_finding(visitor, audit, phone):
    page = visitor(phone=phone)
    audit(page)
    for opener in ("Play the computer", "Play solo", "Play with friends", "Share this", "Rules"):
        button(page, opener).click()
        audit(page)
        page.keyboard.press("Escape")
    start(page, ME, FRIEND)
    audit(page)
    start(page, ME, solo="easy", goal="both", seed=1)
    audit(page)
    start(page, ME, NOVICE, seed=1, target=3)
    play_until(page, lambda table: table["position"]["view"]["turn"] > 8)
    page.locator(".market [data-card]").last.click()
    audit(page)
    page.keyboard.press("Escape")
    play_until(page)
    page.get_by_role("dialog").wait_for()
    audit(page)
    page.get_by_role("link", name="Replay").click()
    page.get_by_label("Step forward").click()
    audit(page)
    for path, part in (("/games", ".game-row"), ("/learn/basics", ".coach")):
        page.goto(path)
        page.locator(part).first.wait_for()
        audit(page)
