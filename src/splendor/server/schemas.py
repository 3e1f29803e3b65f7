"""The JSON that several features share: rules, views, moves and positions."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired

from pydantic import BaseModel, ConfigDict, WithJsonSchema
from typing_extensions import TypedDict

from splendor.rules.pieces import GOLD, LETTERS
from splendor.rules.position import Step
from splendor.rules.variant import GOALS, SOLO_LEVELS, TAKES

GEM_LETTERS = LETTERS[:GOLD]


def _one_of(names: Sequence[str]) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "enum": list(names)})


def counts_by(keys: Sequence[str], *, required: bool = True, **bounds: int) -> WithJsonSchema:
    return WithJsonSchema(
        {
            "type": "object",
            "properties": {key: {"type": "integer", **bounds} for key in keys},
            "required": list(keys) if required else [],
            "additionalProperties": False,
        }
    )


SoloLevel = Annotated[str, _one_of(SOLO_LEVELS)]
Goal = Annotated[str, _one_of(GOALS)]
Takes = Annotated[str, _one_of(TAKES)]
Gem = Annotated[str, _one_of(GEM_LETTERS)]
GemCounts = Annotated[dict[str, int], counts_by(GEM_LETTERS)]
TokenCounts = Annotated[dict[str, int], counts_by(LETTERS)]
LevelCounts = Annotated[dict[str, int], counts_by(SOLO_LEVELS)]


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")  # A slip must not change the game.


class Claim(Strict):
    key: str


Verb = Literal["take", "reserve", "buy", "pass", "return", "noble", "box"]


class Rules(TypedDict):
    solo: SoloLevel | None
    goal: Goal | None
    target: int
    takes: Takes
    extra_nobles: NotRequired[bool]


class PlayerView(TypedDict):
    tokens: TokenCounts
    cards: list[int]
    reserved: list[int]
    """A negative number is an unseen card of that level."""
    blind: list[bool]
    nobles: list[int]
    points: int


class View(TypedDict):
    rules: Rules
    seat: int | None
    turn: int
    to_move: int | None
    step: Step | None
    passes: int
    over: bool
    winners: list[int]
    bank: TokenCounts
    market: list[list[int | None]]
    decks: list[int]
    nobles: list[int]
    players: list[PlayerView]


class Move(TypedDict):
    """A move with its parts, so that a client parses no notation."""

    move: str
    """The canonical spelling."""
    verb: Verb
    card: int | None
    """Minus the level for the top of a deck."""
    tokens: str
    """As letters in the order WUGRKY: those taken, returned, boxed or paid (the usual payment
    too), the gold of a reserve, or none."""
    noble: int | None


class LogEntry(Move):
    """A `Move` that was played. `noble` is also set when one came by itself after it."""

    turn: int
    """Finished turns before it."""
    seat: int
    player: str
    """The name of whoever played it, who may have left the seat since."""
    text: str
    """Follows the mover's name, as in "took 2 rubies"."""


class Position(TypedDict):
    """A view, and all that follows from it by the rules."""

    view: View
    legal: list[Move]
    """The viewing seat's moves: none unless it is to move. A card's usual payment comes first."""
    bonuses: list[GemCounts]
    """For each seat."""
    missing: dict[str, str]
    """By card id, for the table and the viewing seat's hand: the gems it lacks before gold."""
    refusals: dict[str, str]
    """Why the viewing seat cannot do a thing at its action step. Keys: "take R" for an empty pile
    (and "take Y"), "take RR", and "reserve" for a full hand."""
    last_round: bool


class Replay(TypedDict):
    """`positions[n]` follows n entries of `log`."""

    positions: list[Position]
    log: list[LogEntry]


class Named(Strict):
    name: str


class Key(TypedDict):
    key: str
