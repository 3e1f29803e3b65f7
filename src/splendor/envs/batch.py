"""Thousands of games a call, on the compiled engine."""

from collections.abc import Sequence
from operator import index
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from splendor.engine.compile.jit import Array
from splendor.engine.game import convert
from splendor.engine.game.actions import ACTIONS
from splendor.engine.game.position import OVER, POSITION
from splendor.envs.episode import Illegal, check_options
from splendor.envs.spaces import observation_space
from splendor.envs.stepping import Batch, Results, first_illegal, step_all
from splendor.rules.deal import set_up, shuffle_deal
from splendor.rules.errors import IllegalMove
from splendor.rules.pieces import CARDS
from splendor.rules.variant import STANDARD_TARGET, Rules


class SplendorVectorEnv(VectorEnv[Array, Array, Array]):
    """Each step acts for whoever is to move in each game, so one policy plays every seat."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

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
        max_episode_steps: int | None = None,
        render_mode: None = None,
    ) -> None:
        check_options(illegal, None)
        if render_mode is not None:
            raise ValueError("a batch is not rendered; for that, use vectorization_mode='sync'")
        if num_envs < 1:
            raise ValueError(f"a batch holds at least one game, not {num_envs}")
        if max_episode_steps is not None and index(max_episode_steps) < 1:
            raise ValueError(f"max_episode_steps is None or at least 1, not {max_episode_steps}")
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
        self._steps, self._most_steps = np.zeros(num_envs, np.int64), max_episode_steps
        self._all = np.arange(num_envs)
        self._last: Any = None

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | Array | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Array, dict[str, Any]]:
        """Game n gets the deal of `seed + n`, or of its place in a list, where None is any deal.

        With `options["reset_mask"]`, only the games that it marks are dealt anew.
        """
        seeds, games = self._seeds(seed), self._marked((options or {}).get("reset_mask"))
        if seeds[0] is not None:
            super().reset(seed=seeds[0] % 2**64)
        for game in games:
            if (own := seeds[game]) is not None:
                self._batch.rng[game] = own % 2**64
        self._batch.positions["step"][games] = OVER
        results = self._advance(games, np.zeros(self.num_envs, np.int64))
        return results.observations, self._info(results)

    def _seeds(self, seed: Any) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if np.ndim(seed) == 0:
            return range(index(seed), index(seed) + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(f"{self.num_envs} games need as many seeds, not {len(seed)}")
        return [None if each is None else index(each) for each in seed]

    def _marked(self, reset_mask: Any) -> Array:
        if reset_mask is None:
            return self._all
        marks = np.asarray(reset_mask)
        if marks.shape != (self.num_envs,) or marks.dtype != bool:
            shape = f"{marks.dtype} {marks.shape}"
            raise ValueError(f"reset_mask is {self.num_envs} booleans, not {shape}")
        if self._last is None and not marks.all():
            raise ValueError("the first reset() deals every game, so it takes no reset_mask")
        return np.flatnonzero(marks)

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
        movers, results = self._seats, self._advance(self._all, actions)
        rewards, info = results.rewards[self._all, movers], self._info(results)
        return results.observations, rewards, results.terminated, results.truncated, info

    def _advance(self, games: Array, actions: Array) -> Results:
        """The other games show what they showed before."""
        count = self.num_envs
        results = Results(
            observations=np.empty(self.observation_space.shape or (), np.int8),
            masks=self._masks.copy(),
            seats=self._seats.copy(),
            rewards=np.zeros((count, self._players)),
            terminated=np.zeros(count, bool),
            truncated=np.zeros(count, bool),
        )
        if len(games) < count:
            results.observations[:] = self._last
        if self._most_steps is None:
            step_all(self._batch, games, actions, self._masks, results)
        else:
            steps = self._batch.positions["step"]
            self._steps[games] = np.where(steps[games] == OVER, 0, self._steps[games] + 1)
            step_all(self._batch, games, actions, self._masks, results)
            # As in Gymnasium's TimeLimit, a game may both end and be truncated on its last step.
            at_limit = games[self._steps[games] >= self._most_steps]
            results.truncated[at_limit], steps[at_limit] = True, OVER
        # Ours alone: the caller may write into the arrays that it gets.
        self._masks, self._seats = results.masks.copy(), results.seats.copy()
        self._last = results.observations.copy()
        return results

    def _info(self, results: Results) -> dict[str, Any]:
        info = {"action_mask": results.masks, "seat": results.seats, "rewards": results.rewards}
        return info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}

    def action_masks(self) -> Array:
        return self._masks.copy()


def solo_vector_env(
    num_envs: int,
    level: str = "easy",
    *,
    max_episode_steps: int | None = None,
    disable_env_checker: bool | None = None,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    **options: Any,
) -> VectorEnv[Any, Any, Any]:
    """Serves `gymnasium.make_vec`. What a batch cannot do is done with single games."""
    if options.get("render_mode") or AutoresetMode(autoreset_mode) != AutoresetMode.NEXT_STEP:
        return gymnasium.make_vec(
            "SplendorSolo-v0",
            num_envs,
            "sync",
            {"autoreset_mode": autoreset_mode},
            level=level,
            max_episode_steps=max_episode_steps,
            disable_env_checker=disable_env_checker,
            **options,
        )
    most = None if max_episode_steps == -1 else max_episode_steps  # Gymnasium's -1 is no limit.
    return SplendorVectorEnv(num_envs, players=1, level=level, max_episode_steps=most, **options)
