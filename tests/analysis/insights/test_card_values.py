"""The script behind the page "What is strong"."""

import runpy

import numpy as np
import pytest
from helpers import ROOT

from splendor import CARDS, Game
from splendor.bots import make_bot
from splendor.rules.position import Player, replaced

SCRIPT = runpy.run_path(str(ROOT / "benchmarks/card_values.py"))
SHOWN, WON, ROUND = (SCRIPT[column] for column in ("SHOWN", "WON", "ROUND"))


def test_a_cards_worth_is_the_opposite_of_that_of_the_card_in_its_place():
    state = Game(seed=3).state
    card, (other, *rest) = state.market[2][0], state.decks[2]
    swapped = state._replace(
        market=replaced(state.market, 2, replaced(state.market[2], 0, other)),
        decks=replaced(state.decks, 2, (card, *rest)),
    )
    trials = [(state, card, other), (swapped, other, card), (state, card, card)]
    trials = [SCRIPT["Trial"](at, piece, [by] * SCRIPT["STAND_INS"]) for at, piece, by in trials]
    worth, *others = SCRIPT["worths"](trials, "market")
    assert worth != 0 and others == pytest.approx([-worth, 0])


def test_a_card_that_wins_the_game_is_worth_much_to_either_seat():
    for seat in (0, 1):
        state = Game(seed=3).state
        card = max(state.market[2], key=lambda card: max(CARDS[card].cost))
        taker = Player(bonuses=CARDS[card].cost, points=15 - CARDS[card].points)
        players = replaced((Player(points=13, bonuses=(3,) * 5),) * 2, seat, taker)
        state = state._replace(players=players, nobles=(), turn=50 + seat)
        others = [other for other in state.decks[2] if taker.shortfall(other) > 6]
        assert SCRIPT["worths"]([SCRIPT["Trial"](state, card, others[:4])], "market")[0] > 0.1


def test_a_tally_counts_the_cards_and_nobles_that_the_players_got():
    game, bot = Game(seed=0), make_bot("novice", seed=0)
    game.play("reserve deck1")
    blind = game.state.players[0].reserved[0]
    while not game.over:
        game.play(bot.choose(game.view(game.to_move)))
    tally, players = SCRIPT["tally_of"](game), game.state.players
    got = {piece for p in players for piece in (*p.cards, *(90 + noble for noble in p.nobles))}
    assert blind in got and max(got) > 90
    assert set(np.flatnonzero(tally[:, WON]) + 1) == got - {blind}
    assert (tally[:, SHOWN] >= tally[:, WON]).all() and tally[90:, SHOWN].sum() == 3
    assert tally[:, ROUND].max() == game.state.turn / 2


def test_playing_each_deal_twice_alike_does_not_narrow_an_interval():
    entries = np.zeros(30, SCRIPT["ENTRY"])
    entries["deal"], entries["tally"][:, :, SHOWN] = range(30), 1
    entries["tally"][:10, :, WON] = 1
    once, twice = (SCRIPT["figures"](np.tile(entries, times)) for times in (1, 2))
    assert (twice["games"], twice["deals"], twice["cards"]) == (60, 30, once["cards"])
    assert once["cards"][0]["won"] == {"value": 0.3333, "margin": 0.179}
    assert once["cards"][0]["round"] is None
