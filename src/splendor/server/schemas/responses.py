"""The JSON that the server sends. The page's copies are the `types.ts` files in `web/src`."""

from typing import Literal

from typing_extensions import TypedDict  # Pydantic cannot read typing's before Python 3.12.

from splendor.analysis.reviews.report import Decision, Mark, SeatReport
from splendor.rules.state import Step

Counts = dict[str, int]
"""By letter: W, U, G, R, K, and for tokens Y."""
Verb = Literal["take", "reserve", "buy", "pass", "return", "noble", "box"]
Status = Literal["waiting", "playing", "over"]
Kind = Literal["solo", "bots", "device", "link"]
Reach = Literal["computer", "network", "public"]


class Card(TypedDict):
    id: int
    level: int
    bonus: str
    points: int
    cost: Counts


class Noble(TypedDict):
    id: int
    points: int
    needs: Counts


class Share(TypedDict):
    url: str
    reach: Reach


class Limits(TypedDict):
    name: int
    tokens: int
    hand: int
    bonus_goal: int


class Odds(TypedDict):
    """The shares of `deals` won by the solver, which sees the decks, and by the fair bot."""

    level: str
    goal: str
    winnable: bool
    solver: float
    bot: float
    deals: int


class About(TypedDict):
    cards: list[Card]
    nobles: list[Noble]
    bots: list[str]
    share: Share
    limits: Limits
    solo_turns: dict[str, int]
    odds: list[Odds]


class Rules(TypedDict):
    solo: str | None
    goal: str | None
    target: int
    takes: str


class PlayerView(TypedDict):
    tokens: Counts
    cards: list[int]
    reserved: list[int]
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
    bank: Counts
    market: list[list[int | None]]
    decks: list[int]
    nobles: list[int]
    players: list[PlayerView]


class Move(TypedDict):
    """A move with its parts. `card` is minus the level for the top of a deck."""

    move: str
    verb: Verb
    card: int | None
    tokens: str
    noble: int | None


class LogEntry(Move):
    """A step that was played. `noble` is also set when one came by itself after it."""

    turn: int
    seat: int
    text: str


class Position(TypedDict):
    """A view, and all that follows from it by the rules."""

    view: View
    legal: list[Move]
    bonuses: list[Counts]
    missing: dict[str, str]
    refusals: dict[str, str]
    last_round: bool


class Seat(TypedDict):
    name: str
    bot: str | None
    open: bool
    mine: bool
    present: bool
    warming: bool


class SoloDeal(TypedDict):
    """`code` spells out the decks, so it comes only once the game is over."""

    par: int | None
    arranged: bool
    day: str | None
    retry: bool
    code: str | None


class Table(TypedDict):
    """A table as the caller may see it."""

    id: str
    version: int
    status: Status
    kind: Kind
    rules: Rules
    seats: list[Seat]
    host: bool
    watchers: int
    position: Position | None
    log_from: int
    """How many entries come before `log`: 0, except on a socket opened with `log=new`."""
    log: list[LogEntry]
    can_undo: bool
    assisted: list[str]
    verdict: str | None
    rematch: str | None
    deal: SoloDeal | None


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


class SoloResults(TypedDict):
    """First attempts without help, and apart from them retries and assisted games."""

    level: str
    goal: str
    played: int
    won: int
    fewest_turns: int | None
    other_played: int
    other_won: int


class Replay(TypedDict):
    """`positions[n]` follows n entries of `log`."""

    positions: list[Position]
    log: list[LogEntry]


class Solution(Replay):
    """A won game. The solver's moves begin after `start` entries of `log`."""

    start: int


class Hindsight(TypedDict):
    turn: int | None
    proven: bool


class Hint(TypedDict):
    version: int
    move: Move
    deed: str
    reason: str


class Review(TypedDict):
    """`decisions` follow the `first` steps of the log. `seats` come once all are reviewed."""

    first: int
    decisions: list[Decision]
    seats: list[SeatReport] | None


class Attempt(TypedDict):
    accepted: bool
    mark: Mark
    loss: float


class Daily(TypedDict):
    level: str
    table: str | None
    over: bool
    won_in: int | None
    streak: int


class SharedDeal(TypedDict):
    rules: Rules
    par: int | None
    arranged: bool
    seen: bool


class SeatKey(TypedDict):
    key: str


class Problem(TypedDict):
    detail: str
