"""What the analysis routes accept and send."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from splendor.records.importers.notes import Kind
from splendor.rules.pieces import LETTERS
from splendor.rules.variant import STANDARD_TARGET
from splendor.server.schemas import (
    GEM_LETTERS,
    Goal,
    LogEntry,
    Move,
    Position,
    SoloLevel,
    Strict,
    Takes,
    TokenCounts,
    counts_by,
)
from splendor.server.tables.schemas import Table

_MOST = 200
_Count = Annotated[int, Field(ge=0, le=_MOST)]
_Gems = Annotated[
    dict[Literal["W", "U", "G", "R", "K"], _Count],
    counts_by(GEM_LETTERS, required=False, minimum=0, maximum=_MOST),
]
_Tokens = Annotated[
    dict[Literal["W", "U", "G", "R", "K", "Y"], _Count],
    counts_by(LETTERS, required=False, minimum=0, maximum=_MOST),
]


class Moment(Strict):
    record: str
    at: int = Field(ge=0, description="How many of its steps are played.")


class TryMove(Moment):
    move: str
    draw: int | Literal["unseen", "none"] | None = Field(
        None, description="The card that it draws; `none` if the real deck is empty."
    )


class NameCard(Moment):
    place: int = Field(description="In the mover's hand.")
    card: int | None = None


class Cut(Moment):
    abandon: bool = Field(False, description="End the game there, unfinished.")
    resign: int | None = Field(None, description="End it there with this seat's resignation.")


class Correction(Strict):
    record: str
    piece: Literal["card", "noble"]
    wrong: int
    right: int


class AskBest(Moment):
    beyond: int = Field(0, description="The simulations of the last answer.")


class PlayOn(Moment):
    seat: int = 0
    bot: str = "novice"


class Reserved(Strict):
    card: int = Field(description="Minus the level for a card that was not seen.")
    blind: bool = False


class Holdings(Strict):
    name: str
    points: _Count = 0
    tokens: _Tokens = Field({})
    bonuses: _Gems = Field({})
    reserved: list[Reserved] = Field([])
    nobles: list[int] = Field([])


class Draft(Strict):
    solo: SoloLevel | None = None
    goal: Goal | None = None
    target: int = STANDARD_TARGET
    takes: Takes = "three"
    extra_nobles: bool = False
    round: int = Field(1, description="In solo it follows from the tokens that are gone.")
    to_move: int = 0
    bank: _Tokens | None = Field(
        {}, description="Solo only. Otherwise, or if null, it holds what nobody else does."
    )
    market: list[list[int | None]] = Field(min_length=3, max_length=3)
    nobles: list[int]
    players: list[Holdings]


class Drafted(TypedDict):
    record: str
    bank: TokenCounts


class Line(TypedDict):
    """A game, or a way it could have gone. Each position is from the mover's view."""

    record: str
    names: list[str]
    from_position: bool
    """Then the order of the decks is unknown, and each drawn card has to be named."""
    verdict: str | None
    log: list[LogEntry]
    first: int
    """The positions before this one are left out."""
    positions: list[Position]


class ImportNote(TypedDict):
    """A line, or a part of one, that was skipped, kept as a remark or interpreted."""

    line: int
    kind: Kind
    text: str
    reading: str | None
    """The strict text that a line was read as, or null if it adds to the line before."""


class ImportedLine(Line):
    notes: list[ImportNote]


class ImportedTable(Table):
    notes: list[ImportNote]


class Question(TypedDict):
    """Which card was it? The request is to be sent again, with one of these."""

    level: int
    cards: list[int]
    blind: bool
    """Whether it may stay unseen."""
    may_be_none: bool
    """Whether the real deck may be empty."""


class Candidate(TypedDict):
    move: Move
    chances: list[float]
    """For each seat."""
    deed: str
    reason: str


class Best(TypedDict):
    simulations: int
    final: bool
    moves: list[Candidate]
