"""The JSON that the server sends."""

from typing import Literal

from typing_extensions import TypedDict  # Pydantic cannot read typing's before Python 3.12.

from splendor.analysis.reviews.report import Decision, Mark, SeatReport
from splendor.rules.position import Step
from splendor.server.schemas.fields import (
    Gem,
    GemCounts,
    Goal,
    LevelCounts,
    SoloLevel,
    Takes,
    TokenCounts,
)

Verb = Literal["take", "reserve", "buy", "pass", "return", "noble", "box"]
Status = Literal["waiting", "playing", "over"]
Kind = Literal["solo", "bots", "device", "link"]
Reach = Literal["computer", "network", "public"]


class Card(TypedDict):
    id: int
    level: int
    bonus: Gem
    points: int
    cost: GemCounts


class Noble(TypedDict):
    id: int
    points: int
    needs: GemCounts


class Share(TypedDict):
    """Where links to this server start, and who can open them."""

    url: str
    """With no final slash."""
    reach: Reach


class Limits(TypedDict):
    name: int
    tokens: int
    hand: int
    bonus_goal: int


class Odds(TypedDict):
    """The shares of `deals` won by the solver, which sees the decks, and by the fair bot."""

    level: SoloLevel
    goal: Goal
    winnable: bool
    solver: float
    bot: float
    deals: int


class About(TypedDict):
    cards: list[Card]
    nobles: list[Noble]
    bots: list[str]
    """The built-in ones, weakest first, and then those that this server adds."""
    share: Share
    limits: Limits
    solo_turns: LevelCounts
    """How many turns the tokens last."""
    odds: list[Odds]
    """Only what has been measured, under the standard rules."""


class Rules(TypedDict):
    solo: SoloLevel | None
    goal: Goal | None
    target: int
    takes: Takes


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


class Seat(TypedDict):
    name: str
    """Empty while the seat is open."""
    bot: str | None
    open: bool
    mine: bool
    present: bool
    """A bot, or a person with a live connection."""
    warming: bool
    """A bot that the table waits for while the engine is compiled, or its program starts."""


class SoloDeal(TypedDict):
    par: int | None
    """The turns of the shortest win found; null unless the deal is proven winnable."""
    arranged: bool
    day: str | None
    """The date of a daily deal."""
    retry: bool
    code: str | None
    """It spells out the decks, so it comes only once the game is over."""


class Table(TypedDict):
    """A table as the caller may see it."""

    id: str
    version: int
    """Grows with every change but presence. A move names the version that it answers."""
    status: Status
    kind: Kind
    """Solo; one person against bots; several people on one device; or friends by link."""
    rules: Rules
    seats: list[Seat]
    """In turn order."""
    host: bool
    """Whether the caller is the host."""
    watchers: int
    position: Position | None
    """Null while waiting. The view is of the caller's seat. With several, it is of the one to
    move, or a spectator's when none of them is."""
    log_from: int
    """How many entries come before `log`: 0, except on a socket opened with `log=new`."""
    log: list[LogEntry]
    can_undo: bool
    assisted: list[str]
    verdict: str | None
    """Who won and why, once it is over."""
    rematch: str | None
    """The table that follows this one, once a player has asked for it."""
    deal: SoloDeal | None
    """In solo."""


class SummarySeat(TypedDict):
    name: str
    bot: str | None
    mine: bool
    points: int


class Summary(TypedDict):
    id: str
    status: Status
    kind: Kind
    rules: Rules
    seats: list[SummarySeat]
    turn: int
    my_turn: bool
    winners: list[int]
    assisted: list[str]
    updated: float
    """Seconds since 1970, with a fraction. Pass the last as `before` for the next page."""


class SoloResults(TypedDict):
    """The caller's finished solo games at a level and goal."""

    level: SoloLevel
    goal: Goal
    played: int
    """First attempts without help."""
    won: int
    fewest_turns: int | None
    other_played: int
    """Retries and assisted games."""
    other_won: int


class Replay(TypedDict):
    """`positions[n]` follows n entries of `log`."""

    positions: list[Position]
    log: list[LogEntry]


class Solution(Replay):
    """A won game. The solver's moves begin after `start` entries of `log`."""

    start: int


class Hindsight(TypedDict):
    """Where a lost solo game could still be won."""

    turn: int | None
    """The last turn, counted from 1, at whose start the solver found a win."""
    proven: bool
    """Whether no later turn can be won; with no `turn`, whether none can."""


class Hint(TypedDict):
    version: int
    """Of the table, now that it is marked assisted."""
    move: Move
    deed: str
    reason: str


class Review(TypedDict):
    """One decision for each entry of the log. Chances and losses run from 0 to 1."""

    first: int
    """The place in the log of the first of `decisions`."""
    decisions: list[Decision]
    seats: list[SeatReport] | None
    """Null until every decision is reviewed."""


class Attempt(TypedDict):
    accepted: bool
    mark: Mark
    loss: float


class Daily(TypedDict):
    level: SoloLevel
    table: str | None
    over: bool
    won_in: int | None
    streak: int
    """Days in a row won at the first attempt, without help."""


class SharedDeal(TypedDict):
    rules: Rules
    par: int | None
    arranged: bool
    seen: bool
    """Whether the caller has met the deal before."""


class SeatKey(TypedDict):
    key: str


class Problem(TypedDict):
    detail: str
