"""The ways to open a table. Each returns the table's first event, which holds the shuffled deal."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field

from splendor import RecordError, dumps
from splendor.display.text import UNNAMED
from splendor.messages import Message
from splendor.records.from_position.following import deal_unknown_reserves
from splendor.records.from_position.game import PositionGame
from splendor.records.from_position.shuffled import ShuffledGame
from splendor.records.importers.notes import Imported
from splendor.records.old_records import upgrade
from splendor.records.parser import parse_strict
from splendor.records.reading import import_game
from splendor.rules.deal import shuffle_deal
from splendor.rules.game import BotSeat as SeatedBot
from splendor.rules.game import Game
from splendor.rules.handovers import free_name, hand_over, revert_after
from splendor.rules.variant import Rules
from splendor.server.infra.errors import Invalid, as_invalid
from splendor.server.infra.limits import LONGEST_GAME, MOST_HANDOVERS
from splendor.server.players.identity import Visitor, new_secret, random_letters
from splendor.server.players.names import checked_name, distinct_names, mended_name
from splendor.server.players.results import Origin
from splendor.server.practice.facts import Drilled, PlayedOn
from splendor.server.schemas import RuleFields, Strict
from splendor.server.tables.actions.seating import name_for_bot
from splendor.server.tables.table import (
    SLOW,
    Clock,
    Clocks,
    Denied,
    Event,
    Holder,
    NotYours,
    Table,
    Terms,
    time_control,
)
from splendor.solo import codes
from splendor.solo.challenge import Challenge


class Transferred(Struct, frozen=True):
    """The table came from an export, so its record holds all that was played elsewhere."""

    imported: bool
    """Whether it was an imported game there, which nobody had played at that table."""
    seconds_left: tuple[float, ...]
    """The time on each seat's clock, if there are clocks."""
    first_record: str | None
    """The record with which the original table was opened, if that was by playing on."""


class Opened(Event, frozen=True):
    """The first event of every table."""

    record: str
    """The rules, names, bots and deal, and any moves that were played before."""
    holders: list[Holder | None]
    host: Visitor
    members: list[Visitor]
    origin: Origin
    code: str | None = None
    """The code of a solo deal, which includes its winning line."""
    day: str | None = None
    invited: tuple[int, ...] = ()
    terms: Terms = Terms()
    played_on: PlayedOn | None = None
    drilled: Drilled | None = None
    transferred: Transferred | None = None
    bot_accounts: tuple[str, ...] = ()

    @property
    def first_record(self) -> str:
        """Returns the record from which another try at a played-on position starts."""
        return (self.transferred and self.transferred.first_record) or self.record

    def new_table(self, id: str, game: Game | None = None) -> Table:
        """Returns the table. A caller who has the record's `game` saves reading it again."""
        game, challenge, control = game or parse_strict(self.record), None, self.terms.clock
        if len(self.holders) != len(game.names):
            raise ValueError("the seats do not match the record")
        if isinstance(game, PositionGame) and self.played_on and self.played_on.shuffle is not None:
            game = ShuffledGame(game, self.played_on.shuffle)
        if game.rules.solo:
            challenge = codes.decode(self.code) if self.code else Challenge.of(game)
        copied = self.transferred
        seconds = (control.at_start,) * len(self.holders) if control else ()
        return Table(
            id=id,
            game=game,
            holders=list(self.holders),
            host=self.host,
            members=frozenset(self.members),
            origin=self.origin,
            challenge=challenge,
            day=self.day,
            terms=self.terms,
            clocks=Clocks(copied.seconds_left if copied else seconds) if control else None,
            invited=frozenset(self.invited),
            imported=copied.imported if copied else self.origin == "record" and game.over,
            is_transferred=copied is not None,
            bot_accounts=frozenset(self.bot_accounts),
            waiting_since=self.uptime,
        )


class MySeat(Strict):
    kind: Literal["me"]
    name: str


class FriendSeat(Strict):
    kind: Literal["friend"]


class BotSeat(Strict):
    kind: Literal["bot"]
    bot: str


class NewTable(RuleFields):  # type: ignore[misc,valid-type]
    seats: list[Annotated[MySeat | FriendSeat | BotSeat, Field(discriminator="kind")]]
    first: int | Literal["random"] = Field(
        0, description="The index in `seats` of the player who starts. The others follow in order."
    )
    seed: int | None = Field(None, description="It is only allowed if one person plays.")
    winnable: bool = Field(False, description="Asks for a solo deal that is proven winnable.")
    clock: Clock | None = None
    rated: bool = Field(False, description="With no `clock`, it has three days for each turn.")
    listed: bool = Field(False, description="The lobby shows it while a seat is open.")


