"""The JSON that the routes of tables accept and send."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from splendor.rules.variant import STANDARD_TARGET
from splendor.server.schemas import Goal, LogEntry, Position, Rules, SoloLevel, Strict, Takes


class MySeat(Strict):
    kind: Literal["me"]
    name: str


class FriendSeat(Strict):
    kind: Literal["friend"]


class BotSeat(Strict):
    kind: Literal["bot"]
    bot: str


class Clock(Strict):
    """Either `seconds` for each player's whole game, or `days` for each turn."""

    seconds: float | None = Field(None, ge=5, le=36_000)
    increment: float = Field(0, ge=0, le=3_600, description="Seconds added after each turn.")
    days: int | None = Field(None, ge=1, le=30)


class NewTable(Strict):
    seats: list[Annotated[MySeat | FriendSeat | BotSeat, Field(discriminator="kind")]]
    first: int | Literal["random"] = Field(
        0, description="A place in `seats`; their order is turned so that it starts."
    )
    solo: SoloLevel | None = None
    goal: Goal | None = None
    target: int = STANDARD_TARGET
    takes: Takes = "three"
    extra_nobles: bool = Field(False, description="Nobles 11 and 12 join the draw. Not in solo.")
    seed: int | None = Field(None, description="Only where one person plays.")
    winnable: bool = Field(False, description="In solo, a deal that is proven winnable.")
    clock: Clock | None = None
    rated: bool = Field(False, description="With no `clock`, it has three days for each turn.")
    listed: bool = Field(False, description="The lobby shows it while a seat is open.")


class Retry(Strict):
    turn: int = Field(1, description="The moves before this turn are played again.")


class Sit(Strict):
    name: str


class Play(Strict):
    move: str
    version: int


class Undo(Strict):
    version: int


class Resign(Strict):
    seat: int


class HandOver(Strict):
    bot: str


Status = Literal["waiting", "playing", "over"]
Kind = Literal["solo", "bots", "device", "link"]
Left = Literal["resigned", "replaced", "timeout"]
Termination = Literal["resignation", "timeout", "forfeit", "round cap", "abandoned"]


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


class SeatKey(TypedDict):
    key: str
