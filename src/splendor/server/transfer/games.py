"""Turns a table and a result into the items of an export, and such items back into them."""

import datetime
from typing import cast

from msgspec.structs import asdict

from splendor import dumps
from splendor.messages import Message
from splendor.rules.game import Game
from splendor.rules.handovers import give_to_bot
from splendor.rules.variant import Rules
from splendor.server.infra.errors import Invalid, as_invalid
from splendor.server.infra.limits import LONGEST_NAME
from splendor.server.ladder.names import is_marked
from splendor.server.players.identity import Visitor, new_visitor
from splendor.server.players.ledger import Entry
from splendor.server.players.results import Result
from splendor.server.practice.facts import Drilled, PlayedOn
from splendor.server.solo.daily import current_days
from splendor.server.tables.actions.ending import SUBSTITUTE
from splendor.server.tables.actions.playing import EXPORT_AID
from splendor.server.tables.opening import Opened, Transferred, fit_for_table, imported, new_holder
from splendor.server.tables.table import Holder, Table, Terms, TimeControl
from splendor.server.transfer import items
from splendor.server.transfer.keys import key_of
from splendor.solo import codes
from splendor.solo.challenge import Challenge


def is_private(table: Table, visitor: Visitor) -> bool:
    """Says whether nobody else has a part in the table, and nobody else can sit down at it."""
    people = table.members | table.holders_of(table.seats)
    if any(is_marked(bot.name) for bot in table.game.bots.values()):
        return False  # A connected bot plays for its owner.
    return people == {visitor} and not table.open_seats and not table.terms.is_personal


def travels_as_moves(table: Table) -> bool:
    """Says whether it is an unfinished game on a current daily deal, which needs no decks."""
    day = datetime.date.fromisoformat(table.day) if table.day else None
    return day is not None and day >= min(current_days()) and not table.game.over


def game_item(
    table: Table, opened: Opened, visitor: Visitor, updated: float, uptime: float
) -> items.Game:
    """Returns a finished or private table as an item, without what is stored beside its events."""
    game, challenge, is_secret = table.game, table.challenge, travels_as_moves(table)
    day = datetime.date.fromisoformat(table.day) if table.day else None
    item = items.Game(
        key=key_of(table.id),
        updated=updated,
        record=_daily_moves(game) if is_secret else dumps(game),
        seats=[_person(holder, visitor) for holder in table.holders],
        origin=table.origin,
        code=codes.encode(challenge) if challenge and challenge.line and not is_secret else None,
        day=day,
    )
    if table.clocks and table.terms.clock:
        left = [table.clocks.left_at(seat, game.to_move, uptime) for seat in table.seats]
        item.clock = items.Clock(left, **asdict(table.terms.clock))
    if facts := opened.played_on:
        item.played_on = items.PlayedOn(opened.first_record, **asdict(facts))
    if drilled := opened.drilled:
        item.drill = items.Drill(drilled.seed, drilled.accuracy, list(drilled.marks))
    return item


def _person(holder: Holder | None, visitor: Visitor) -> items.Person | None:
    if holder is None:
        return None
    return "me" if holder.visitor == visitor else "other"


def _daily_moves(game: Game) -> items.DailyMoves:
    moves = [str(move) for move in game.history]
    level = cast(items.Level, game.rules.solo)
    return items.DailyMoves(level, game.names[0], moves, sorted(game.assisted))


def replayed(item: items.Game, daily: Challenge | None) -> tuple[Game, str | None]:
    """Plays an item's moves by the rules. Returns the game and the code of its deal, if it has one.

    `daily` is the day's deal, if the item has only the moves of a daily game.
    """
    if isinstance(item.record, str):
        game = imported(item.record, strict=True).game
        with as_invalid():
            challenge = codes.decode(item.code) if item.code else None
        _require(not challenge or (challenge.rules, challenge.deal) == (game.rules, game.deal))
        if item.origin == "shuffle" and not game.assisted and not game.over:
            game.assisted.add(EXPORT_AID)  # Earlier releases wrote such decks without a mark.
        return game, item.code
    assert daily
    game = daily.new_game(item.record.name)
    game.assisted = set(item.record.assisted)
    with as_invalid():
        for move in item.record.moves:
            game.play(move)
    return fit_for_table(game), codes.encode(daily)


def opening_of(item: items.Game, game: Game, code: str | None, visitor: Visitor) -> Opened:
    """Returns the first event of a table that is the visitor's alone, unrated and in no league.

    Another person's seat goes to a made-up visitor, so that nobody here can claim it.
    """
    seats, clock, facts, drill = range(len(game.names)), item.clock, item.played_on, item.drill
    _require(len(item.seats) == len(seats) and (not clock or len(clock.left) == len(seats)))
    _require(not clock or bool(clock.seconds or clock.days))
    _require(all(len(bot.name) <= LONGEST_NAME for bot in game.bots.values()))
    _require(item.day is None or game.rules.solo is not None)
    if not game.over:
        _require(all(item.seats[seat] or seat in game.bots for seat in seats))
        _require("other" not in item.seats and not (drill or item.library))
        for seat in [seat for seat, bot in game.bots.items() if is_marked(bot.name)]:
            give_to_bot(game, seat, "replaced", SUBSTITUTE)  # A file cannot seat a connected bot.
    if item.library:
        _require(item.origin == "record" and item.library.seat in (None, *seats))
    if facts:
        _require(facts.seat in seats)
    with as_invalid():
        record = dumps(game)
        start = dumps(imported(facts.start, strict=True).game) if facts else None
    return Opened(
        record=record,
        holders=[
            who and new_holder(visitor if who == "me" else new_visitor()) for who in item.seats
        ],
        host=visitor,
        members=[visitor],
        origin=item.origin,
        code=code,
        day=str(item.day) if item.day else None,
        terms=Terms(TimeControl(clock.seconds, clock.increment, clock.days) if clock else None),
        played_on=PlayedOn(facts.position, facts.seat, facts.bot, facts.shuffle) if facts else None,
        drilled=Drilled(drill.seed, drill.accuracy, tuple(drill.marks)) if drill else None,
        transferred=Transferred(bool(item.library), tuple(clock.left) if clock else (), start),
    )


def result_item(entry: Entry) -> items.Result:
    result = entry.result
    return items.Result(
        key=key_of(result.table),
        ended=entry.ended,
        seat=result.seat,
        rivals=list(result.rivals),
        players=result.players,
        rules=dict(result.rules.to_json()),
        origin="shuffle" if result.origin == "shuffle" else "retry",
        assisted=result.assisted,
        won=result.won,
        points=result.points,
        turns=result.turns,
        day=datetime.date.fromisoformat(result.day) if result.day else None,
        left=result.left,
    )


def result_of(item: items.Result, table: str, visitor: Visitor) -> Result:
    """Returns a result with no place, which is therefore never rated."""
    try:
        rules = Rules.from_json(item.rules)
    except (TypeError, ValueError):
        raise Invalid(Message("transfer.impossible_result")) from None
    if max(item.seat, len(item.rivals)) >= item.players or (rules.solo and item.players > 1):
        raise Invalid(Message("transfer.impossible_result"))
    return Result(
        table=table,
        seat=item.seat,
        visitor=visitor,
        players=item.players,
        rules=rules,
        origin=item.origin,
        assisted=item.assisted,
        day=str(item.day) if item.day else None,
        won=item.won,
        points=item.points,
        turns=item.turns,
        left=item.left,
        rivals=tuple(item.rivals),
    )


def _require(is_possible: bool) -> None:
    if not is_possible:
        raise Invalid(Message("transfer.impossible_game"))
