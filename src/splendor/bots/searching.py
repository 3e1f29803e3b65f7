"""A bot that asks the compiled search."""

from random import Random

from splendor.bots.choices import choices
from splendor.engine.game import convert
from splendor.engine.precompile import warm_up
from splendor.engine.search.configs import playing_style
from splendor.engine.search.search_run import Budget, Thought
from splendor.engine.search.tree import Style
from splendor.rules.moves import Move
from splendor.rules.variant import TOKEN_LIMIT
from splendor.rules.view import View

LATER_STEP_SHARE = 0.4
"""Of the budget, for a return, a noble or a box: these have few choices."""


class Searching:
    def __init__(self, rng: Random, budget: Budget | None, learned: bool) -> None:
        """With no budget it does not look ahead, and plays a move that seems plausible."""
        self._rng, self._budget, self._learned = rng, budget, learned

    def choose(self, view: View) -> Move:
        moves = choices(view)
        if len(moves) == 1:
            return moves[0]
        warm_up()
        budget, count = self._budget or Budget(1), 1
        excess = sum(view.players[view.mover].tokens) - TOKEN_LIMIT
        # With a full hand, a stray move would swap tokens for nothing and look absurd.
        wavers = self._budget is None and view.step == "action" and excess < 0
        if view.step != "action":
            count = max(1, excess)
            budget = budget.part(LATER_STEP_SHARE / count)
        style = playing_style(len(view.players)) if self._learned else Style()
        start = convert.pack_view(view)
        packed, done = start.copy(), []
        for _ in range(count):  # The engine returns tokens one at a time.
            thought = Thought(packed, budget, style, self._rng.getrandbits(64))
            done.append(thought.hunch(self._rng) if wavers else thought.decide())
            convert.play(packed, done[-1])
        return convert.move_of(done, view, start)
