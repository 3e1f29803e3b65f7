"""Proven wins in analysis, hints and reviews."""

import json
import random

from helpers import player, position
from missed_win import MISSED_AT, WINNING_MOVE, record

import splendor
from splendor import Game, parse_move
from splendor.analysis import Line, analyse, review
from splendor.analysis.explanations import Explainer
from splendor.analysis.reviews.steps import review_steps
from splendor.analysis.winning_lines import with_forced_wins


def duel(*moves, held="GGGG", is_blind=False, ben=None):
    """Ann wins with card 58, which costs six emeralds. Ben has nothing, unless he is given."""
    ann = player(held, reserved=[58], points=13)._replace(blind=(is_blind,))
    game = Game.from_position(position(ann, ben or player()).state, ["Ann", "Ben"])
    for move in moves:
        game.play(move)
    return game


def race(*moves):
    """Ben also wins in two turns, with a card for five onyx, but Ann is first and scores more."""
    return duel(*moves, ben=player("KKK", reserved=[61], points=13))


def test_a_proven_win_comes_first_although_the_search_did_not_favour_it():
    view = race().view(0)
    favoured = Line(parse_move("take WUR"), [0.99, 0.01], [], 0.99)
    best, *_, last = with_forced_wins(view, [favoured], 99, 100_000)
    assert (best.chances, best.wins_in, last) == ([1, 0], 2, favoured)
    assert str(Explainer(view).explain(best, last).reason).startswith("It wins in 2 turns")
    for seed in range(5):
        state = view.sample(random.Random(seed))
        for move in best.moves:
            state = state.play(move)
        assert state.players[0].points == 16


def test_the_shortest_win_comes_first():
    view = duel(held="GGGGGG").view(0)
    slower = Line(parse_move("take WUR"), [0.99, 0.01], [], 0.99)
    lines = with_forced_wins(view, [slower], 2, 100_000)
    assert [(str(line.move), line.wins_in) for line in lines] == [("buy 58", 1), ("take WUR", 2)]
    assert [line.chances for line in lines] == [[1, 0], [1, 0]]


def test_a_reserve_that_nobody_saw_proves_nothing():
    view = duel(held="GGGGGG").view(0)
    ann = view.player._replace(reserved=(-2,), blind=(True,))
    [line] = analyse(view._replace(players=(ann, view.players[1])), simulations=100, lines=1)
    assert line.wins_in != 1 and line.move.named_card != 58


def test_the_commands_say_wins_in(printed, tmp_path):
    game = splendor.loads(record())
    while game.step_count > MISSED_AT:
        game.undo()
    splendor.dump(game, tmp_path / "g.splendor")
    assert f"100%  {WINNING_MOVE}  (wins in 1)\n" in printed("analyse g.splendor --simulations 50")
    best, *_ = json.loads(printed("analyse g.splendor --simulations 50 --json"))["moves"]
    assert (best["move"], best["wins_in"], best["chances"]) == (WINNING_MOVE, 1, [0, 1])
    game.play(WINNING_MOVE)
    splendor.dump(game, tmp_path / "g.splendor")
    assert "The first forced win came at turn" in printed("review g.splendor")


def test_a_review_keeps_a_proven_win_at_exactly_100_percent():
    game = duel("take GG", "reserve 71", "buy 58", "take WUR")
    moves = review(game).moves
    assert [(move.wins_in, move.played_wins_in) for move in moves[::2]] == [(2, 2), (1, 1)]
    for move in moves:
        assert (move.chances, move.luck, move.revision, move.loss) == ([1, 0], [0, 0], [0, 0], 0)
    assert list(review_steps(game, 1)) == list(review_steps(game))[1:]


def test_a_win_proven_with_a_blind_reserve_does_not_change_the_rivals_grade():
    proven, reply = review(duel("take GG", "reserve 71", is_blind=True)).moves
    assert (proven.played_wins_in, reply.luck) == (2, [0, 0]) and reply.win > 0


def test_a_review_tells_who_let_a_forced_win_slip():
    [step] = review(race("take WUR")).moves
    assert (step.win, step.wins_in, step.played_wins_in) == (1, 2, None)
    assert step.mark == "blunder"
    assert step.advice.endswith("it wins in 2 turns by force, counting this one.")
