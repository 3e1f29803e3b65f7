"""Grades the moves of one player, which takes a fraction of the time of a whole review."""

from splendor.analysis.insights.summary import GameSummary, Verdict, summary_of
from splendor.rules.game import Game
from splendor.rules.handovers import player_of


def steps_of(game: Game, seat: int, name: str) -> list[int]:
    """Returns the steps that the player of this name made in this seat, in any letter case."""
    return [
        step
        for step, (before, _, _) in enumerate(game.steps())
        if before.mover == seat and player_of(game, seat, step)[0].casefold() == name.casefold()
    ]


def graded_summary(game: Game, seat: int, name: str) -> GameSummary:
    from splendor.analysis.reviews.grading import grade

    verdicts = dict[int, Verdict]()
    for step in steps_of(game, seat, name):
        graded = grade(game.known_view(seat, step), game.history[step])
        best, loss = str(graded.best.move), round(graded.loss, 4)
        verdicts[step] = {"best": best, "loss": loss, "mark": graded.mark}
    return summary_of(game, seat, verdicts)
