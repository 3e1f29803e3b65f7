from clicks import button, recall, region, remember
from playwright.sync_api import expect


def test_a_game_and_a_setting_move_to_another_browser_in_one_file(visitor, audit, tmp_path):
    old = visitor("/me")
    seats = [{"kind": "me", "name": "Ann"}, {"kind": "bot", "bot": "novice"}]
    assert old.request.post("/api/tables", data={"seats": seats}).ok
    remember(old, "sound", True)
    remember(old, "bot", "expert")

    def saved_by(name):
        with old.expect_download() as download:
            button(old, name).click()
        assert download.value.suggested_filename.endswith(".jsonl.gz")
        download.value.save_as(file := tmp_path / f"{name}.jsonl.gz")
        return file

    def aids():
        return [table["assisted"] for table in old.request.get("/api/tables").json()]

    button(old, "Export everything").click()
    expect(old.get_by_role("dialog")).to_contain_text("You have 1 unfinished game")
    audit(old)
    without = saved_by("Export without it")
    assert aids() == [[]]
    button(old, "Export everything").click()
    file = saved_by("Mark as assisted and export")
    assert aids() == [["export"]]
    saved_by("Export everything")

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
    picker.set_input_files(without)
    expect(part.get_by_role("status")).to_contain_text("The file lacks 1 game")
