import datetime
import io
import json
import os
import struct
import zipfile
from pathlib import Path

import pytest
from bga_page import page_of
from library_files import short_game, zip_of

import splendor
from splendor import dumps
from splendor.records import archives
from splendor.records.collection import Failed, Found, games_in, games_in_upload
from splendor.records.filing import date_of, fingerprint
from splendor.records.reading import import_game, import_quickly

ONE, TWO = dumps(short_game(1)), dumps(short_game(2))


def outcomes(content, name="games.zip"):
    return [
        (entry.file, entry.reason.code if isinstance(entry, Failed) else type(entry).__name__)
        for entry in games_in_upload(name, content)
    ]


def test_a_fingerprint_is_the_same_in_every_format_and_release():
    game = short_game(1)
    copies = [page_of(game, viewer=0), page_of(game, viewer=1), ONE.replace("Ann", "Annie")]
    prints = {fingerprint(import_game(copy).game).hex() for copy in copies}
    assert prints == {fingerprint(game).hex()} == {"0f717fc10ce7d2e7388752c48ae753c4"}
    others = [short_game(2), short_game(1, turns=5), short_game(1, loser=0)]
    assert len({fingerprint(one) for one in (game, *others)}) == 4


@pytest.mark.parametrize(
    ("stated", "file", "day"),
    [
        ("2024-03-05", "2020-01-01.splendor", "2024-03-05"),
        ("2024.03.05", "", "2024-03-05"),
        ("2024-03-05T19:30:00Z", "", "2024-03-05"),
        ("25/03/2024", "", "2024-03-25"),
        ("3/25/2024 19:30", "", "2024-03-25"),
        ("Tuesday, 5th March 2024", "", "2024-03-05"),
        ("Mar 5, 2024", "", "2024-03-05"),
        ("01/02/2024", "", None),
        ("2024-02-30", "", None),
        ("last week", "2019-01-01/2024-03-05-abc.splendor", "2024-03-05"),
    ],
)
def test_a_date_is_read_unless_it_is_ambiguous(stated, file, day):
    game = splendor.Game(seed=1)
    game.headers.append(("Date", stated))
    assert date_of(game, file) == (day and datetime.date.fromisoformat(day))


def test_the_quick_import_gives_the_same_games_and_notes():
    samples = [path.read_bytes() for path in Path(__file__).parents[1].glob("samples/*.splendor")]
    changed = ONE.replace("Ann", "You"), ONE.replace("Player: Ann", "Streak: 5\nPlayer: Ann")
    for content in *samples, *(text.encode() for text in changed):
        quick, usual = import_quickly(content), import_game(content)
        assert (dumps(quick.game), quick.notes) == (dumps(usual.game), usual.notes)


def test_a_saved_replay_has_the_date_of_its_last_move():
    page = page_of(short_game(1)).replace('"move_id"', '"time": "1709640000", "move_id"')
    assert ("Date", "2024-03-05") in import_game(page).game.headers


def test_a_zip_names_its_bad_files_and_passes_over_clutter():
    outer_page = '<!doctype html><iframe src="./Game_files/frame.html"></iframe>'
    files = {
        "a/one.splendor": ONE,
        "__MACOSX/a/._one.splendor": b"\0\5\x16\7",
        "__MACOSX/._inner.zip": b"\0\5\x16\7",
        "a/.DS_Store": b"\0",
        "a/Thumbs.db": b"\0",
        "a/": b"",
        "bad.splendor": "Format: splendor 9",
        "photo.jpg": b"\xff\xd8\0",
        "Game.html": outer_page,
        "Game_files/frame.html": page_of(short_game(3)),
        "Game_files/advert.html": "<!doctype html>",
        "Game_files/site.js": "let x",
        "broken.zip": b"PK\3\4",
        "inner.zip": zip_of({"no suffix": TWO}),
    }
    assert outcomes(zip_of(files)) == [
        ("games.zip/Game.html", "Skipped"),
        ("games.zip/Game_files/frame.html", "Found"),
        ("games.zip/a/one.splendor", "Found"),
        ("games.zip/bad.splendor", "common.at_line"),
        ("games.zip/broken.zip", "zip.damaged"),
        ("games.zip/inner.zip/no suffix", "Found"),
        ("games.zip/photo.jpg", "Skipped"),
    ]


def with_entry_field(content, offset, form, value):
    """Changes a field of the first entry in a ZIP's directory."""
    changed = bytearray(content)
    struct.pack_into(form, changed, content.index(b"PK\1\2") + offset, value)
    return bytes(changed)


