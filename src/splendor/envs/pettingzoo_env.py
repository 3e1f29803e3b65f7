"""The PettingZoo environment, in which every seat is an agent."""

from operator import index
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from splendor.engine.compile.jit import Array
from splendor.envs.episode import (
    RENDER_MODES,
    Episode,
    Illegal,
    action_count,
    check_options,
    observation_space,
)
from splendor.rules.game import Game
from splendor.rules.variant import Rules


class SplendorAEC(AECEnv):  # type: ignore[misc]
    """With `expansions` it has other spaces, and so another name in its `metadata`."""

    metadata = {  # noqa: RUF012
        "name": "splendor_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int = 2,
        *,
        illegal: Illegal = "raise",
        render_mode: str | None = None,
        **house_rules: Any,
    ) -> None:
        super().__init__()
        check_options(illegal, render_mode)
        self._rules = Rules.from_keywords(**house_rules)
        self._illegal, self.render_mode = illegal, render_mode
        self._rules.check_players(players)
        if self._rules.expansions:
            self.metadata = self.metadata | {"name": "splendor_expansions_v0"}
        self._rng, actions = np.random.default_rng(), action_count(self._rules)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_space(self._rules, players),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def game(self) -> Game:
        """Returns the game, for records and views. It holds the decks, so keep it from agents."""
        return self._episode.game

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(index(seed) % 2**64)
        deal = int(self._rng.integers(2**63)) if seed is None else seed
        self._episode = Episode(self._rules, len(self.possible_agents), deal)
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._follow_game()

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._episode.act(action, self._illegal)
        self._follow_game()
        self._accumulate_rewards()

    def _follow_game(self) -> None:
        episode = self._episode
        self.agent_selection = self.agents[episode.game.state.mover]
        self.rewards = {agent: episode.reward(seat) for seat, agent in enumerate(self.agents)}
        self.terminations = dict.fromkeys(self.agents, episode.terminated)
        self.truncations = dict.fromkeys(self.agents, episode.truncated)
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Array]:
        seat = self.possible_agents.index(agent)
        return {
            "observation": self._episode.observation(seat),
            "action_mask": self._episode.mask(seat),
        }

    def action_masks(self) -> Array:
        return self._episode.mask(self.game.state.mover)

    def render(self) -> Any:
        return self._episode.render(None, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
