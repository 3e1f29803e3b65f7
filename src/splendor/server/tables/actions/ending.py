"""How a game ends, for one player or for all: resigning, timeouts, forfeits and closing."""

from splendor.messages import Message
from splendor.rules.game import Termination
from splendor.rules.handovers import give_to_bot
from splendor.server.infra.limits import LONGEST_GAME
from splendor.server.players.identity import Visitor
from splendor.server.tables.actions.seating import Leave, Unlisted
from splendor.server.tables.table import Clocks, Command, Denied, Event, Table

SUBSTITUTE = "novice"


def substitute_at(table: Table) -> str | None:
    """Returns the bot that takes a seat which is given up, or None if the game ends instead."""
    return SUBSTITUTE if len(table.seats) > 2 else None


class Resign(Command, frozen=True):
    visitor: Visitor
    seat: int

    def events(self, table: Table, now: float) -> list[Event]:
        table.require_player(self.visitor, self.seat)
        table.require_playing()
        if self.seat in table.invited:  # They never joined this rematch, so they only decline it.
            return Leave(self.visitor).events(table, now)
        if table.is_before_clocks:
            return [Abandoned()]
        return [Resigned(self.seat, substitute_at(table))]


class Resigned(Event, frozen=True):
    seat: int
    bot: str | None = None
    """The bot that takes the seat. If there is none, the game is over."""

    def apply(self, table: Table) -> None:
        if self.bot:
            give_to_bot(table.game, self.seat, "resigned", self.bot)
        else:
            table.game.terminate(Termination("resignation", self.seat))


class CheckTimeout(Command, frozen=True):
    def events(self, table: Table, now: float) -> list[Event]:
        if table.deadline is None or now < table.deadline:
            return []
        return [TimedOut(table.game.state.mover, substitute_at(table))]


class TimedOut(Event, frozen=True):
    seat: int
    bot: str | None = None

    def apply(self, table: Table) -> None:
        table.clocks = table.clocks and table.clocks.with_left(self.seat, 0, table.clocks.since)
        if self.bot:
            give_to_bot(table.game, self.seat, "timeout", self.bot)
        else:
            table.game.terminate(Termination("timeout", self.seat))


class Forfeited(Event, frozen=True):
    """A bot failed to move."""

    seat: int
    bot: str | None = None

    def apply(self, table: Table) -> None:
        if self.bot:
            give_to_bot(table.game, self.seat, "forfeited", self.bot)
        else:
            table.game.terminate(Termination("forfeit", self.seat))


class Close(Command, frozen=True):
    """Ends the game with no result."""

    only_before_clocks: bool = False
    undoable: bool = False

    def events(self, table: Table, now: float) -> list[Event]:
        if table.game.over:
            return []
        if self.only_before_clocks and not table.is_before_clocks:
            raise Denied(Message("tables.under_way"))
        return [Abandoned(self.undoable)]


class Abandoned(Event, frozen=True):
    """The game counts for nobody, because it was closed, or left before its clocks started."""

    undoable: bool = False

    def apply(self, table: Table) -> None:
        table.game.terminate(Termination("abandoned"))
        table.can_reopen = self.undoable


class ShowCards(Command, frozen=True):
    """Comes before anybody is shown the hidden cards of a finished game."""

    def events(self, table: Table, now: float) -> list[Event]:
        table.require_over()
        return [CardsShown()] if table.can_reopen else []


class CardsShown(Event, frozen=True):
    """Somebody has seen the hidden cards of a closed game, so it can never go on."""

    def apply(self, table: Table) -> None:
        table.can_reopen = False


class Reopen(Command, frozen=True):
    """Lets a game that was closed go on."""

    def events(self, table: Table, now: float) -> list[Event]:
        if table.game.termination != ("abandoned", None):
            raise Denied(Message("moderation.not_closed"))
        if not table.can_reopen:
            raise Denied(Message("moderation.cards_were_shown"))
        people = [holder.visitor for holder in table.holders if holder]
        if table.terms.is_personal and len(set(people)) < len(people):
            raise Denied(Message("moderation.rivals_have_joined"))
        players = (table.player_at(seat) for seat in table.seats if seat not in table.invited)
        if not table.members.issuperset(filter(None, players)):
            raise Denied(Message("moderation.player_has_left"))
        return [Reopened(now, as_retry=bool(table.challenge) and table.origin == "shuffle")]


class Reopened(Event, frozen=True):
    """The mover's clock goes back to the start of their step."""

    at: float
    as_retry: bool = False
    """A finished solo table shows the code of its deal, so it is no longer a first attempt."""

    def apply(self, table: Table) -> None:
        table.game.undo()
        table.can_reopen = False
        if self.as_retry:
            table.origin = "retry"
        table.members |= table.holders_of(table.invited)
        table.rematch, table.waiting_since = None, self.at
        if table.clocks and not table.is_before_clocks:
            table.clocks = Clocks(table.clocks.left, self.at)


def final_events(table: Table) -> list[Event]:
    """Returns the events that follow a command which ended the game or made it too long."""
    game = table.game
    if not game.over and game.state.turn < LONGEST_GAME:
        return []
    stopped = [] if game.over else [Stopped()]
    never_joined = sorted(table.holders_of(table.invited) & table.members)
    return [*stopped, *map(Unlisted, never_joined), Ended(game.winners)]


class Stopped(Event, frozen=True):
    """The game reached the most turns that a table allows."""

    def apply(self, table: Table) -> None:
        table.game.terminate(Termination("round cap"))


class Ended(Event, frozen=True):
    """The store writes the results to the ledger together with this event."""

    winners: tuple[int, ...]

    def apply(self, table: Table) -> None:
        if not table.game.over or table.game.winners != self.winners:
            raise ValueError("the moves do not lead to the stored result")


class LinkRematch(Command, frozen=True):
    """Points a finished table to the table of its rematch."""

    table: str

    def events(self, table: Table, now: float) -> list[Event]:
        return [RematchOpened(self.table)]


class RematchOpened(Event, frozen=True):
    table: str

    def apply(self, table: Table) -> None:
        table.rematch = self.table
