"""The bot that chooses its moves with the compiled search."""

from collections.abc import Callable
from random import Random

from splendor.bots.simple import legal_moves
from splendor.engine.game import convert
from splendor.engine.precompile import warm_up
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.engine.search.tree import SearchConfig
from splendor.rules.moves import Move
from splendor.rules.state import View
from splendor.rules.variant import TOKEN_LIMIT

LATER_STEP_SHARE = 0.4
"""A return, a noble or a box has few choices, and gets only this share of the budget."""


class SearchBot:
    def __init__(
        self, rng: Random, budget: Budget | None, config_for: Callable[[int], SearchConfig]
    ) -> None:
        """With no budget the bot does not search, and draws a move from the network's priors."""
        self._rng, self._budget, self._config_for = rng, budget, config_for

    def choose(self, view: View) -> Move:
        moves = legal_moves(view)
        if len(moves) == 1:
            return moves[0]
        warm_up()
        budget, count = self._budget or Budget(1), 1
        excess = sum(view.player.tokens) - TOKEN_LIMIT
        # With ten tokens in hand, a sampled move might swap tokens pointlessly, so play the best.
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
