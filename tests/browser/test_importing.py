from clicks import button
from playwright.sync_api import expect

from splendor import Game, dumps


def test_the_notes_on_a_typed_record_are_shown_before_it_is_kept(visitor, audit):
    page = visitor("/games")
    typed = f"<b>Friday\n{dumps(Game(['Ann', 'Ben'], seed=7))}Streak: 5\nAnn grabs 2 red\n"
    file = {"name": "typed.txt", "mimeType": "text/plain", "buffer": typed.encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_contain_text(
        ["<b>FridaySkipped.", "Streak: 5Kept as a remark", "Ann grabs 2 redRead as 1. take RR"]
    )
    audit(page)
    assert page.request.get("/api/tables").json() == []
    button(page, "Open the game").click()
    page.wait_for_url("**/t/*")
