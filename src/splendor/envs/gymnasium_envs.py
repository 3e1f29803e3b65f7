"""The Gymnasium environments: one seat against built-in bots, and solo."""

from collections.abc import Sequence
from operator import index
from typing import Any

from gymnasium import Env, spaces

from splendor.bots.ladder import plays_by_the_clock
from splendor.bots.specs import Spec, parse_built_in
from splendor.engine.compile.jit import Array
from splendor.envs.episode import (
    RENDER_MODES,
    Episode,
    Illegal,
    action_count,
    check_options,
    observation_space,
)
from splendor.rules.game import BotSeat, Game
from splendor.rules.variant import EXPANSIONS, Rules

MASTER_SIMULATIONS = 20_000
"""`master` searches this much in place of using a clock, so that a seed repeats an episode."""


def _opponent(text: str) -> Spec:
    spec = parse_built_in(text)
    return spec.with_budget(None, MASTER_SIMULATIONS) if plays_by_the_clock(spec.name) else spec


class _OneSeat(Env[Array, Any]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules,
        opponents: Sequence[str],
        seat: int | None,
        illegal: Illegal,
        render_mode: str | None,
    ) -> None:
        players = len(opponents) + 1
        check_options(illegal, render_mode)
        rules.check_players(players)
        if seat is not None and seat not in range(players):
            raise ValueError(f"there is no seat {seat!r}; they go from 0 to {players - 1}")
        self._rules, self._opponents, self._chosen_seat = rules, [*map(_opponent, opponents)], seat
        self._illegal, self.render_mode = illegal, render_mode
        self.action_space = spaces.Discrete(action_count(rules))
        self.observation_space = observation_space(rules, players)

    @property
    def game(self) -> Game:
        """Returns the game, for records and views. It holds the decks, so keep it from agents."""
        return self._episode.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=None if seed is None else index(seed))
        players = len(self._opponents) + 1
        deal, bot_seed, seat = map(int, self.np_random.integers([2**62, 2**62, players]))
        self._episode = Episode(self._rules, players, deal if seed is None else seed)
        self._seat = seat if self._chosen_seat is None else self._chosen_seat
        self._bots = {}
        for later, spec in enumerate(self._opponents, 1):
            seat = (self._seat + later) % players
            self._bots[seat] = spec.make(bot_seed + seat)
            self.game.bots[seat] = BotSeat(spec.name)
        return self._await_turn()

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        episode = self._episode
        episode.act(action, self._illegal)
        observation, info = self._await_turn()
        return observation, episode.reward(self._seat), episode.terminated, episode.truncated, info

    def _await_turn(self) -> tuple[Array, dict[str, Any]]:
        while (seat := self.game.to_move) is not None and seat != self._seat:
            self._episode.play(self._bots[seat].choose(self.game.view(seat)))
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self.action_masks(), "seat": self._seat}
        return self._episode.observation(self._seat), info

    def action_masks(self) -> Array:
        return self._episode.mask(self._seat)

    def render(self) -> Any:
        return self._episode.render(self._seat, self.render_mode)


class VersusEnv(_OneSeat):
    """`opponent` is a built-in bot or `net:FILE` for every other seat, or a list of them."""

    def __init__(
        self,
        players: int | None = None,
        opponent: str | Sequence[str] = "novice",
        *,
        seat: int | None = None,
        illegal: Illegal = "raise",
        render_mode: str | None = None,
        **house_rules: Any,
    ) -> None:
        rules = self._rules_of(house_rules)
        if players is not None:
            rules.check_players(players)
        opponents = [opponent] * ((players or 2) - 1) if isinstance(opponent, str) else opponent
        if players not in (None, len(opponents) + 1):
            raise ValueError(f"{len(opponents)} opponents do not make {players} players")
        super().__init__(rules, opponents, seat, illegal, render_mode)

    @staticmethod
    def _rules_of(house_rules: dict[str, Any]) -> Rules:
        rules = Rules.from_keywords(**house_rules)
        if rules.expansions:
            raise ValueError(
                "Splendor-v0 has the base game's actions and observations; "
                "for expansions, make SplendorExpansions-v0"
            )
        return rules


class ExpansionsEnv(VersusEnv):
    """Plays with all four expansions, unless the option `expansions` names some."""

    @staticmethod
    def _rules_of(house_rules: dict[str, Any]) -> Rules:
        rules = Rules.from_keywords(**{"expansions": EXPANSIONS} | house_rules)
        if not rules.expansions:
            raise ValueError(
                "SplendorExpansions-v0 needs at least one expansion; "
                "for the base game, make Splendor-v0"
            )
        return rules


class SoloEnv(_OneSeat):
    def __init__(
        self,
        level: str = "easy",
        goal: str = "points",
        *,
        illegal: Illegal = "raise",
        render_mode: str | None = None,
        **house_rules: Any,
    ) -> None:
        rules = Rules.from_keywords(solo=level, goal=goal, **house_rules)
        super().__init__(rules, [], 0, illegal, render_mode)
