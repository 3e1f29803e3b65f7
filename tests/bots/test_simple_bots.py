import zlib
from random import Random

import pytest
from helpers import MODES, legal, player, position

from splendor import CARDS, Game
from splendor.bots import make_bot
from splendor.bots.simple import Novice
from splendor.engine.compile.jit import can_assemble
from splendor.rules.deal import shuffle_deal
from splendor.rules.pieces import EMERALD
from splendor.rules.variant import EXPANSIONS


def finish(game, bots):
    while not game.over and game.state.turn < 400:
        game.play(bots[game.to_move].choose(game.view(game.to_move)))
    return game


def checksum_of(game):
    return zlib.crc32(" ".join(map(str, game.history)).encode())


@pytest.mark.parametrize(("rules", "players"), MODES)
def test_novices_finish_a_game_in_every_mode(rules, players):
    game = Game.from_deal(rules, "ABCD"[:players], shuffle_deal(players, 1))
    assert finish(game, [make_bot("novice", seed=1)] * players).over


def test_novice_beats_random():
    bots = [make_bot("random", seed=1), make_bot("novice", seed=1)]
    wins = sum(finish(Game(seed=seed), bots).winners == (1,) for seed in range(20))
    assert wins >= 19


@pytest.mark.parametrize("expansions", [*EXPANSIONS, " ".join(EXPANSIONS)])
def test_novice_beats_random_with_expansions(expansions):
    bots = [make_bot("random", seed=1), make_bot("novice", seed=1)]
    games = (finish(Game(seed=seed, expansions=expansions), bots) for seed in range(2))
    assert [game.winners for game in games] == [(1,), (1,)]


def test_novice_buys_the_card_that_a_city_lacks_before_one_with_points():
    me = player("RRRRRYYYY", "UUUGGG", points=13)
    game = position(me, cities=(13,), nobles=(), market=((20, None, None, None), (43,), (None,)))
    assert CARDS[20].bonus == EMERALD and "buy 43" in legal(game)
    assert str(Novice(Random(1), mistake_rate=0).choose(game.view(0))) == "buy 20"


def test_novice_makes_the_same_moves_as_ever_in_the_base_game():
    game = finish(Game(seed=3), [make_bot("novice", seed=5)] * 2)
    assert checksum_of(game) == 1336191482


@pytest.mark.skipif(not can_assemble(), reason="without FMA, networks round differently")
@pytest.mark.parametrize(
    ("name", "checksums"),
    {
        "casual": [2401635061, 4158873535, 3870117771, 944072289],
        "skilled": [3425023627, 354603863, 1274093838, 2936959350],
        "expert": [40836007, 638674916, 1098129583, 255278211],
        "veteran": [21400336, 2046401842, 3846209958, 1993792088],
    }.items(),
)
def test_the_searching_levels_make_the_moves_of_the_last_release(name, checksums):
    games = [Game.solo("hard", seed=3), *(Game(players=count, seed=3) for count in (2, 3, 4))]
    played = (finish(game, [make_bot(name, seed=5)] * 4) for game in games)
    assert [checksum_of(game) for game in played] == checksums


@pytest.mark.skipif(not can_assemble(), reason="without FMA, networks round differently")
@pytest.mark.parametrize(
    ("name", "checksum"),
    {"skilled": 1790997865, "expert": 508459499, "veteran": 1539440484}.items(),
)
def test_the_levels_with_a_frozen_network_keep_their_moves_with_expansions(name, checksum):
    game = finish(Game(seed=3, expansions=EXPANSIONS), [make_bot(name, seed=5)] * 2)
    assert checksum_of(game) == checksum


def test_novice_usually_wins_easy_solo():
    bot = make_bot("novice", seed=1)
    assert sum(len(finish(Game.solo("easy", seed=s), [bot]).winners) for s in range(10)) >= 6


def test_novice_buys_points_when_it_can():
    game = position(player("RRRRR"))  # Card 43 costs five rubies and scores two.
    assert str(make_bot("novice").choose(game.view(0))) == "buy 43"


@pytest.mark.parametrize("name", ["random", "novice"])
def test_a_seed_repeats_the_moves(name):
    first, second = (finish(Game(seed=3), [make_bot(name, seed=5)] * 2) for _ in range(2))
    assert first.history == second.history


def test_an_unknown_name_lists_the_bots():
    with pytest.raises(ValueError, match="no bot 'grandmaster'; choose random"):
        make_bot("grandmaster")


def test_a_mistake_costs_novice_time_but_never_points():
    def choice(game, mistake_rate):
        return Novice(Random(1), mistake_rate).choose(game.view(0))

    for game in (Game(seed=seed) for seed in range(5)):
        mistake = choice(game, mistake_rate=1)
        assert sum(game.state.play(mistake).players[0].tokens) < 3
    assert str(choice(position(player("RRRRR")), mistake_rate=1)) == "buy 43"


@pytest.mark.parametrize("name", ["random", "novice", "master"])
def test_a_bot_says_when_it_is_not_its_turn(name):
    with pytest.raises(ValueError, match="not this seat's turn"):
        make_bot(name).choose(Game(seed=1).view(1))
