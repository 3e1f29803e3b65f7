"""One game of a single-game environment, played by `rules/` so that it has a record."""

from typing import Any, Literal, SupportsIndex

import numpy as np
from gymnasium import spaces

from splendor.engine.compile.jit import Array
from splendor.engine.game.layouts import layout_for
from splendor.engine.game.observation import mask_of, observation_of, observation_size
from splendor.engine.game.observation_fields import MOST
from splendor.envs.actions import MoveBuilder
from splendor.extras import require_extra
from splendor.rules.errors import IllegalMove
from splendor.rules.game import Game, Termination
from splendor.rules.moves import Move
from splendor.rules.variant import ROUND_CAP, Rules

Illegal = Literal["raise", "forfeit"]
RENDER_MODES = ["ansi", "human", "rgb_array"]


def check_options(illegal: str, render_mode: str | None) -> None:
    if illegal not in ("raise", "forfeit"):
        raise ValueError(f"illegal is 'raise' or 'forfeit', not {illegal!r}")
    if render_mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode is None or one of {RENDER_MODES}, not {render_mode!r}")


class Episode:
    def __init__(self, rules: Rules, players: int, seed: int) -> None:
        names = [f"Player {seat + 1}" for seat in range(players)]
        self.game = Game.from_rules(rules, names, seed)
        self._builder = MoveBuilder(self.game.state)

    def act(self, action: SupportsIndex, illegal: Illegal) -> None:
        if self.game.over:
            raise IllegalMove("the game is over; call reset()")
        try:
            move = self._builder.add(action)
        except IllegalMove:
            if illegal == "raise":
                raise
            self.game.terminate(Termination("forfeit", self.game.state.mover))
            self._builder = MoveBuilder(self.game.state)
        else:
            if move:
                self.play(move)

    def play(self, move: Move) -> None:
        self.game.play(move)
        self._builder = MoveBuilder(self.game.state)
        if not self.game.over and self.game.state.turn >= ROUND_CAP * len(self.game.names):
            # The observation stays that of a game in play, since a learner bootstraps from it.
            self.game.terminate(Termination("round cap"))

    @property
    def truncated(self) -> bool:
        return self.game.termination == Termination("round cap")

    @property
    def terminated(self) -> bool:
        return self.game.over and not self.truncated

    def reward(self, seat: int) -> float:
        winners = self.game.winners
        if not self.terminated:
            return 0.0
        return final_reward(seat in winners, len(winners), len(self.game.names))

    def observation(self, seat: int) -> Array:
        return observation_of(self._builder.packed, seat)

    def mask(self, seat: int) -> Array:
        mask = mask_of(self._builder.packed)
        return mask if seat == self.game.state.mover else np.zeros_like(mask)

    def render(self, seat: int | None, mode: str | None) -> Any:
        if mode == "rgb_array":
            require_extra("rl", "PIL")
            from splendor.envs.pixels import pixels

            return pixels(self.game.view(seat), self.game.names)
        from splendor.display.board import board_text

        text = board_text(self.game.view(seat), self.game.names)
        if mode == "human":
            print(text, end="\n\n")
        return text if mode == "ansi" else None


def final_reward(won: bool, winners: int, players: int) -> float:
    """Returns 1 for a sole win, and shares -1 among the losers. In solo it is 1 or -1."""
    if players == 1:
        return 1.0 if won else -1.0
    return (players * won / winners - 1) / (players - 1)


def observation_space(rules: Rules, players: int) -> spaces.Box:
    return spaces.Box(0, MOST, (observation_size(players, layout_for(rules)),), np.int8)


def action_count(rules: Rules) -> int:
    return int(layout_for(rules).actions.ACTIONS)
