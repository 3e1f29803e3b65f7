"""New tables. Each way to open one gives its first event, with the shuffle in it."""

import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from splendor import dumps, loads
from splendor.display.names import public_name
from splendor.rules.deal import Deal, shuffle_deal
from splendor.rules.game import BotSeat, Game
from splendor.rules.variant import STANDARD_TARGET, Rules
from splendor.server.players.identity import Visitor, new_secret
from splendor.server.players.keys import random_letters
from splendor.server.players.results import Origin
from splendor.server.schemas import requests
from splendor.server.tables.denial import Denied, Reason, by_the_rules
from splendor.server.tables.events import Opened
from splendor.server.tables.names import checked_name, distinct_names
from splendor.server.tables.seating import name_for_bot
from splendor.server.tables.table import Holder, Table
from splendor.server.tables.terms import Terms, terms_of
from splendor.solo import codes
from splendor.solo.challenge import Challenge


class _Seat(NamedTuple):
    """A person or a bot. With neither, the seat is open."""

    name: str = ""
    visitor: Visitor | None = None
    bot: str | None = None


def new_id() -> str:
    return random_letters(12)


def new_holder(visitor: Visitor) -> Holder:
    return Holder(visitor, new_secret())


def checked_rules(
    solo: str | None,
    goal: str | None,
    target: int = STANDARD_TARGET,
    takes: str = "three",
    extra_nobles: bool = False,
) -> Rules:
    with by_the_rules():
        return Rules(solo, "points" if solo and goal is None else goal, target, takes, extra_nobles)


def rules_of(request: requests.NewTable) -> Rules:
    return checked_rules(
        request.solo, request.goal, request.target, request.takes, request.extra_nobles
    )


def new_table(request: requests.NewTable, host: Visitor, bots: Sequence[str]) -> Opened:
    """On a plain shuffle."""
    players, rules = len(request.seats), rules_of(request)
    with by_the_rules():
        rules.check_players(players)
    if request.winnable and not rules.solo:
        raise Denied(Reason.WINNABLE_NEEDS_SOLO)
    people = [seat.kind for seat in request.seats if seat.kind != "bot"]
    if rules.solo and people != ["me"]:
        raise Denied(Reason.SOLO_SEAT_IS_YOURS)
    if not people:
        raise Denied(Reason.NO_PERSON)
    if request.seed is not None and people != ["me"]:
        raise Denied(Reason.SEED_WITH_OTHERS)
    first = secrets.randbelow(players) if request.first == "random" else request.first
    if first not in range(players):
        raise Denied(Reason.STARTER_HAS_NO_SEAT)
    seats = [_seat(seat, host, bots) for seat in request.seats]
    names = distinct_names(seat.name for seat in seats)
    seats = [seat._replace(name=name) for seat, name in zip(seats, names)]
    origin: Origin = "shuffle" if request.seed is None else "retry"
    deal = shuffle_deal(players, request.seed, rules.nobles)
    opened = _opened(rules, seats[first:] + seats[:first], deal, host, origin)
    return replace(opened, terms=terms_of(request))


def paired_table(rules: Rules, terms: Terms, players: Sequence[tuple[Visitor, str]]) -> Opened:
    """For people who were told to play each other. The first starts."""
    names = distinct_names(name for _, name in players)
    seats = [_Seat(name, visitor) for name, (visitor, _) in zip(names, players)]
    deal = shuffle_deal(len(seats), None, rules.nobles)
    return replace(_opened(rules, seats, deal, players[0][0], "shuffle"), terms=terms)


def require_rematch_allowed(table: Table, visitor: Visitor) -> None:
    if visitor not in table.members:
        raise Denied(Reason.REMATCH_BY_ANOTHER)
    table.require_over()


def rematch_of(table: Table, asker: Visitor, names: Mapping[Visitor, str]) -> Opened:
    """People get their seats back from bots, and the others are invited by whoever asks.

    The seat of one who has deleted the game is open. `names` replace those of the last game.
    """
    seats = []
    for seat, (name, holder) in enumerate(zip(table.game.names, table.holders)):
        if holder is None:
            seats.append(_Seat(name, bot=table.bot_at(seat)))
        elif holder.visitor in table.members:
            name = names.get(holder.visitor) or public_name(table.left_by(seat) or name)
            seats.append(_Seat(name, holder.visitor))
        else:
            seats.append(_Seat())
    seats = [s._replace(name=n) for s, n in zip(seats, distinct_names(s.name for s in seats))]
    seats = seats[1:] + seats[:1]
    rules = table.game.rules
    opened = _opened(rules, seats, shuffle_deal(len(seats), None, rules.nobles), asker, "shuffle")
    invited = (place for place, seat in enumerate(seats) if seat.visitor not in (None, asker))
    is_rated = table.terms.rated and len(table.holders_of(table.seats)) == len(seats)
    return replace(opened, invited=tuple(invited), terms=Terms(table.terms.clock, is_rated))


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
    """The same solo table, on another deal."""
    game = challenge.new_game(loads(solo.record).names[0])
    return replace(solo, record=dumps(game), code=codes.encode(challenge))


def _seat(
    seat: requests.MySeat | requests.FriendSeat | requests.BotSeat,
    host: Visitor,
    bots: Sequence[str],
) -> _Seat:
    match seat:
        case requests.MySeat():
            return _Seat(checked_name(seat.name), host)
        case requests.BotSeat():
            return _Seat(name_for_bot(seat.bot, bots), bot=seat.bot)
    return _Seat()


def _opened(rules: Rules, seats: list[_Seat], deal: Deal, host: Visitor, origin: Origin) -> Opened:
    game = Game.from_deal(rules, [seat.name for seat in seats], deal)
    game.bots = {place: BotSeat(seat.bot) for place, seat in enumerate(seats) if seat.bot}
    holders = [new_holder(seat.visitor) if seat.visitor else None for seat in seats]
    members = {host, *(holder.visitor for holder in holders if holder)}
    return Opened(dumps(game), holders, host, sorted(members), origin)
