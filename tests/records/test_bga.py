import json
import os
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from bga_page import page_of
from helpers import MODES, assert_subset, random_game, review_step

import splendor
from splendor import Game, RecordError, dumps, loads
from splendor.records.bga import from_replay_page
from splendor.records.setup_position.draws import unknown_cards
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
    [unknown] = unknown_cards(game)
    before = game.state._replace(step="action")
    rich = before.players[1]._replace(bonuses=(7,) * 5, points=14)
    only_points = before._replace(
        players=(before.players[0], rich._replace(reserved=(90,))),
        nobles=(),
        decks=((5,), (), ()),
        market=((1, 2, 3, 4), (None,) * 4, (None,) * 4),
    )
    move = splendor.parse_move("buy 1")
    assert review_step(only_points, move)["best"] == "buy 90"
    assert review_step(only_points, move, unknown={90})["best"] != "buy 90"
    solo = Game.solo("hard", seed=1).state
    blind, top = splendor.parse_move("reserve deck3"), solo.decks[2][0]
    assert (
        review_step(solo, blind, unknown={top})["luck"] == [0] != review_step(solo, blind)["luck"]
    )
    assert f"draw {unknown}" not in dumps(game)


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ("<html>News</html>", "no game of Board Game Arena"),
        (page_of(begun(), expansion_orient="1"), "the expansion The Orient"),
        (page_of(begun()).replace('"splendor"', '"azul"'), "of 'azul', not of Splendor"),
        (page_of(begun()).replace("g_gamelogs", "other"), "not the moves of its replay"),
        (page_of(begun())[:-500], "cut short"),
        (page_of(begun()).replace('"RR"', '"RRR"'), "turn 3 of this game"),
        ('<html>completesetup("splendor", {"a":' + "[" * 100_000, "damaged"),
        ("<html>" + " " * 20_000_000, "over 20 MB"),
    ],
    ids=range(8),
)
def test_a_page_that_is_no_such_replay_says_so(page, cause):
    with pytest.raises(RecordError, match=cause):
        from_replay_page(page)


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
