"""The search in games with expansions."""

import random

import pytest
from helpers import with_on_top

from splendor import Game
from splendor.analysis import analyse
from splendor.bots import make_bot
from splendor.engine.game import convert
from splendor.engine.network.weights import shipped
from splendor.engine.search.configs import config_for
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.rules.position import Player, replaced
from splendor.rules.variant import EXPANSIONS


def steps_of_a_game(name, players, expansions, seed=1, **budget):
    game, bot = Game(players, seed=seed, expansions=expansions), make_bot(name, seed=1, **budget)
    while not game.over:
        assert game.state.turn < 60 * players
        yield game
        game.play(bot.choose(game.view(game.to_move)))


@pytest.mark.parametrize("name", ["casual", "skilled", "expert"])
@pytest.mark.parametrize("expansions", [*EXPANSIONS, EXPANSIONS])
def test_each_level_finishes_a_game(name, expansions):
    *_, game = steps_of_a_game(name, 2 + len(expansions) % 3, expansions)
    assert game.winners


def test_the_search_gives_lines_at_every_kind_of_step():
    seen = set()
    for seed in range(20):
        for game in steps_of_a_game("skilled", 2, EXPANSIONS, seed):
            if game.state.step not in seen:
                seen.add(game.state.step)
                for line in analyse(game.view(game.to_move), simulations=100):
                    assert line.move in game.legal_moves()
                    assert sum(line.chances) == pytest.approx(1)
        if seen >= {"action", "return", "copy", "free", "stronghold", "gem", "conquest"}:
            return
    pytest.fail(f"the games had only {seen}")


def test_of_two_offered_cards_the_search_keeps_the_one_that_wins():
    state = Game(seed=1, expansions=["posts"]).state
    ann = Player(tokens=(0, 0, 6, 0, 0, 0), points=11, posts=(4,))
    state = state._replace(players=(ann, Player(points=14, bonuses=(1, 1, 1, 1, 1))))
    state = with_on_top(state, 84).play("reserve deck3")
    [best, other] = analyse(state.view(0), simulations=400)
    assert str(best.move) == "keep 84" and best.chances[0] > other.chances[0]


def test_the_search_does_not_depend_on_hidden_cards():
    for step, game in enumerate(steps_of_a_game("skilled", 3, EXPANSIONS)):
        if step % 8 == 0:
            view = game.view(game.to_move)
            other = view.sample(random.Random(step)).view(view.seat)
            assert convert.pack_view(other).tobytes() == convert.pack_view(view).tobytes()


@pytest.mark.parametrize("name", ["casual", "veteran"])
def test_a_bot_buys_the_card_that_meets_a_city_and_not_the_one_with_more_points(name):
    state = Game(seed=1, expansions=["cities"]).state
    ann = Player((0, 3, 7, 0, 0, 0), (), (2, 84), (False, False), (), (5, 0, 0, 0, 0), 13)
    ben = Player(points=12, bonuses=(7, 0, 7, 7, 7))
    decks = tuple(tuple(card for card in deck if card not in (2, 84)) for deck in state.decks)
    market = replaced(state.market, 0, (9, 10, 11, 12))
    state = state._replace(
        players=(ben, ann), turn=1, cities=(12, 3, 7), decks=decks, market=market
    )
    assert state.play(make_bot(name, seed=1).choose(state.view(1))).winners == (1,)


def test_a_discard_price_is_paid_with_the_cards_that_matter_least():
    """Cards 9 and 76 have the lowest ids, but 76 is worth four points and 102 only one."""
    ann = Player(cards=(9, 76, 102), bonuses=(0, 4, 0, 0, 0), reserved=(111,), blind=(False,))
    state = Game(seed=1, expansions=["orient"]).state._replace(players=(ann, Player()))
    packed = convert.pack(state)
    lines = SearchRun(packed, Budget(1), config_for(2, None), seed=1).ranked_actions()
    moves = {str(convert.move_of([line.action], state, packed)) for line in lines}
    assert {move for move in moves if "111" in move and "buy" in move} == {"buy 111 discard 9 102"}


@pytest.mark.parametrize(("network", "expansions"), [("table", EXPANSIONS), ("expansions", ())])
def test_any_network_plays_with_and_without_expansions(network, expansions):
    packed = convert.pack(Game(seed=1, expansions=expansions).state)
    search = SearchRun(packed, Budget(50), config_for(2, shipped(network)), seed=1)
    assert search.decide() in convert.legal_actions(packed)
    assert 0.2 < search.best().value < 0.8