class _Seat(NamedTuple):
    """A seat with neither a visitor nor a bot is open."""

    name: str = ""
    visitor: Visitor | None = None
    bot: str | None = None


def new_id() -> str:
    return random_letters(12)


def new_holder(visitor: Visitor) -> Holder:
    return Holder(visitor, new_secret())


def rules_of(request: NewTable) -> Rules:
    with as_invalid():
        return Rules.from_json(dict(request))


def _terms_of(request: NewTable) -> Terms:
    kinds = sorted(seat.kind for seat in request.seats)
    if request.rated and kinds != ["friend"] * max(1, len(kinds) - 1) + ["me"]:
        raise Invalid(Message("tables.rated_needs_friends"))
    if request.listed and "friend" not in kinds:
        raise Invalid(Message("tables.listed_needs_open_seat"))
    clock = time_control(request.clock) or (SLOW if request.rated else None)
    return Terms(clock, request.rated, request.listed)


def new_table(request: NewTable, host: Visitor, bots: Sequence[str]) -> Opened:
    """Deals a plain shuffle. For a winnable deal, the caller then uses `with_deal`."""
    players, rules = len(request.seats), rules_of(request)
    with as_invalid():
        rules.check_players(players)
    if request.winnable and not rules.solo:
        raise Invalid(Message("tables.winnable_needs_solo"))
    people = [seat.kind for seat in request.seats if seat.kind != "bot"]
    if rules.solo and people != ["me"]:
        raise Invalid(Message("tables.solo_seat_is_yours"))
    if not people:
        raise Invalid(Message("tables.no_person"))
    if request.seed is not None and people != ["me"]:
        raise Invalid(Message("tables.seed_with_others"))
    first = secrets.randbelow(players) if request.first == "random" else request.first
    if first not in range(players):
        raise Invalid(Message("tables.starter_has_no_seat"))
    seats = _told_apart([_seat(seat, host, bots) for seat in request.seats])
    return _dealt(rules, _terms_of(request), seats[first:] + seats[:first], host, request.seed)


def paired_table(rules: Rules, terms: Terms, players: Sequence[tuple[Visitor, str]]) -> Opened:
    """Opens a table for people whom a league has paired. The first of them starts."""
    seats = _told_apart([_Seat(name, visitor) for visitor, name in players])
    return _dealt(rules, terms, seats, players[0][0])


def require_rematch_allowed(table: Table, visitor: Visitor) -> None:
    if visitor not in table.members:
        raise NotYours(Message("tables.rematch_by_another"))
    table.require_over()


def rematch_of(table: Table, asker: Visitor, names: Mapping[Visitor, str]) -> Opened:
    """Opens a rematch, to which the asker invites the other people. The next seat starts.

    A person who left their seat to a bot gets it back, and the seat of one who has deleted the game
    is open. `names` replace the names of the last game.
    """
    seats = []
    for seat, (name, holder) in enumerate(zip(table.game.names, table.holders)):
        if holder is None:
            seats.append(_Seat(name, bot=table.bot_at(seat)))
        elif holder.visitor in table.members:
            name = names.get(holder.visitor) or table.left_by(seat) or name
            seats.append(_Seat(name, holder.visitor))
        else:
            seats.append(_Seat())
    first, *others = _told_apart(seats)
    seats = [*others, first]
    invited = (place for place, seat in enumerate(seats) if seat.visitor not in (None, asker))
    is_rated = table.terms.rated and len(table.holders_of(table.seats)) == len(seats)
    opened = _dealt(table.game.rules, Terms(table.terms.clock, is_rated), seats, asker)
    return replace(opened, invited=tuple(invited))


def solo_table(
    challenge: Challenge,
    game: Game,
    player: Visitor,
    origin: Origin = "shuffle",
    day: str | None = None,
) -> Opened:
    code = codes.encode(challenge)
    return Opened(dumps(game), [new_holder(player)], player, [player], origin, code, day)


def with_deal(solo: Opened, challenge: Challenge) -> Opened:
    """Returns the same solo table with another deal."""
    game = challenge.new_game(parse_strict(solo.record).names[0])
    return replace(solo, record=dumps(game), code=codes.encode(challenge))


def _seat(seat: MySeat | FriendSeat | BotSeat, host: Visitor, bots: Sequence[str]) -> _Seat:
    match seat:
        case MySeat():
            return _Seat(checked_name(seat.name), host)
        case BotSeat():
            return _Seat(name_for_bot(seat.bot, bots), bot=seat.bot)
    return _Seat()


