"""The JSON that the routes of the analysis board accept and send."""

from typing import Literal

from pydantic import Field
from typing_extensions import TypedDict

from splendor.records.importers.notes import Kind
from splendor.server.schemas import Coded, LogEntry, Move, Position, Strict
from splendor.server.tables.views import Table

MOST_ASKED, LONGEST_LINE, MOST_DRAWS = 8, 60, 2_000

Answer = int | Literal["unseen", "none"]


class Moment(Strict):
    record: str
    at: int = Field(ge=0, description="How many of its steps are played.")


class TryMove(Moment):
    move: str
    draw: Answer | list[Answer] | None = Field(
        None,
        description="The card that it draws; `none` if the real deck is empty. If it draws "
        "several, this lists the answers to the questions so far.",
    )


class NameCard(Moment):
    place: int = Field(description="The index of the card in the mover's hand.")
    card: int | None = None


class Cut(Moment):
    abandon: bool = Field(False, description="End the game there, unfinished.")
    resign: int | None = Field(None, description="End it there with this seat's resignation.")


class Correction(Strict):
    record: str
    piece: Literal["card", "noble", "city"]
    wrong: int
    right: int


class AskBest(Moment):
    beyond: int = Field(0, description="The `simulations` of the caller's last answer.")
    also: list[str] = Field([], max_length=MOST_ASKED, description="More moves to give a figure.")


class Compare(Moment):
    first: list[str] = Field(min_length=1, max_length=LONGEST_LINE)
    second: list[str] = Field(min_length=1, max_length=LONGEST_LINE)
    draws: int = Field(400, ge=2, le=MOST_DRAWS)


class Line(TypedDict):
    """A line is a game, or a way it could have gone. Each position is from the mover's view."""

    record: str
    names: list[str]
    from_position: bool
    """If this is true, the order of the decks is unknown, and each drawn card has to be named."""
    verdict: str | None
    verdict_code: Coded | None
    log: list[LogEntry]
    first: int
    """The positions before this one are left out."""
    positions: list[Position]


class ImportNote(Coded):
    """Tells of a line, or a part of one, that was skipped, kept as a remark or interpreted."""

    line: int
    kind: Kind
    text: str
    reading: str | None
    """The strict text that a line was read as, or null if it adds to the line before."""
    sentence: str


class ImportedLine(Line):
    notes: list[ImportNote]


class ImportedTable(Table):
    notes: list[ImportNote]


class Question(TypedDict):
    """Asks which card was drawn. The caller sends the request again with one of `cards`."""

    level: int
    deck: int
    """The id of the deck, which is its level, or 3 more for a deck of the Orient."""
    cards: list[int]
    blind: bool
    """The card may stay unseen, because it is a blind reserve."""
    may_be_none: bool
    """The real deck may be empty, so `none` is an answer too."""
    place: int
    count: int
    """The move draws `count` cards, and `place` of them are named so far."""


class ExplainedMove(Coded):
    move: Move
    deed: str
    """The move as an instruction without a full stop, such as "box 1 onyx"."""
    deed_code: Coded
    reason: str
    """A sentence or two on what speaks for the move. `code` and `params` say it as data."""


class LineStep(Move):
    seat: int


class Candidate(ExplainedMove):
    continuation: list[LineStep]
    """The steps that are expected next. They stop where an unseen card would matter."""
    chances: list[float]
    """Each seat's chance to win after the move."""
    wins_in: int | None
    """The move is proven to win within this many of the mover's turns, counting this one."""


class Best(TypedDict):
    simulations: int
    final: bool
    moves: list[Candidate]
    others: list[Candidate]
    """The record's next move and those in `also`, unless they are among `moves`."""


class Estimate(TypedDict):
    """A mean with its 95% interval."""

    mean: float
    low: float
    high: float


class Contrast(TypedDict):
    first: Estimate
    second: Estimate
    difference: Estimate
    """The first less the second, measured draw by draw."""


class Comparison(TypedDict):
    """How two lines ended for the mover, over the same draws."""

    draws: int
    first: list[LineStep]
    """The steps of the line that were played before the engine took over."""
    second: list[LineStep]
    wins: Contrast
    points: Contrast
    cards: Contrast
    turns: Contrast
    """The mover's own turns until the end, counting this one."""
