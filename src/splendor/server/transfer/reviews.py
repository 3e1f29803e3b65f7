"""Checks a review that came in a file, so that every screen can show it."""

from contextlib import suppress
from random import Random

import msgspec

from splendor.analysis.lines import in_guess
from splendor.analysis.reviews.decision import GradedStep, lines_of
from splendor.rules.game import Game
from splendor.rules.notation import parse_move
from splendor.rules.refusal import checked
from splendor.server.reviews.store import REVIEWER
from splendor.server.reviews.views import view_at
from splendor.server.transfer import items

_LONGEST_LINE = 200


def usable_steps(review: items.Review, game: Game) -> list[GradedStep]:
    """Returns the steps up to the first that does not fit the game. The rest is reviewed anew."""
    steps: list[GradedStep] = []
    if review.reviewer == REVIEWER and game.over:
        with suppress(ValueError, LookupError):
            for at, text in enumerate(review.steps[: game.step_count]):
                step = msgspec.json.decode(text, type=GradedStep)
                _check(step, game, at)
                steps.append(step)
    return steps


def _check(step: GradedStep, game: Game, at: int) -> None:
    view, seats = view_at(game, at), len(game.names)
    by_seat = [step["chances"], step["luck"], step.get("revision", [0.0] * seats)]
    numbers = [step["win"], step["loss"], *(number for each in by_seat for number in each)]
    if (step["seat"], step["turn"]) != (view.mover, view.turn + 1):
        raise ValueError("the step belongs to another turn")
    if any(len(each) != seats for each in by_seat) or any(abs(number) > 1 for number in numbers):
        raise ValueError("the chances are impossible")
    if min(step["win"], step["loss"]) < 0:
        raise ValueError("a chance or a loss is negative")
    start, lines = view.sample(Random(0)), lines_of(step)
    if [line[0] for line in lines] != [parse_move(step["best"]), parse_move(step["move"])]:
        raise ValueError("a line begins with another move")
    for line in lines:
        if len(line) > _LONGEST_LINE:
            raise ValueError("a line is too long")
        state = start
        for move in line:
            state = state.play(checked(state, in_guess(move, view, state)))
