"""The batched environment, which steps thousands of games in one call to the compiled engine."""

from collections.abc import Sequence
from operator import index
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from splendor.engine.compile.jit import Array, count_bits, entry, kernel, lowest_bit
from splendor.engine.game import convert
from splendor.engine.game.legal import legal_actions
from splendor.engine.game.observation import observe
from splendor.engine.game.pieces import NOTHING
from splendor.engine.game.position import OVER, Position
from splendor.engine.game.turn import play
from splendor.envs.deal import deal
from splendor.envs.episode import (
    Episode,
    Illegal,
    action_count,
    check_options,
    final_reward,
    observation_space,
)
from splendor.rules.errors import IllegalMove
from splendor.rules.pieces import CARDS
from splendor.rules.variant import ROUND_CAP, Rules

_reward = kernel(final_reward)


class Batch(NamedTuple):
    """The state of all games, in arrays that compiled code can change."""

    positions: Any
    rng: Array
    """Each game has its own random state."""
    fresh: Any
    """Each new deal starts as a copy of this position, which carries the rules."""
    nobles: Array
    """These are the nobles that may be dealt."""
    order: Array
    """This is scratch space for shuffling."""


class Results(NamedTuple):
    """What a step returns, with a row for each game."""

    observations: Array
    masks: Array
    seats: Array
    rewards: Array
    """Each row has a reward for every seat."""
    terminated: Array
    truncated: Array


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
        illegal: Illegal = "raise",
        max_episode_steps: int | None = None,
        render_mode: None = None,
        **house_rules: Any,
    ) -> None:
        check_options(illegal, None)
        if render_mode is not None:
            raise ValueError("a batch is not rendered; for that, use vectorization_mode='sync'")
        if num_envs < 1:
            raise ValueError(f"a batch holds at least one game, not {num_envs}")
        if max_episode_steps is not None and index(max_episode_steps) < 1:
            raise ValueError(f"max_episode_steps is None or at least 1, not {max_episode_steps}")
        rules = Rules.from_keywords(solo=level, goal=goal, **house_rules)
        rules.check_players(players)
        self.num_envs, self._players, self._illegal = num_envs, players, illegal
        self.single_observation_space = observation_space(rules, players)
        self.single_action_space = spaces.Discrete(action_count(rules))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        packed = convert.pack(Episode(rules, players, 0).game.state)
        fresh = np.array([packed], packed.dtype)
        rng = self.np_random.integers(2**64, size=(num_envs, 1), dtype=np.uint64)
        nobles, order = np.array(rules.nobles), np.zeros(len(CARDS), np.int64)
        self._batch = Batch(fresh.repeat(num_envs), rng, fresh, nobles, order)
        self._masks = np.zeros((num_envs, action_count(rules)), np.int8)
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
        """Deals new games. Game n gets the deal of `seed + n`, or of `seed[n]` if that is a list.

        None stands for any deal. With `options["reset_mask"]`, only the marked games are dealt
        again.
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
        """Plays an action in each game. The reward is the actor's; `info["rewards"]` has all."""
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
        """Steps the listed games. The others keep their last observation and mask."""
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
        steps = self._batch.positions["step"]
        if self._most_steps:
            self._steps[games] = np.where(steps[games] == OVER, 0, self._steps[games] + 1)
        step_all(self._batch, games, actions, self._masks, results)
        if self._most_steps:
            # As in Gymnasium's TimeLimit, a game may both end and be truncated on its last step.
            at_limit = games[self._steps[games] >= self._most_steps]
            results.truncated[at_limit], steps[at_limit] = True, OVER
        # Keep copies, because the caller may write into the arrays that it is given.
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
    """Implements `gymnasium.make_vec`, with single games for the options that a batch lacks."""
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


@entry
def first_illegal(batch: Batch, actions: Array, masks: Array) -> int:
    """Returns the first unfinished game whose action is not legal, or -1."""
    for game in range(len(actions)):
        if batch.positions[game].step != OVER and not _allows(masks, game, actions[game]):
            return game
    return -1


@entry
def step_all(batch: Batch, games: Array, actions: Array, masks: Array, results: Results) -> None:
    """Plays an action in each listed game, or deals it again if over. An illegal one forfeits."""
    for game in games:
        position = batch.positions[game]
        players = batch.fresh[0].players
        if position.step == OVER:
            batch.positions[game] = batch.fresh[0]
            deal(position, batch.nobles, batch.order, batch.rng[game])
        elif _allows(masks, game, actions[game]):
            play(position, actions[game])
            _close_up_nobles(position)
        else:
            position.step, position.winners = OVER, (1 << players) - 1 - (1 << position.mover)
        results.terminated[game] = position.step == OVER
        results.truncated[game] = position.step != OVER and position.turn >= ROUND_CAP * players
        for seat in range(players if position.step == OVER else 0):
            won = position.winners >> seat & 1 == 1
            results.rewards[game, seat] = _reward(won, count_bits(position.winners), players)
        results.seats[game] = position.mover
        observe(position, position.mover, results.observations[game])
        _mark_legal(position, results.masks[game])
        if results.truncated[game]:  # End it after the observation, which must show it in play.
            position.step = OVER


@kernel
def _allows(masks: Array, game: int, action: int) -> bool:
    return 0 <= action < masks.shape[1] and masks[game, action] != 0


@kernel
def _mark_legal(position: Position, mask: Array) -> None:
    for action in range(len(mask)):
        mask[action] = 0
    first, bits, second, more = legal_actions(position)
    _mark_run(mask, first, bits)
    _mark_run(mask, second, more)


@kernel
def _mark_run(mask: Array, first: int, bits: int) -> None:
    while bits:
        mask[first + lowest_bit(bits)] = 1
        bits &= bits - 1


@kernel
def _close_up_nobles(position: Position) -> None:
    """Closes the gap that a noble left, so that the slots match the list in a view."""
    for slot in range(position.players):
        if position.nobles[slot] == NOTHING:
            position.nobles[slot], position.nobles[slot + 1] = position.nobles[slot + 1], NOTHING
