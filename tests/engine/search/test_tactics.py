"""The search drops an action only on a proof."""

import random

import pytest
from helpers import player, position

from splendor import Game
from splendor.engine.game import convert
from splendor.engine.search.configs import default_config
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.engine.search.tree import SearchConfig


def searched(state):
    packed = convert.pack(state)
    actions = SearchRun(packed, Budget(1), SearchConfig(), seed=0).ranked_actions()
    return {convert.move_of([stats.action], state, packed) for stats in actions}


def usual(state):
    return {move for move in state.legal_moves() if " pay " not in str(move)}


def test_only_the_next_seats_threat_must_be_blocked():
    me, threat = player("UUU"), player("RRRRR", points=13)  # Card 43 would win.
    far = position(me, player(), player(), threat).state
    near = position(me, threat, player(), player()).state
    assert searched(far) == usual(far)
    assert set(map(str, searched(near))) == {"reserve 43"}


def test_a_win_that_an_unseen_card_could_spoil_is_not_proven():
    me = player("RRRRR", points=13)
    rich, poor = (position(me, player(held, points=13)).state for held in ("WWWWWW", ""))
    assert searched(rich) == usual(rich)
    assert set(map(str, searched(poor))) == {"buy 43"}


def can_force(state, seat, is_good, last_turn):
    """Whether the seat can end the game well by then, against all others together."""
    if state.over or state.turn > last_turn:
        return state.over and is_good(state.winners)
    outcomes = (can_force(state.play(move), seat, is_good, last_turn) for move in usual(state))
    return any(outcomes) if state.mover == seat else all(outcomes)


def late_positions(players, seed):
    game = Game(players, seed=seed, target=4)
    while not game.over and game.state.turn < 30 * players:
        packed = convert.pack(game.state)
        if game.state.step == "action":
            yield game.state
            action = SearchRun(packed, Budget(8), default_config(players), seed).decide()
            game.play(convert.move_of([action], game.state, packed))
        else:
            game.play(game.legal_moves()[0])


@pytest.mark.parametrize("players", [2, 3])
def test_what_is_dropped_depends_on_no_hidden_card_and_is_proven(players):
    rng, checked = random.Random(players), 0
    for state in (state for seed in range(12) for state in late_positions(players, seed)):
        seat, kept = state.mover, searched(state)
        if kept == usual(state):
            continue
        guess = state.view(seat).sample(rng)
        assert searched(guess) == kept
        if seat == players - 2:  # One reply is left in the round, so all of them can be tried.
            checked += 1

            def wins(move, guess=guess, seat=seat):
                return can_force(guess.play(move), seat, (seat,).__eq__, guess.turn + 1)

            def is_lost(move, guess=guess, seat=seat):
                rival = seat + 1
                return can_force(guess.play(move), rival, lambda w: seat not in w, guess.turn + 1)

            dropped = rng.choice(sorted(usual(state) - kept, key=str))
            assert all(map(wins, kept)) or is_lost(dropped)
    assert checked
