"""Which game is being played: solo level and goal, and the house rules."""

from dataclasses import dataclass

from splendor.rules.pieces import ALL_NOBLES, NOBLES

FACE_UP = 4
HAND_LIMIT = 3
TOKEN_LIMIT = 10
PILE_FOR_TWO = 4
GOLD_TOKENS = 5
BONUS_GOAL = 7
STANDARD_TARGET = 15
HIGHEST_TARGET = 99
ROUND_CAP = 100
"""No rule of the game: matches stop here, because taking and returning can go on for ever."""

GEMS_BY_PLAYERS = {2: 4, 3: 5, 4: 7}
GEMS_BY_SOLO_LEVEL = {"easy": 6, "medium": 5, "hard": 4, "insane": 3}
SOLO_LEVELS = tuple(GEMS_BY_SOLO_LEVEL)
GOALS = ("points", "cards", "both")
TAKES = ("three", "up-to-three")


@dataclass(frozen=True, slots=True)
class Rules:
    solo: str | None = None
    goal: str | None = None
    target: int = STANDARD_TARGET
    takes: str = "three"
    extra_nobles: bool = False

    def __post_init__(self) -> None:
        if self.solo is not None:
            _require("solo level", self.solo, SOLO_LEVELS)
            _require("solo goal", self.goal, GOALS)
        elif self.goal is not None:
            raise ValueError("only a solo game has a goal")
        if self.solo and self.extra_nobles:
            raise ValueError("the extra nobles are for games of 2 to 4 players")
        _require("takes rule", self.takes, TAKES)
        if type(self.target) is not int or not 1 <= self.target <= HIGHEST_TARGET:
            raise ValueError(f"the target is 1 to {HIGHEST_TARGET} points, not {self.target!r}")

    @property
    def needs_points(self) -> bool:
        return self.goal != "cards"

    @property
    def needs_bonuses(self) -> bool:
        return self.goal in ("cards", "both")

    @property
    def nobles(self) -> tuple[int, ...]:
        """Those in the draw."""
        return tuple(ALL_NOBLES if self.extra_nobles else NOBLES)

    def check_players(self, players: int) -> None:
        if self.solo and players != 1:
            raise ValueError(f"a solo game has one player, not {players}")
        if not self.solo and players not in GEMS_BY_PLAYERS:
            raise ValueError(f"a game has 2 to 4 players, or 1 and a solo level; not {players}")

    def gems_per_colour(self, players: int) -> int:
        return GEMS_BY_SOLO_LEVEL[self.solo] if self.solo else GEMS_BY_PLAYERS[players]


def _require(what: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{value!r:.40} is no {what}; choose from {', '.join(choices)}")
