"""Thousands of games a call, on the compiled engine."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from splendor.engine.compile.jit import Array
from splendor.engine.game import convert
from splendor.engine.game.actions import ACTIONS
from splendor.engine.game.position import OVER, POSITION
from splendor.envs.episode import Illegal, check_options
from splendor.envs.observation import observation_space
from splendor.envs.stepping import Batch, Results, first_illegal, step_all
from splendor.rules.deal import set_up, shuffle_deal
from splendor.rules.errors import IllegalMove
from splendor.rules.pieces import CARDS
from splendor.rules.variant import STANDARD_TARGET, Rules


class SplendorVectorEnv(VectorEnv[Array, Array, Array]):
    """Each step acts for whoever is to move in each game, so one policy plays every seat."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int,
        players: int = 2,
        *,
        level: str | None = None,
        goal: str | None = None,
        target: int = STANDARD_TARGET,
        takes: str = "three",
        illegal: Illegal = "raise",
    ) -> None:
        check_options(illegal, None)
        if num_envs < 1:
            raise ValueError(f"a batch holds at least one game, not {num_envs}")
        rules = Rules(level, goal or (level and "points"), target, takes)
        rules.check_players(players)
        self.num_envs, self._players, self._illegal = num_envs, players, illegal
        self.single_observation_space = observation_space(players)
        self.single_action_space = spaces.Discrete(ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        fresh = np.array([convert.pack(set_up(rules, players, shuffle_deal(players, 0)))], POSITION)
        rng = self.np_random.integers(2**64, size=(num_envs, 1), dtype=np.uint64)
        self._batch = Batch(fresh.repeat(num_envs), rng, fresh, np.zeros(len(CARDS), np.int64))
        self._masks = np.zeros((num_envs, ACTIONS), np.int8)
        self._seats = np.zeros(num_envs, np.int64)

    def reset(
        self, *, seed: int | list[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Game n gets the deal of `seed + n`, or of its place in a list of seeds."""
        if seed is not None:
            seeds = seed if isinstance(seed, list) else range(int(seed), int(seed) + self.num_envs)
            if len(seeds) != self.num_envs:
                raise ValueError(f"{self.num_envs} games need as many seeds, not {len(seeds)}")
            super().reset(seed=int(seeds[0]))
            self._batch.rng[:, 0] = np.array([int(each) % 2**64 for each in seeds], np.uint64)
        self._batch.positions["step"] = OVER
        observations, *_, info = self.step(np.zeros(self.num_envs, np.int64))
        return observations, info

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """The reward is that of the seat that acted; `info["rewards"]` holds every seat's."""
        actions, games = np.asarray(actions), self.num_envs
        if actions.shape != (games,) or actions.dtype.kind not in "iu":
            raise ValueError(f"actions are {games} integers, not {actions.dtype} {actions.shape}")
        actions = actions.astype(np.int64)
        if (
            self._illegal == "raise"
            and (game := first_illegal(self._batch, actions, self._masks)) >= 0
        ):
            legal = np.flatnonzero(self._masks[game]).tolist() or "none before reset()"
            raise IllegalMove(
                f"action {actions[game]} is not legal in game {game}; its mask allows {legal}"
            )
        results = Results(
            observations=np.empty(self.observation_space.shape or (), np.int8),
            masks=np.empty_like(self._masks),
            seats=np.empty_like(self._seats),
            rewards=np.zeros((games, self._players)),
            terminated=np.empty(games, bool),
            truncated=np.empty(games, bool),
        )
        step_all(self._batch, actions, self._masks, results)
        rewards = results.rewards[np.arange(games), self._seats]
        self._masks, self._seats = results.masks.copy(), results.seats.copy()  # Ours alone.
        info = {"action_mask": results.masks, "seat": results.seats, "rewards": results.rewards}
        info |= {f"_{key}": np.ones(games, bool) for key in info}
        return results.observations, rewards, results.terminated, results.truncated, info

    def action_masks(self) -> Array:
        return self._masks.copy()


def solo_vector_env(num_envs: int, level: str = "easy", **options: Any) -> SplendorVectorEnv:
    return SplendorVectorEnv(num_envs, players=1, level=level, **options)
