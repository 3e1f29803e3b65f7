"""A saved match may be old, or someone else's. It runs and overwrites nothing unasked."""

import io
import json
import os
import shlex
import shutil
import sys
from contextlib import closing

import pytest
from helpers import SAMPLES
from unruly import starts, unruly

import splendor
from splendor.arena.pool import Pool
from splendor.folders import holding


@pytest.fixture
def saved(tmp_path):
    """Two games of a match, of which one more deal is still to play."""
    folder = shutil.copytree(SAMPLES / "match-first-release", tmp_path / "saved")
    change(folder / "match.json", games=4)
    return folder


def change(settings, **values):
    settings.write_text(json.dumps(json.loads(settings.read_text()) | values))


@pytest.mark.parametrize("sample", ["match-first-release", "match-with-test"])
def test_a_match_of_an_earlier_release_goes_on(printed, tmp_path, sample):
    shutil.copytree(SAMPLES / sample, tmp_path / "old")
    result = json.loads(printed("arena --resume old --games 4 --json"))
    assert (result["games"], result["bots"][0]["score"]) == (4, 1)


@pytest.mark.parametrize("kind", ["arena", "tournament"])
def test_a_match_keeps_its_expansions_and_names_them(printed, refused, tmp_path, kind):
    shown = printed(f"{kind} novice random --games 2 --expansions orient,cities --save new")
    assert "Expansions: cities, orient" in shown
    assert "has its own" in refused(f"{kind} --resume new --expansions posts")
    result = json.loads(printed(f"{kind} --resume new --games 4 --json"))
    assert (result["games"], result["expansions"]) == (4, ["cities", "orient"])
    third, fourth = (splendor.load(tmp_path / f"new/game-0000{n}.splendor") for n in (3, 4))
    assert third.rules.expansions == ("cities", "orient") and third.deal == fourth.deal


def test_a_saved_rule_that_this_release_lacks_is_refused(refused, saved):
    change(saved / "match.json", variants=[{"target": 15, "cities": True}])
    assert "cities" in refused("arena --resume saved")


@pytest.mark.parametrize("bot", ["mine.py:Bot", "mine:Bot@9", "x=mine:Bot,a=1", "net:Bot", "exec"])
@pytest.mark.parametrize(
    ("kind", "sample"), [("arena", "match-first-release"), ("tournament", "tournament-1")]
)
def test_an_outside_bot_is_not_run_unasked(refused, tmp_path, kind, sample, bot):
    for name in ("mine.py", "net.py"):
        (tmp_path / name).write_text("open('starts', 'w')")
    (settings,) = shutil.copytree(SAMPLES / sample, tmp_path / "saved").glob("*.json")
    bot = unruly("none", tmp_path) if bot == "exec" else bot
    change(settings, bots=[bot, *json.loads(settings.read_text())["bots"][1:]], games=4)
    assert shlex.quote(bot) in refused(f"{kind} --resume saved")
    built_in = "random" if kind == "arena" else "novice"
    assert "name them again" in refused(f"{kind} --resume saved {built_in}")
    assert not (tmp_path / "starts").exists()


def test_the_advised_command_runs_the_bot_and_a_result_needs_none(
    refused, printed, saved, tmp_path
):
    change(saved / "match.json", bots=["mine=" + unruly("none", tmp_path), "random"])
    assert "is not one" in refused("arena --resume saved exec:other")
    advised = refused("arena --resume saved").partition("again: splendor ")[2]
    assert "4 games" in printed(advised)
    assert "4 games" in printed("arena --resume saved") and starts(tmp_path) == 1


@pytest.mark.parametrize(("answer", "runs"), [("y\n", True), ("\n", False), ("", False)])
def test_a_terminal_is_asked(command, saved, tmp_path, monkeypatch, answer, runs):
    change(saved / "match.json", bots=[unruly("none", tmp_path) + " \x1b[2K", "random"])
    monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
    for stream in (sys.stdin, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    status, said = command("arena --resume saved")
    assert (status == 0, (tmp_path / "starts").exists()) == (runs, runs)
    assert "\\x1b[2K" in said.err.partition("[y/N]")[0]


def test_workers_import_nothing_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "selectors.py").write_text("open('ran', 'w')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if folder])
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    with closing(Pool(1)) as pool:
        assert list(pool.run_all(os.getenv, ["PYTHONSAFEPATH"])) == [None]
    assert not (tmp_path / "ran").exists()


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege there")
@pytest.mark.parametrize("name", ["outcomes.jsonl", "match.json", ".lock", "game-00003.splendor"])
def test_nothing_is_written_through_a_link(refused, saved, tmp_path, name):
    (tmp_path / "mine").write_text("precious")
    (saved / name).unlink(missing_ok=True)
    (saved / name).symlink_to(tmp_path / "mine")
    assert name in refused("arena --resume saved")
    assert (tmp_path / "mine").read_text() == "precious"


def test_a_record_that_was_annotated_is_not_played_over(printed, refused, saved):
    journal, record = saved / "outcomes.jsonl", saved / "game-00003.splendor"
    before = journal.read_bytes()
    printed("arena --resume saved")
    journal.write_bytes(before)
    record.write_text(notes := record.read_text().rstrip() + "  # My notes.\n")
    assert "move it away" in refused("arena --resume saved")
    assert record.read_text() == notes


def test_one_folder_has_one_run(refused, saved, tmp_path):
    with holding(saved, ""), holding(tmp_path / "new", ""):
        assert "being played" in refused("arena --resume saved")
        assert "being played" in refused("arena random random --save new")