def stating_size(size):
    return with_entry_field(zip_of({"a.splendor": ONE, "b.splendor": TWO}), 24, "<I", size)


def nested(depth):
    return zip_of({"inner.zip": nested(depth - 1), "b.splendor": TWO} if depth else {"a.txt": ONE})


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (stating_size(600_000_000), "zip.unpacks_too_large"),
        (stating_size(30_000_000), "zip.grows_too_much"),
        (zip_of({"inner.zip": stating_size(30_000_000)}), "zip.grows_too_much"),
        (zip_of({str(n): "" for n in range(7)}), "zip.too_many_files"),
        (zip_of({f"{n}.zip": zip_of({"a": "", "b": ""}) for n in range(3)}), "zip.too_many_files"),
        (nested(2), "zip.too_deep"),
        (zip_of({"a.splendor": ONE})[:-30], "zip.damaged"),
        (bytes(10_001), "zip.too_large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_zip_past_a_limit_is_refused_whole(monkeypatch, content, code):
    monkeypatch.setattr(archives, "MOST_FILES", 6)
    monkeypatch.setattr(archives, "LARGEST_ZIP", 10_000)
    assert outcomes(content) == [("games.zip", code)]


@pytest.mark.parametrize(
    ("offset", "form", "value", "code"),
    [
        (24, "<I", 50, "zip.damaged"),
        (8, "<H", 1, "zip.encrypted"),
        (10, "<H", 9, "zip.unknown_method"),
    ],
)
def test_a_file_that_cannot_be_unpacked_stops_no_other(offset, form, value, code):
    content = with_entry_field(zip_of({"a.splendor": ONE, "b.splendor": TWO}), offset, form, value)
    assert outcomes(content) == [("games.zip/a.splendor", code), ("games.zip/b.splendor", "Found")]


def test_no_damage_to_a_zip_raises_an_error():
    content = zip_of({"a.txt": "x", "inner.zip": zip_of({"é.txt": "y"})})
    for place in range(len(content)):
        damaged = content[:place] + bytes([content[place] ^ 0xFF]) + content[place + 1 :]
        assert "Found" not in dict(outcomes(damaged)).values()


def test_a_name_from_macos_keeps_its_letters():
    content = with_entry_field(zip_of({"Zoë.splendor": ONE}), 8, "<H", 0)
    content = content[:6] + bytes(2) + content[8:]
    assert zipfile.ZipFile(io.BytesIO(content)).namelist() != ["Zoë.splendor"]
    assert outcomes(content) == [("games.zip/Zoë.splendor", "Found")]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pipes in folders")
def test_a_folder_with_a_pipe_and_a_loop_comes_to_an_end(tmp_path):
    os.mkfifo(tmp_path / "pipe.splendor")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "one.splendor").write_text(ONE)
    assert sum(isinstance(entry, Found) for entry in games_in([tmp_path])) == 1


def test_the_command_saves_each_distinct_game_inside_its_folder(command, tmp_path):
    (tmp_path / "in/sub").mkdir(parents=True)
    (tmp_path / "in/game.splendor").write_text(ONE)
    (tmp_path / "in/sub/copy.html").write_text(page_of(short_game(1)))
    (tmp_path / "in/sub/bad.txt").write_text("Hello")
    names = "../../game.splendor", "/tmp/root.splendor", "..\\..\\back.txt", "aux.txt"
    packed = zip_of({name: dumps(short_game(seed)) for seed, name in enumerate(names, 2)})
    (tmp_path / "more.zip").write_bytes(packed)
    status, printed = command("import in more.zip gone.txt --out deep/out")
    assert (status, printed.out.split(". ")[1:]) == (1, ["Duplicates: 1", "Failed: 2.\n"])
    assert "in/sub/bad.txt: failed" in printed.err and "gone.txt: failed" in printed.err
    assert "copy.html: skipped, as it is the same game as in/game.splendor" in printed.err
    saved = {path.stem: path.read_text() for path in (tmp_path / "deep").rglob("*.splendor")}
    assert saved.keys() == {"game", "game-2", "game-3", "root", "back"}
    assert (saved["game"], saved["game-2"]) == (ONE, TWO)
    status, printed = command("import more.zip --out deep/out")
    assert (status, len(os.listdir(tmp_path / "deep/out"))) == (0, 5)
    assert printed.out.startswith("Saved 0 games")


def test_the_command_says_what_it_needs(refused, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "file").write_text(json.dumps({}))
    assert "add --out DIR" in refused("import empty")
    assert "hold no game" in refused("import empty --out out")
    assert "no file or folder gone" in refused("import gone --out out")
    assert "cannot make the folder file" in refused("import empty --out file")
