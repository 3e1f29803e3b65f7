from clicks import button, recall, region, remember
from playwright.sync_api import expect


def test_a_game_and_a_setting_move_to_another_browser_in_one_file(visitor, audit, tmp_path):
    old = visitor("/me")
    seats = [{"kind": "me", "name": "Ann"}, {"kind": "bot", "bot": "novice"}]
    assert old.request.post("/api/tables", data={"seats": seats}).ok
    remember(old, "sound", True)
    remember(old, "bot", "expert")
    with old.expect_download() as download:
        button(old, "Export everything").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert file.name.endswith(".jsonl.gz")

    new = visitor("/me", phone=True)
    remember(new, "bot", "casual")
    part = region(new, "Move or back up")
    picker = part.locator("input[type=file]")
    picker.set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"Hello"})
    expect(part.get_by_role("alert")).to_contain_text("This file is not an export of Splendor.")
    picker.set_input_files(file)
    expect(part.get_by_role("status")).to_have_text("1 game was added.1 setting was added.")
    assert (recall(new, "sound"), recall(new, "bot")) == (True, "casual")
    audit(new)
    picker.set_input_files(file)
    expect(part.get_by_role("status")).to_have_text("1 game was here already.")
