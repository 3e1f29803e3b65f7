import pytest
from clicks import ME, NOVICE, button, click_move, start
from playwright.sync_api import expect

SCREENS = {"upright": (360, 640), "sideways": (844, 390), "small and sideways": (640, 360)}
HIDDEN = """(parts) => parts.filter((part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return !part.contains(document.elementFromPoint(x + width / 2, y + height * 0.8));
}).map((part) => part.textContent)"""


@pytest.mark.parametrize("screen", SCREENS)
def test_the_home_page_and_a_table_of_four_fit(visitor, screen):
    width, height = SCREENS[screen]
    page = visitor(phone=True)
    page.set_viewport_size({"width": width, "height": height})
    assert page.evaluate("document.documentElement.scrollWidth") == width
    button(page, "Play solo").tap()
    for part in (page.get_by_role("group", name="Level"), button(page, "Start")):
        expect(part).to_be_in_viewport(ratio=0.99)

    start(page, ME, NOVICE, NOVICE, NOVICE, seed=4)
    assert page.locator(".holding, .pile, .piece").evaluate_all(HIDDEN) == []
    click_move(page, "take WUG")
