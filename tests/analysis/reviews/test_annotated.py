"""A review is written into its game as marks, comments and variations."""

import missed_win
from helpers import SAMPLES

from splendor import Game, dumps, load, loads, tree
from splendor.analysis.reviews.annotated import annotated


def decision(turn, move, mark="best", line=()):
    chances = {"win": 0.6, "loss": 0.25, "advice": "Why.", "best_line": [*line]}
    return {"turn": turn, "move": move, "best": [*line, move][0], "mark": mark, **chances}


def test_a_fault_in_a_later_step_gets_a_whole_turn_and_the_players_notes_stay():
    game = loads(dumps(Game.solo("hard", seed=7)) + "1. take WUG!, box K # Mine.")
    decisions = [decision(1, "take WUG"), decision(1, "box K", "blunder", ["box Y", "take RR"])]
    once = annotated(game, decisions, [{"name": "Solo", "accuracy": 71.6}])
    assert dumps(once).partition("\n\n")[2].splitlines() == [
        "# Solo played with an accuracy of 72.",
        "1. take WUG!, box K??    # Mine.",
        "    # This blunder lowers the chance to win from 60% to 35%. Why.",
        "  (1. take WUG, box Y 2. take RR)",
    ]
    assert dumps(annotated(once, decisions, [])) == dumps(once) and not game.variations


def test_a_better_line_in_a_game_from_a_position_names_its_draws():
    game = load(SAMPLES / "position.splendor")
    fault = decision(28, "buy 2", "mistake", ["reserve 86", "reserve 90", "buy 90"])
    better = tree.variation(loads(dumps(annotated(game, [fault], []))), 28)
    assert [step.drawn > 70 for turn in tree.turns(better) for step in turn.steps] == [True, True]


def test_the_command_prints_the_review_as_a_record(command, tmp_path):
    (tmp_path / "game.splendor").write_text(missed_win.record())
    status, printed = command("review game.splendor --annotated")
    game, turn = loads(printed.out), missed_win.MISSED_AT + 1
    assert status == 0 and game.history == loads(missed_win.record()).history
    assert "lowers the chance" in game.comments[turn] and tree.variation(game, turn).winners == (1,)
    assert command("review game.splendor --annotated --json")[0] == 2
