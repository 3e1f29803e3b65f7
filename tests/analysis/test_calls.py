import json
import random

import pytest
from helpers import MODES, ROOT, random_game
from missed_win import MISSED_AT, record

import splendor
from splendor import Game
from splendor.analysis import analyse, review, solve, winnable_game


def positions():
    for mode in MODES[:8:2]:
        for step, game in enumerate(random_game(mode, 2)):
            if not game.over and (
                step % 25 == 7 or (step % 5 == 0 and game.state.step != "action")
            ):
                yield game.copy()


def test_lines_need_no_hidden_card_and_can_be_played_whatever_is_drawn():
    rng, lengths = random.Random(1), []
    for game in positions():
        view = game.view(game.to_move)
        lines = analyse(view, simulations=300)
        assert len(lines) == min(3, len({line.move for line in lines})) > 0
        assert [line.value for line in lines] == sorted(
            (line.value for line in lines), reverse=True
        )
        for line in lines:
            state = view.sample(rng)
            for move in (line.move, *line.continuation):
                state = state.play(move)
            lengths.append(len(line.continuation))
    assert sum(lengths) > len(lengths)


def test_the_command_prints_what_the_call_gives_whatever_is_unseen(printed, tmp_path):
    game = Game(seed=3)
    for move in ("reserve deck2", "take WUG", "take WUG"):
        game.play(move)
    lines = analyse(game.view(1), simulations=900, lines=2)
    moves = [
        {
            "move": str(line.move),
            "chances": line.chances,
            "line": [*map(str, line.continuation)],
            "wins_in": None,
        }
        for line in lines
    ]
    other = Game.from_deal(
        game.rules,
        game.names,
        game.deal._replace(decks=[d[:4] + d[:3:-1] for d in game.deal.decks]),
    )
    for move in game.history:
        other.play(move)
    assert other.state.players[0].reserved != game.state.players[0].reserved
    for each in (game, other):
        splendor.dump(each, tmp_path / "g.splendor")
        text = printed("analyse g.splendor --simulations 900 --lines 2 --json")
        assert json.loads(text) == {"moves": moves}
    assert f"%  {lines[0].move}\n" in printed("analyse g.splendor --simulations 900 --lines 2")


def test_other_weights_and_a_clock():
    view, network = Game(seed=1).view(0), ROOT / "src/splendor/engine/network"
    shipped = analyse(view, simulations=100)
    assert analyse(view, simulations=100, weights=network / "table.npz") == shipped
    assert analyse(view, simulations=100, weights=f"net:{network / 'dealer.npz'}") != shipped
    assert len(analyse(view, seconds=0.01, lines=99)) == 30


@pytest.mark.parametrize(
    ("seat", "options", "cause"),
    [
        (1, {}, "seat 0 is to move"),
        (None, {}, "seat 0 is to move"),
        (0, {"simulations": 0}, "1 to"),
        (0, {"simulations": 9, "seconds": 1}, "not both"),
        (0, {"seconds": float("nan")}, "not nan"),
        (0, {"lines": 0}, "at least 1 line"),
        (0, {"cores": 0}, "at least 1 core"),
        (0, {"weights": "absent.npz"}, "cannot read"),
    ],
)
def test_a_bad_question_says_why(seat, options, cause):
    with pytest.raises(ValueError, match=cause):
        analyse(Game(seed=1).view(seat), **options)


def test_a_review_has_a_move_for_each_step():
    game, heard = splendor.loads(record()), []
    moves = review(game, progress=heard.append).moves
    assert tuple(step.move for step in moves) == game.history
    assert heard == [*range(1, len(moves) + 1)]
    assert str(moves[MISSED_AT].best) == "buy 32" and moves[MISSED_AT].loss > 0


def test_solving_leaves_the_game_as_it_was():
    game = winnable_game("hard", seed=5)
    game.resign(0)
    won = solve(game)
    assert (won.winners, won.deal, game.over, game.history) == ((0,), game.deal, True, ())
    assert solve(Game.solo("insane", seed=1, target=99)) is None
    with pytest.raises(ValueError, match="only solo games"):
        solve(Game(seed=1))
