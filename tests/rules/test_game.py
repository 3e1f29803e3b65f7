"""Games, views, the shuffle, and the package as a whole."""

import json
import pickle
import random
import subprocess
import sys

import pytest
from helpers import position

from splendor import Game, IllegalMove, RecordError, dumps
from splendor.display.log import describe
from splendor.rules.deal import SplitMix64
from splendor.rules.game import Termination


@pytest.mark.parametrize(
    ("seed", "draws"),
    [
        (0, [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]),
        (1234567, [6457827717110365317, 3203168211198807973, 9817491932198370423]),
    ],
)
def test_generator_vectors(seed, draws):
    generator = SplitMix64(seed)
    assert [generator.next() for _ in draws] == draws


@pytest.mark.parametrize(
    ("seed", "market", "nobles"),
    [
        (0, ((9, 33, 5, 36), (58, 43, 60, 47), (80, 90, 88, 84)), (2, 9, 8, 5, 6)),
        (7, ((22, 27, 28, 23), (49, 67, 46, 44), (86, 71, 90, 84)), (10, 1, 9, 3, 4)),
        (1234567, ((24, 12, 29, 3), (61, 43, 60, 51), (90, 86, 80, 75)), (4, 1, 7, 8, 9)),
    ],
)
def test_deal_vectors(seed, market, nobles):
    four, solo = Game(4, seed=seed).state, Game.solo(seed=seed).state
    assert (four.market, four.nobles) == (market, nobles)
    assert (solo.market, solo.decks, solo.nobles) == (market, four.decks, nobles[:2])


def test_seeds_wrap_and_no_seed_deals_afresh():
    assert Game(seed=-1).state == Game(seed=2**64 - 1).state
    assert Game().state != Game().state


@pytest.mark.parametrize(
    ("make", "error", "reason"),
    [
        (lambda: Game(1), ValueError, "2 to 4 players"),
        (lambda: Game(list("ABCDE")), ValueError, "not 5"),
        (lambda: Game("Ann"), TypeError, "not one string"),
        (lambda: Game([1, 2]), TypeError, "name is a string"),
        (lambda: Game(target=0), ValueError, "1 to 99"),
        (lambda: Game(takes="two"), ValueError, "three or up-to-three"),
        (lambda: Game.solo("brutal"), ValueError, "easy, medium, hard or insane"),
        (lambda: Game.solo("hard", "fame"), ValueError, "points, cards or both"),
        (lambda: Game().view(2), ValueError, "no seat 2"),
        (lambda: Game().view(-1), ValueError, "no seat -1"),
        (lambda: Game().undo(), IllegalMove, "no move to undo"),
        (lambda: Game().resign(2), IllegalMove, "not in this game"),
        (lambda: Game(3).resign(0), IllegalMove, "a bot takes the seat"),
    ],
)
def test_bad_calls(make, error, reason):
    with pytest.raises(error, match=reason):
        make()


def test_undo_takes_back_one_step():
    game = Game.solo(seed=1)
    start, moves = game.state, game.legal_moves()
    played = game.play("take WUG"), game.play("box K")
    assert game.history == played
    assert (game.undo(), game.undo()) == played[::-1]
    assert (game.state, game.legal_moves(), game.history) == (start, moves, ())


@pytest.mark.parametrize(("game", "winners"), [(Game(2), (1,)), (Game.solo(), ())])
def test_resigning_is_no_move_and_can_be_undone(game, winners):
    game.play("take WUG")
    before = game.state
    game.resign(0)
    assert (game.over, game.winners, game.legal_moves()) == (True, winners, [])
    with pytest.raises(IllegalMove, match="the game is over"):
        game.resign(0)
    assert game.undo() is None
    assert (game.state, len(game.history)) == (before, 1)


def test_nobody_wins_at_the_round_cap():
    game = Game()
    game.terminate(Termination("round cap", 0))
    assert (game.over, game.winners) == (True, ())


@pytest.mark.parametrize("clone", [Game.copy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_is_independent(clone):
    game = Game(seed=1)
    game.play("take WUG")
    record, twin = dumps(game), clone(game)
    assert dumps(twin) == record
    twin.play("take WUG")
    twin.names[0] = "Other"
    assert dumps(game) == record


def test_changing_the_legal_list_does_not_change_the_game():
    game = Game()
    game.legal_moves().clear()
    assert len(game.legal_moves()) == 30


def test_a_view_in_full():
    game = position()
    for move in ("reserve 1", "reserve deck2"):
        game.play(move)
    hand = {"tokens": {**dict.fromkeys("WUGRK", 0), "Y": 1}, "cards": [], "nobles": [], "points": 0}
    assert game.view(0).to_json() == {
        "rules": {
            "solo": None,
            "goal": None,
            "target": 15,
            "takes": "three",
            "extra_nobles": False,
        },
        "seat": 0,
        "turn": 2,
        "to_move": 0,
        "step": "action",
        "passes": 0,
        "over": False,
        "winners": [],
        "bank": {**dict.fromkeys("WUGRK", 4), "Y": 3},
        "market": [[5, 2, 3, 4], [41, 42, 43, 44], [71, 72, 73, 74]],
        "decks": [35, 25, 16],
        "nobles": [2, 9, 8],
        "players": [
            {**hand, "reserved": [1], "blind": [False]},
            {**hand, "reserved": [-2], "blind": [True]},
        ],
    }


def test_only_its_owner_sees_a_blind_reserve_even_after_the_end():
    game = position()
    game.play("reserve deck2")
    [told] = describe(game.facts(), "Ann", ids=True)
    assert str(told) == "Ann reserved a level 2 card blind and took a gold."
    assert told.params == {"player": "Ann", "deck": 2, "level": 2}
    game.resign(1)
    assert [game.view(seat).players[0].reserved for seat in (0, 1, None)] == [(45,), (-2,), (-2,)]


def test_only_the_mover_has_moves():
    game = Game()
    assert [len(game.view(seat).legal_moves()) for seat in (0, 1, None)] == [30, 0, 0]


def test_any_integer_type_serves_as_a_seat():
    assert json.dumps(Game().view(True).to_json()["seat"]) == "1"


def test_a_blind_reserve_is_sampled_from_every_unseen_card_of_its_level():
    game, rng = position(), random.Random(1)
    game.play("reserve deck3")
    guesses = {game.sample(1, rng).players[0].reserved[0] for _ in range(200)}
    assert guesses == set(range(75, 91))


def test_both_errors_are_value_errors_and_cross_processes():
    assert issubclass(IllegalMove, ValueError) and issubclass(RecordError, ValueError)
    error = pickle.loads(pickle.dumps(RecordError("why", 3)))
    assert (str(error), error.line) == ("line 3: why", 3)
    assert (str(error.message), str(error.reason)) == ("Line 3: why.", "Why.")


def test_importing_loads_only_the_standard_library():
    code = "import sys; old = set(sys.modules); import splendor; print(*set(sys.modules) - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"splendor"}
