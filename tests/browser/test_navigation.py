"""Links, Back and addresses."""

from playwright.sync_api import expect


def test_a_link_changes_the_page_without_loading_it(visitor):
    page = visitor(phone=True)
    page.evaluate("window.loaded = 'once'")
    link = page.get_by_role("link", name="Analyse a position")
    link.scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 0
    link.click()
    expect(page).to_have_title("Position editor · Splendor")
    assert page.evaluate("scrollY") == 0
    page.go_back()
    expect(page).to_have_title("Splendor")
    assert page.evaluate("window.loaded") == "once"

    for address in ("/nowhere", "/t/%", "/deal/..%2Fabout"):
        page.goto(address)
        expect(page.get_by_role("heading")).to_have_text("There is no such page")
