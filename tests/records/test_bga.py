import json
import os
import plistlib
import random
import re
import tracemalloc
from dataclasses import replace
from pathlib import Path

import pytest
from bga_page import page_of
from helpers import MODES, assert_subset, random_game

import splendor
from splendor import Game, RecordError, dumps, loads
from splendor.analysis import review
from splendor.records.importers.bga import from_replay_page
from splendor.records.reading import import_game
from splendor.rules.game import Termination

SCALE = int(os.environ.get("SPLENDOR_FUZZ", "1"))


def begun(players=2):
    game = Game(players, seed=1)
    for move in ("take WUG", "reserve deck1", "take RR"):
        game.play(move)
    return game


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("rules", "players"), MODES[:6])
def test_a_page_gives_the_game_that_was_played(rules, players, seed):
    *_, game = random_game((replace(rules, target=15), players), seed)
    imported = loads(dumps(from_replay_page(page_of(game).encode())))
    assert (imported.names, imported.history) == (game.names, game.history)
    assert imported.view(0)[1:] == game.view(0)[1:] and imported.rules.takes == rules.takes
    assert imported.starts_from_position and "Deck" not in dumps(imported)


def test_the_extra_nobles_come_as_a_house_rule(printed, tmp_path):
    game = next(g for n in range(99) if 12 in (g := Game(seed=n, extra_nobles=True)).state.nobles)
    (tmp_path / "page.html").write_text(page_of(game), "utf-16")
    imported = loads(printed("import page.html"))
    assert imported.state.nobles == game.state.nobles and imported.rules == game.rules
    assert splendor.NOBLES[12].needs == (4, 0, 0, 4, 0)
    assert splendor.View.from_json(game.view(0).to_json()) == game.view(0)


@pytest.mark.parametrize(
    ("players", "played", "imported"),
    [
        (2, ("resignation", 0), ("resignation", 0)),
        (2, ("forfeit", 1), ("forfeit", 1)),
        (3, ("forfeit", 1), ("abandoned", None)),
        (2, ("abandoned",), ("abandoned", None)),
    ],
)
def test_a_game_that_was_not_played_out(players, played, imported):
    game = begun(players)
    game.terminate(Termination(*played))
    assert loads(dumps(from_replay_page(page_of(game)))).termination == imported


def test_a_reserve_that_was_never_seen_brings_no_luck_and_no_advice():
    game = from_replay_page(page_of(begun()))
    assert game.known_view(1).players[1].reserved[-1] < 0 and "reserve deck" in dumps(game)
    solo = Game.solo("hard", seed=1).state
    start = dumps(Game.from_position(solo, ["Ann"]))
    unseen, seen = (loads(f"{start}1. reserve deck3{draw}") for draw in ("", ", draw 90"))
    assert review(unseen).moves[0].luck == [0] != review(seen).moves[0].luck


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ("<html>News</html>", "no game of Board Game Arena"),
        (page_of(begun(), expansion_orient="1"), "the expansion The Orient"),
        (page_of(begun()).replace('"splendor"', '"azul"'), "of 'azul', not of Splendor"),
        (page_of(begun()).replace("g_gamelogs", "other"), "not the moves of its replay"),
        (page_of(begun())[:-500], "cut short"),
        (page_of(begun()).replace('"RR"', '"RRR"'), "turn 3 of this game"),
        ('<html>completesetup("splendor", {"a":' + "[" * 50_000, "damaged"),
        ("<html>" + " " * 20_000_000, "over 20 MB"),
    ],
    ids=range(8),
)
def test_a_page_that_is_no_such_replay_says_so(page, cause):
    with pytest.raises(RecordError, match=cause):
        from_replay_page(page)


def test_deep_nesting_is_refused_before_it_is_parsed():
    def page_with(value):
        return page_of(begun(), extra="VALUE").replace('"VALUE"', value)

    assert from_replay_page(page_with('"\\"' + "[" * 300 + '"'))
    with pytest.raises(RecordError, match="damaged"):
        from_replay_page(page_with("[" * 300 + "]" * 300))


def test_a_mangled_page_is_read_or_refused():
    *_, game = random_game(MODES[0], 1)
    rng, page, read = random.Random(1), page_of(game), 0
    pieces = ["", "null", "[]", "{}", "-1", "1e999", '"G"', '"101"', '"hand"', "7", '"\\ud800"']
    values = [match.span(1) for match in re.finditer(r': ("[^"]*"|\d+)', page)]
    for _ in range(150 * SCALE):
        start, end = rng.choice(values)
        try:
            loads(dumps(from_replay_page(page[:start] + rng.choice(pieces) + page[end:])))
            read += 1
        except RecordError as error:
            assert str(error).isprintable()
    assert read


def test_the_real_sample_ends_as_it_did():
    if not (cases := os.environ.get("SPLENDOR_CASES")):
        pytest.skip("SPLENDOR_CASES names no file of games")
    sample = Path(cases).with_name("bga-replay.html")
    game = loads(dumps(from_replay_page(sample.read_bytes())))
    assert_subset(json.loads(sample.with_suffix(".json").read_text()), game.view(None).to_json())


OUTER = '<!DOCTYPE html><h1>Replay</h1><iframe id="game" src="{}"></iframe>'
FRAME = "/archive/archive/frame.html?version=1&amp;table=2"


def web_archive(frame):
    """Safari keeps each frame's page, as it was sent, in a binary property list."""
    inner = {"WebMainResource": {"WebResourceData": frame.encode()}}
    outer = {"WebMainResource": {"WebResourceData": OUTER.format(FRAME).encode()}}
    return plistlib.dumps(outer | {"WebSubframeArchives": [inner]}, fmt=plistlib.FMT_BINARY)


@pytest.mark.parametrize(
    ("saved", "advice"),
    [
        (OUTER.format("./My%20game_files/frame.html"), "open the file 'My game_files/frame.html'"),
        (OUTER.format("./A &amp; B's_files/frame(1).html"), "A & B's_files/frame(1).html"),
        (OUTER.format(FRAME), "around the replay, and holds no game itself. Open the game's"),
        ("From: <Saved by Blink>\r\nMIME-Version: 1.0\r\n", "(MHTML), which leaves the moves out"),
        (web_archive("<html>"), "a web archive of Safari's, and it holds no game"),
    ],
    ids=range(5),
)
def test_a_page_saved_without_its_frame_says_which_file_to_open(saved, advice):
    with pytest.raises(RecordError, match=r"frame(\(1\))?\.html") as error:
        import_game(saved)
    assert advice in str(error.value)


def test_a_web_archive_that_holds_the_frame_is_read():
    assert import_game(web_archive(page_of(begun()))).game.history == begun().history


@pytest.mark.parametrize(
    "unit", ["[[[[]]]],", "{},", "[", '"\U0001f642",', "1.5,", " "], ids=range(6)
)
def test_a_hostile_page_is_refused_in_little_memory(unit):
    page = (
        '<html>completesetup("splendor", {"a": [' + unit * (15_000_000 // len(unit.encode()))
    ).encode()
    tracemalloc.start()
    try:
        with pytest.raises(RecordError, match="over the limit"):
            from_replay_page(page)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()
