"""Lines are played out on shared draws, and any move is searched as the best ones are."""

from random import Random

import pytest
from helpers import player, position

from splendor import Game, IllegalMove, parse_move
from splendor.analysis import analyse
from splendor.analysis.playouts import Outcome, contrast, known_part, play_out
from splendor.analysis.position import evaluate
from splendor.rules.variant import Rules

CLOSE = position(player("RRRRR", points=13), player("RRRRR", points=13)).view(0)
"""Both players can reach 15 points with card 43."""


def test_a_move_has_the_same_line_whether_or_not_it_is_among_the_best():
    for view in (Game(seed=3).view(0), CLOSE):
        for line in analyse(view, simulations=400, lines=3):
            assert evaluate(view, str(line.move), simulations=400, lines=3) == line
    with pytest.raises(IllegalMove):
        evaluate(CLOSE, "buy 90")


def test_an_outcome_counts_the_movers_points_cards_and_own_turns():
    view = position(player("RRRRR", "WW", points=13), player()).view(0)
    assert play_out(view, known_part(view, ["buy 43"]), draw=0) == Outcome(1, 15, 3, 1)
    solo = position(player("RRRRR", points=13), rules=Rules("hard", "points")).view(0)
    assert play_out(solo, known_part(solo, ["buy 43"]), draw=0) == Outcome(1, 15, 1, 1)


def test_a_blunder_is_clearly_worse_and_a_line_does_not_differ_from_itself():
    good, bad, again = (
        [play_out(CLOSE, known_part(CLOSE, [move]), draw) for draw in range(12)]
        for move in ("buy 43", "reserve deck3", "reserve deck3")
    )
    assert contrast(good, bad)["wins"].difference.low > 0.5
    assert bad == again and contrast(bad, again)["points"].difference == (0, 0, 0)


def test_each_draw_repeats_and_differs_from_the_others():
    view = Game(seed=5, target=3).view(0)
    line = known_part(view, ["reserve deck1"])
    outcomes = [play_out(view, line, draw) for draw in range(6)]
    assert outcomes == [play_out(view, line, draw) for draw in range(6)]
    assert len(set(outcomes)) > 1


def test_a_line_stops_at_a_card_that_was_not_seen():
    game = Game(seed=5)
    view, hidden = game.view(0), game.state.decks[0][0]
    line = [f"reserve {view.market[0][0]}", "take WUG", f"reserve {hidden}", "take RR"]
    assert known_part(view, line) == tuple(map(parse_move, line[:2]))


def test_the_intervals_cover_the_truth_and_leave_doubt_after_equal_results():
    rng, covered = Random(0), []
    for _ in range(200):
        luck = [rng.random() for _ in range(30)]
        first, second = (
            [Outcome(x < share, rng.gauss(10 + share + x, 1), 0, 0) for x in luck]
            for share in (0.9, 0.7)
        )
        found = contrast(first, second)
        truths = {found["wins"].first: 0.9, found["points"].second: 11.2}
        truths |= {found[field].difference: 0.2 for field in ("wins", "points")}
        covered += [low <= truth <= high for (_, low, high), truth in truths.items()]
    assert 0.92 < sum(covered) / len(covered) < 0.99
    won = [Outcome(1, 15, 9, 3)] * 20
    wins = contrast(won, won)["wins"]
    assert wins.first.low < 0.9 and wins.first.high == 1 and wins.difference.high > 0.1
