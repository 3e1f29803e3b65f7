"""The JSON that the server sends."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # Pydantic cannot read typing's before Python 3.12.

from splendor.analysis.reviews.decision import Decision, Mark
from splendor.analysis.reviews.report import SeatReport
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
Left = Literal["resigned", "replaced", "timeout"]
Termination = Literal["resignation", "timeout", "forfeit", "round cap", "abandoned"]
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
    extra_nobles: list[Noble]
    """Those of the house rule."""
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


class Seat(TypedDict):
    name: str
    """Of whoever plays the seat now. Empty while it is open."""
    bot: str | None
    open: bool
    mine: bool
    """Whether the caller plays it."""
    held: bool
    """Whether it is the caller's, or was until they left it to a bot."""
    left: Left | None
    """How its person left. They have lost, unless they were replaced and take the seat back."""
    left_by: str | None
    """That person's name."""
    invited: bool
    """In a rematch: its person has neither joined nor moved yet, and may decline."""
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


class TimeControl(TypedDict):
    """As in `NewTable`: `days` for each turn, or else `seconds` and `increment`. The rest are 0."""

    seconds: float
    increment: float
    days: int


class Terms(TypedDict):
    clock: TimeControl | None
    rated: bool
    listed: bool
    league: str | None


class Times(TypedDict):
    """As they stood when this was sent."""

    left: list[float | None]
    """Each seat's seconds; null for a bot that has taken over."""
    running: int | None
    """The seat whose clock runs. None does until every person has had a turn."""


class Table(Terms):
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
    times: NotRequired[Times]
    """With a clock."""
    assisted: list[str]
    verdict: str | None
    """Who won and why, once it is over."""
    termination: Termination | None
    """An end that was no move. It came in the turn after the view's `turn` finished ones."""
    rematch: str | None
    """The table that follows this one, once a player has asked for it. It may be deleted since."""
    declined_by: list[str]
    """The names of those who declined this rematch. It is empty unless the table is waiting and
    the caller has a seat."""
    imported: bool
    """Whether it was opened from the record of a finished game. No seat is then the caller's."""
    freed: bool
    """Whether another player freed the caller's seat before the start, and they have none now."""
    deal: SoloDeal | None
    """In solo."""


class SummarySeat(TypedDict):
    """The fields but `points` are as in `Seat`."""

    name: str
    bot: str | None
    mine: bool
    held: bool
    left: Left | None
    left_by: str | None
    invited: bool
    points: int


class Summary(Terms):
    id: str
    status: Status
    kind: Kind
    rules: Rules
    seats: list[SummarySeat]
    turn: int
    my_turn: bool
    seconds_left: float | None
    """On the running clock of the person to move."""
    host: bool
    day: str | None
    """The date of a daily deal."""
    termination: Termination | None
    winners: list[int]
    assisted: list[str]
    declined_by: list[str]
    imported: bool
    """This and `declined_by` mean the same as in `Table`."""
    updated: float
    """Seconds since 1970, with a fraction. Pass the last as `before` for the next page."""


class SoloResults(TypedDict):
    """The caller's finished solo games at a level and goal, under the standard rules."""

    level: SoloLevel
    goal: Goal
    played: int
    """First attempts without help."""
    won: int
    fewest_turns: int | None
    other_played: int
    """Retries and assisted games."""
    other_won: int


class HouseResults(SoloResults):
    """The same for one set of house rules."""

    target: int
    takes: Takes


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
    """For each seat, of whoever played it last. Null until every decision is reviewed."""
    earlier: list[SeatReport]
    """Of the others who played a seat: a person who left, or a bot that stood in. With `seats`."""


class Lines(TypedDict):
    """The play expected after a faulted move, and after the better one, as its mover could know
    it: a card that would be drawn is left out."""

    better: Replay
    played: Replay


class Attempt(TypedDict):
    accepted: bool
    mark: Mark
    loss: float


class UnfinishedDaily(TypedDict):
    day: str
    table: str
    streak: int
    """The streak that a win there goes on with."""


class Daily(TypedDict):
    level: SoloLevel
    table: str | None
    """That of the first attempt, or once that is deleted, of the latest retry."""
    seen: bool
    """Whether the caller has begun this deal. With no `table`, another go is a retry."""
    over: bool
    won_in: int | None
    streak: int
    """Days in a row won at the first attempt, without help."""
    yesterday: UnfinishedDaily | None
    """The game of the day before, while it is unfinished and can still count."""


class SharedDeal(TypedDict):
    rules: Rules
    par: int | None
    arranged: bool
    seen: bool
    """Whether the caller has met the deal before."""
    table: str | None
    """The caller's first game on this deal, while it is unfinished. Another would spoil it."""
    day: str | None
    """Set if this is a current daily deal. It is then played as the caller's daily."""


class SeatKey(TypedDict):
    key: str


class Problem(TypedDict):
    detail: str