def _told_apart(seats: list[_Seat]) -> list[_Seat]:
    names = distinct_names(seat.name for seat in seats)
    return [seat._replace(name=name) for seat, name in zip(seats, names)]


def _dealt(
    rules: Rules, terms: Terms, seats: list[_Seat], host: Visitor, seed: int | None = None
) -> Opened:
    deal = shuffle_deal(len(seats), seed, rules)
    game = Game.from_deal(rules, [seat.name for seat in seats], deal)
    if terms.league_name:
        game.headers = [("Event", terms.league_name)]
    game.bots = {place: SeatedBot(seat.bot) for place, seat in enumerate(seats) if seat.bot}
    holders = [new_holder(seat.visitor) if seat.visitor else None for seat in seats]
    members = {host, *(holder.visitor for holder in holders if holder)}
    origin: Origin = "shuffle" if seed is None else "retry"
    return Opened(dumps(game), holders, host, sorted(members), origin, terms=terms)


def read_game(record: str | bytes) -> Game:
    return imported(record).game


def imported(record: str | bytes, strict: bool = False) -> Imported:
    """Returns a game that is fit for a table. With `strict`, only our own format is read."""
    try:
        game, notes = (parse_strict(record), []) if strict else import_game(record)
    except RecordError as error:
        raise Invalid(Message("tables.unreadable_record", cause=error.message)) from None
    return Imported(fit_for_table(game), notes)


def fit_for_table(game: Game) -> Game:
    """Mends the names of a game that was read from a file, or refuses it if it is too long."""
    if game.state.turn > LONGEST_GAME:
        raise Invalid(Message("tables.game_too_long", most=LONGEST_GAME))
    if len(game.handovers) > MOST_HANDOVERS:
        raise Denied(Message("tables.too_many_handovers"))
    upgrade(game)  # An old link holds a record in the strict format.
    game.names = distinct_names(map(mended_name, game.names))
    game.handovers = [h._replace(name=mended_name(h.name)) for h in game.handovers]
    return game


def rewound(game: Game, steps: int) -> Game:
    """Returns a copy of the game as it stood after so many steps, with the players of that time."""
    if steps > game.step_count:
        raise Invalid(Message("tables.no_such_step", count=game.step_count))
    earlier = game.copy()
    revert_after(earlier, steps)
    for _ in range(game.step_count - steps + bool(game.termination)):
        earlier.undo()
    return earlier


def table_from_record(record: str | bytes, host: Visitor, bots: Sequence[str]) -> Opened:
    return table_from_game(read_game(record), host, bots)


def table_from_game(game: Game, host: Visitor, bots: Sequence[str]) -> Opened:
    game.bots = {seat: bot for seat, bot in game.bots.items() if bot.name in bots}
    return _recorded(game, host)


def retry_of(table: Table, visitor: Visitor, turn: int) -> Opened:
    old = table.game
    if old.rules.solo and old.starts_from_position and (visitor, turn) == (table.host, 1):
        return _recorded(rewound(old, 0), visitor)
    challenge = table.require_solo()
    if visitor != table.host:
        raise NotYours(Message("tables.retry_by_another"))
    game = challenge.new_game(old.names[0])
    for before, move, _ in old.steps():
        if before.turn + 1 < turn:
            game.play(move)
    if game.over or game.state.turn + 1 != turn:
        raise Invalid(Message("tables.no_such_turn"))
    if turn > 1:
        game.assisted = old.assisted | {"hindsight"}
    origin: Origin = "record" if table.origin == "record" else "retry"
    return solo_table(challenge, game, visitor, origin, table.day)


def played_on(game: Game, seat: int, bot: str, host: Visitor, bots: Sequence[str]) -> Opened:
    """Seats the host in one seat and a bot in every other. The game counts in no results."""
    if game.over:
        raise Invalid(Message("tables.play_on_when_over"))
    if seat not in range(len(game.names)):
        raise Invalid(Message("tables.play_on_no_such_seat"))
    rival = name_for_bot(bot, bots) if len(game.names) > 1 else ""
    if isinstance(game, PositionGame):
        with as_invalid():
            deal_unknown_reserves(game)
    for place in range(len(game.names)):
        wanted = None if place == seat else bot
        if wanted != (game.bots[place].name if place in game.bots else None):
            name = free_name(game, rival if wanted else UNNAMED)
            hand_over(game, place, "played on", name, wanted)
    game.assisted.add("analysis")
    return _recorded(game, host)


def _recorded(game: Game, host: Visitor) -> Opened:
    holders = [None if seat in game.bots else new_holder(host) for seat in range(len(game.names))]
    with as_invalid():
        return Opened(dumps(game), holders, host, [host], "record")
