"""The script behind the page "What is strong"."""

import runpy

import numpy as np
import pytest
from helpers import ROOT, with_on_top

from splendor import Game
from splendor.bots import make_bot
from splendor.rules.pieces import NOBLES, lacking
from splendor.rules.position import Player, replaced

SCRIPT = runpy.run_path(str(ROOT / "benchmarks/card_values.py"))
SHOWN, WON, ROUND = (SCRIPT[column] for column in ("SHOWN", "WON", "ROUND"))


def test_a_cards_worth_compares_it_in_hand_with_the_rest_of_its_deck():
    state = Game(seed=3).state._replace(turn=1)
    chances = []
    for card in state.decks[2]:
        drawn = with_on_top(state, card)
        players = replaced(state.players, 1, Player(reserved=(card,), blind=(False,)))
        held = drawn._replace(players=players, decks=replaced(drawn.decks, 2, drawn.decks[2][1:]))
        chances += [*SCRIPT["chances"](SCRIPT["copies"](held, 1), 1)]
    expected = [chance - np.delete(chances, place).mean() for place, chance in enumerate(chances)]
    assert np.ptp(chances) > 0
    assert SCRIPT["card_worths"](state, 2) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_noble_within_reach_is_worth_more_than_a_far_one(seat):
    taker, rival = Player(bonuses=NOBLES[1].needs, points=12), Player(bonuses=(2,) * 5, points=13)
    players = replaced((rival, rival), seat, taker._replace(bonuses=one_short(taker.bonuses)))
    state = Game(seed=3).state._replace(players=players, nobles=(1,), turn=50 + seat)
    far = [noble.id for noble in NOBLES.values() if sum(lacking(noble.needs, taker.bonuses)) > 5]
    assert SCRIPT["noble_worth"](state, 1, far) > 0


def one_short(bonuses):
    return replaced(bonuses, bonuses.index(max(bonuses)), max(bonuses) - 1)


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
