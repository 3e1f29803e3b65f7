import pytest
from helpers import SAMPLES

import splendor
from splendor.rules.moves import Pass
from splendor.solo import solver
from splendor.solo.hindsight import look_back


@pytest.mark.parametrize("proven", [False, True])
@pytest.mark.parametrize("last", [0, 1, 7, 20])
def test_the_last_turn_with_a_win_is_found(monkeypatch, last, proven):
    def solve(state, seconds):
        return solver.Solution((Pass(),)) if state.turn < last else solver.Solution(None, proven)

    monkeypatch.setattr(solver, "solve", solve)
    game = splendor.load(SAMPLES / "solo-lost.splendor")
    found = look_back(game)
    assert found.turn == (last or None)
    assert found.proven == (proven and last < game.state.turn)
    kept = tuple(move for before, move, _ in game.steps() if before.turn + 1 < last)
    assert found.line == ((*kept, Pass()) if last else ())


def test_a_game_resigned_on_the_winning_line_could_still_be_won():
    won = splendor.load(SAMPLES / "solo-won.splendor")
    game = won.copy()
    while game.state.turn > 5 or game.state.step != "action":
        game.undo()
    game.resign(0)
    assert look_back(game, won.history) == (6, won.history, False)
