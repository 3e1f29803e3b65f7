from random import Random

import pytest

import splendor
from splendor.records import parser
from splendor.records.reading import import_game


def timed_game(seed, **rules):
    rng, game = Random(seed), splendor.Game(["1", "Move"], seed=seed, **rules)
    for step in range(rng.randint(1, 12)):
        game.play(rng.choice(game.legal_moves()))
        if not step or rng.random() < 0.7:
            game.move_times[step] = rng.choice([0, 0.1, 2, 15, 21, 100, 259_200.5])
    return game


@pytest.mark.parametrize("rules, format", [({}, 1), ({"expansions": ["orient"]}, 2)])
def test_times_survive_saving_and_are_a_plain_remark_to_other_readers(monkeypatch, rules, format):
    games = [timed_game(seed, **rules) for seed in range(15)]
    for game in games:
        text = splendor.dumps(game)
        read, notes = import_game(text)
        assert text.startswith(f"Format: splendor {format}\nMove times: ")
        assert (read.move_times, read.headers, notes) == (game.move_times, [], [])
        assert splendor.dumps(parser.parse_strict(text)) == text
    monkeypatch.setattr(parser, "read_move_times", lambda game: None)
    for game in games:
        read, notes = import_game(splendor.dumps(game))
        assert (read.history, read.headers[0][0], notes) == (game.history, "Move times", [])


def test_a_time_is_never_shown_for_another_move():
    game = splendor.Game(seed=7)
    game.play("take WUG"), game.play("take RR")
    game.move_times = {0: 3.5, 1: 60}
    text = splendor.dumps(game)
    assert 'Move times: "3.5 60"\n' in text
    game.undo(), game.play("take KK")
    assert 'Move times: "3.5 ?"\n' in splendor.dumps(game)
    typed_on = splendor.loads(text + "3. take KK\n")
    assert (typed_on.move_times, typed_on.headers) == ({}, [("Move times", "3.5 60")])
