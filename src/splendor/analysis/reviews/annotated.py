"""Writes a review into its game, as marks, comments and variations that a record can hold."""

from collections.abc import Sequence
from contextlib import suppress

from splendor.analysis.lines import ROUNDS
from splendor.analysis.reviews.decision import Decision, lines_of
from splendor.analysis.reviews.report import SeatReport
from splendor.messages import Message
from splendor.records import tree
from splendor.rules.game import Game

_MARKS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}


def annotated(game: Game, decisions: Sequence[Decision], reports: Sequence[SeatReport]) -> Game:
    """Returns a copy in which each fault has a mark, its reason, and the better line beside it.

    The game's own annotations are kept, and nothing that it already says is added again.
    """
    game = game.copy()
    for report in reports:
        if report["accuracy"] is not None:
            accuracy = round(report["accuracy"])
            _add_comment(game, 0, Message("studies.accuracy", name=report["name"], of=accuracy))
    for step, decision in enumerate(decisions):
        if mark := _MARKS.get(decision["mark"]):
            game.marks[step] = game.marks.get(step) or mark
            before, after = decision["win"], decision["win"] - decision["loss"]
            code = f"studies.fault.{decision['mark']}"
            grade = Message(code, before=round(100 * before), after=round(100 * after))
            _add_comment(game, decision["turn"], f"{grade} {decision['advice'] or ''}".strip())
            _add_better_line(game, step, decision)
    return game


def _add_comment(game: Game, turn: int, text: Message | str) -> None:
    if str(text) not in (earlier := game.comments.get(turn, "")):
        tree.annotate(game, turn, f"{earlier}\n{text}")


def _add_better_line(game: Game, step: int, decision: Decision) -> None:
    turn, (better, _) = decision["turn"], lines_of(decision)
    side, last = tree.branch(game, turn), turn + (ROUNDS - 1) * len(game.names)
    with suppress(ValueError):  # The line ends where the real cards do not allow it to go on.
        for move in (*game.history[side.step_count : step], *better):
            if side.state.turn < last:
                side.play(move)
    moves = [each.move for played in tree.turns(side, turn) for each in played.steps]
    known = game.variations.get(turn, ())
    if moves not in ([each.move for played in line for each in played.steps] for line in known):
        with suppress(ValueError):
            tree.add_variation(game, turn, side)
