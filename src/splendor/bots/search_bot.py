"""A bot that asks the compiled search."""

from collections.abc import Callable
from random import Random

from splendor.bots.choices import choices
from splendor.engine.game import convert
from splendor.engine.precompile import warm_up
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.engine.search.tree import SearchConfig
from splendor.rules.moves import Move
from splendor.rules.state import View
from splendor.rules.variant import TOKEN_LIMIT

LATER_STEP_SHARE = 0.4
"""Of the budget, for a return, a noble or a box: these have few choices."""


class SearchBot:
    def __init__(
        self, rng: Random, budget: Budget | None, config_for: Callable[[int], SearchConfig]
    ) -> None:
        """With no budget it does not look ahead, and plays a move that seems plausible."""
        self._rng, self._budget, self._config_for = rng, budget, config_for

    def choose(self, view: View) -> Move:
        moves = choices(view)
        if len(moves) == 1:
            return moves[0]
        warm_up()
        budget, count = self._budget or Budget(1), 1
        excess = sum(view.players[view.mover].tokens) - TOKEN_LIMIT
        # With a full hand, a stray move would swap tokens for nothing and look absurd.
        samples = self._budget is None and view.step == "action" and excess < 0
        if view.step != "action":
            count = max(1, excess)
            budget = budget.part(LATER_STEP_SHARE / count)
        config = self._config_for(len(view.players))
        start = convert.pack_view(view)
        packed, done = start.copy(), []
        for _ in range(count):  # The engine returns tokens one at a time.
            search = SearchRun(packed, budget, config, self._rng.getrandbits(64))
            done.append(search.sample_from_priors(self._rng) if samples else search.decide())
            convert.play(packed, done[-1])
        return convert.move_of(done, view, start)
