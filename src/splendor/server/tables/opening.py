"""The ways in which a table comes to be."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from splendor import CARDS, RecordError, loads
from splendor.records.setup_position.draws import known_game, unknown_cards
from splendor.rules.deal import Deal, shuffle_deal
from splendor.rules.game import BotSeat, Game
from splendor.rules.variant import STANDARD_TARGET, Rules
from splendor.rules.words import counted
from splendor.server.errors import Forbidden, Invalid, as_invalid, sentence
from splendor.server.limits import LONGEST_GAME
from splendor.server.players.identity import Visitor
from splendor.server.schemas import requests
from splendor.server.tables.names import checked_name, distinct_name, mended_name
from splendor.server.tables.seating import name_for_bot
from splendor.server.tables.table import Holder, Origin, Table
from splendor.solo.challenge import Challenge


class _Sitter(NamedTuple):
    """A person or a bot. With neither, the seat is open."""

    name: str = ""
    visitor: Visitor | None = None
    bot: str | None = None


def checked_rules(
    solo: str | None, goal: str | None, target: int = STANDARD_TARGET, takes: str = "three"
) -> Rules:
    with as_invalid():
        return Rules(solo, "points" if solo and goal is None else goal, target, takes)


def new_table(wish: requests.NewTable, host: Visitor, bots: Sequence[str]) -> Table:
    """On a plain shuffle."""
    players, rules = len(wish.seats), checked_rules(wish.solo, wish.goal, wish.target, wish.takes)
    with as_invalid():
        rules.check_players(players)
    if wish.winnable and not rules.solo:
        raise Invalid("Only a solo deal can be proven winnable.")
    people = [seat.kind for seat in wish.seats if seat.kind != "bot"]
    if rules.solo and people != ["me"]:
        raise Invalid("The one seat of a solo game is yours.")
    if not people:
        raise Invalid("A table needs at least one person.")
    if wish.seed is not None and people != ["me"]:
        raise Invalid("A seed is only for a game in which you are the one person.")
    first = secrets.randbelow(players) if wish.first == "random" else wish.first
    if first not in range(players):
        raise Invalid("Whoever starts must have a seat.")
    sitters = [_sitter(seat, host, bots) for seat in wish.seats]
    names = _distinct([sitter.name for sitter in sitters])
    sitters = [sitter._replace(name=name) for sitter, name in zip(sitters, names)]
    origin: Origin = "shuffle" if wish.seed is None else "retry"
    deal = shuffle_deal(players, wish.seed)
    return _lay(rules, sitters[first:] + sitters[:first], deal, host, origin)


def rematch_of(table: Table) -> Table:
    """People get their seats back from bots; the seat of one who has left is open."""
    sitters = []
    for seat, (name, holder) in enumerate(zip(table.game.names, table.holders)):
        if holder is None:
            sitters.append(_Sitter(name, bot=table.bot_at(seat)))
        else:
            stays = holder.visitor in table.keepers
            sitters.append(_Sitter(name, holder.visitor) if stays else _Sitter())
    deal = shuffle_deal(len(sitters))
    return _lay(table.game.rules, sitters[1:] + sitters[:1], deal, table.host, "shuffle")


def solo_table(
    challenge: Challenge,
    name: str,
    player: Visitor,
    origin: Origin = "shuffle",
    day: str | None = None,
) -> Table:
    game = challenge.new_game(name)
    return Table(game, [Holder(player)], player, {player}, origin, challenge=challenge, day=day)


def retry_of(table: Table, visitor: Visitor, turn: int) -> Table:
    game = table.game
    if game.rules.solo and game.starts_from_position and (visitor, turn) == (table.host, 1):
        return _recorded(rewound(game, 0), visitor)
    challenge = table.require_solo()
    if visitor != table.host:
        raise Forbidden("Only its player can try this deal again.")
    origin: Origin = "record" if table.origin == "record" else "retry"
    new = solo_table(challenge, game.names[0], visitor, origin, table.day)
    for before, move, _ in game.steps():
        if before.turn + 1 < turn:
            new.game.play(move)
    if new.game.over or new.game.state.turn + 1 != turn:
        raise Invalid("This game did not reach that turn.")
    if turn > 1:
        new.game.assisted = game.assisted | {"hindsight"}
    new.update_log()
    return new


def read_game(record: str | bytes) -> Game:
    try:
        game = loads(record)
    except RecordError as error:
        raise Invalid(sentence(f"this record cannot be opened: {error}")) from None
    if game.state.turn > LONGEST_GAME:
        raise Invalid(f"A game at the table has at most {LONGEST_GAME:,} turns.")
    game.names = _distinct([mended_name(name) for name in game.names])
    return game


def rewound(game: Game, steps: int) -> Game:
    """A copy after so many steps, as if nobody had resigned."""
    if steps > len(game.history):
        raise Invalid(f"This game has only {counted(len(game.history), 'step')}.")
    earlier = game.copy()
    for _ in range(len(game.history) - steps + bool(game.termination)):
        earlier.undo()
    return earlier


def table_from_record(record: bytes, host: Visitor, bots: Sequence[str]) -> Table:
    game = read_game(record)
    game.bots = {seat: bot for seat, bot in game.bots.items() if bot.name in bots}
    return _recorded(game, host)


def played_on(game: Game, seat: int, bot: str, host: Visitor, bots: Sequence[str]) -> Table:
    """The host in one seat and a bot in every other. Like any record, it counts in no results."""
    if game.over:
        raise Invalid("This game is over; step back to play on.")
    if seat not in range(len(game.names)):
        raise Invalid("This game has no such seat.")
    if game.starts_from_position:
        game = _dealt_out(game)
    name = "You" if seat in game.bots else game.names[seat]
    others = [other for other in range(len(game.names)) if other != seat]
    rivals = [name_for_bot(bot, bots) for _ in others]
    mine, *game.names = _distinct([name, *rivals])
    game.names.insert(seat, mine)
    game.bots = {other: BotSeat(bot, game.state.turn + 1) for other in others}
    game.assisted.add("analysis")
    return _recorded(game, host)


def _dealt_out(game: Game) -> Game:
    """Each reserve that nobody named becomes a card from its shuffled deck."""
    decks = [iter(deck) for deck in game.state.decks]
    naming = {card: next(decks[CARDS[card].level - 1], card) for card in unknown_cards(game)}
    with as_invalid():
        return known_game(game, naming).follow(game.names)


def _recorded(game: Game, host: Visitor) -> Table:
    holders = [None if seat in game.bots else Holder(host) for seat in range(len(game.names))]
    table = Table(game, holders, host, {host}, "record")
    table.challenge = Challenge.of(game) if game.rules.solo else None
    table.update_log()
    return table


def _sitter(
    seat: requests.MySeat | requests.FriendSeat | requests.BotSeat,
    host: Visitor,
    bots: Sequence[str],
) -> _Sitter:
    match seat:
        case requests.MySeat():
            return _Sitter(checked_name(seat.name), host)
        case requests.BotSeat():
            return _Sitter(name_for_bot(seat.bot, bots), bot=seat.bot)
    return _Sitter()


def _distinct(names: list[str]) -> list[str]:
    given: list[str] = []
    for name in names:
        given.append(name and distinct_name(name, given))
    return given


def _lay(rules: Rules, sitters: list[_Sitter], deal: Deal, host: Visitor, origin: Origin) -> Table:
    if rules.solo:
        return solo_table(Challenge(rules, deal), sitters[0].name, host, origin)
    game = Game.from_deal(rules, [sitter.name for sitter in sitters], deal)
    game.bots = {seat: BotSeat(sitter.bot) for seat, sitter in enumerate(sitters) if sitter.bot}
    holders = [Holder(sitter.visitor) if sitter.visitor else None for sitter in sitters]
    keepers = {host, *(holder.visitor for holder in holders if holder)}
    return Table(game, holders, host, keepers, origin)
