"""New tables. Each way to open one gives its first event, with the shuffle in it."""

import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from splendor import CARDS, RecordError, dumps, loads
from splendor.display.names import UNNAMED, public_name
from splendor.records.handovers import infer_handovers
from splendor.records.importers.notes import Imported
from splendor.records.reading import import_game, loads_own
from splendor.records.setup_position.draws import known_game, unknown_cards
from splendor.rules.deal import Deal, shuffle_deal
from splendor.rules.game import BotSeat, Game
from splendor.rules.handovers import free_name, hand_over, revert_after
from splendor.rules.variant import STANDARD_TARGET, Rules
from splendor.server.infra.limits import LONGEST_GAME, MOST_HANDOVERS
from splendor.server.players.identity import Visitor, new_secret, random_letters
from splendor.server.players.names import checked_name, distinct_names, mended_name
from splendor.server.players.results import Origin
from splendor.server.tables import schemas
from splendor.server.tables.denial import Denied, Reason, by_the_rules
from splendor.server.tables.events import Opened
from splendor.server.tables.seating import name_for_bot
from splendor.server.tables.table import Holder, Table, Terms, terms_of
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


def rules_of(request: schemas.NewTable) -> Rules:
    return checked_rules(
        request.solo, request.goal, request.target, request.takes, request.extra_nobles
    )


def new_table(request: schemas.NewTable, host: Visitor, bots: Sequence[str]) -> Opened:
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
    seat: schemas.MySeat | schemas.FriendSeat | schemas.BotSeat,
    host: Visitor,
    bots: Sequence[str],
) -> _Seat:
    match seat:
        case schemas.MySeat():
            return _Seat(checked_name(seat.name), host)
        case schemas.BotSeat():
            return _Seat(name_for_bot(seat.bot, bots), bot=seat.bot)
    return _Seat()


def _opened(rules: Rules, seats: list[_Seat], deal: Deal, host: Visitor, origin: Origin) -> Opened:
    game = Game.from_deal(rules, [seat.name for seat in seats], deal)
    game.bots = {place: BotSeat(seat.bot) for place, seat in enumerate(seats) if seat.bot}
    holders = [new_holder(seat.visitor) if seat.visitor else None for seat in seats]
    members = {host, *(holder.visitor for holder in holders if holder)}
    return Opened(dumps(game), holders, host, sorted(members), origin)


def read_game(record: str | bytes) -> Game:
    return imported(record).game


def imported(record: str | bytes, strict: bool = False) -> Imported:
    """Returns a game that is fit for a table. With `strict`, only our own format is read."""
    try:
        game, notes = (loads_own(record), []) if strict else import_game(record)
    except RecordError as error:
        raise Denied(Reason.UNREADABLE_RECORD, cause=error) from None
    if game.state.turn > LONGEST_GAME:
        raise Denied(Reason.GAME_TOO_LONG)
    if len(game.handovers) > MOST_HANDOVERS:
        raise Denied(Reason.TOO_MANY_HANDOVERS)
    infer_handovers(game)
    game.names = distinct_names(map(mended_name, game.names))
    game.handovers = [h._replace(name=mended_name(h.name)) for h in game.handovers]
    return Imported(game, notes)


def rewound(game: Game, steps: int) -> Game:
    """A copy after so many steps, as if nobody had resigned since."""
    if steps > game.step_count:
        raise Denied(Reason.NO_SUCH_STEP, steps=game.step_count)
    earlier = game.copy()
    revert_after(earlier, steps)
    for _ in range(game.step_count - steps + bool(game.termination)):
        earlier.undo()
    return earlier


def table_from_record(record: str | bytes, host: Visitor, bots: Sequence[str]) -> Opened:
    game = read_game(record)
    game.bots = {seat: bot for seat, bot in game.bots.items() if bot.name in bots}
    return _recorded(game, host)


def retry_of(table: Table, visitor: Visitor, turn: int) -> Opened:
    old = table.game
    if old.rules.solo and old.starts_from_position and (visitor, turn) == (table.host, 1):
        return _recorded(rewound(old, 0), visitor)
    challenge = table.require_solo()
    if visitor != table.host:
        raise Denied(Reason.RETRY_BY_ANOTHER)
    game = challenge.new_game(public_name(old.names[0]))
    for before, move, _ in old.steps():
        if before.turn + 1 < turn:
            game.play(move)
    if game.over or game.state.turn + 1 != turn:
        raise Denied(Reason.NO_SUCH_TURN)
    if turn > 1:
        game.assisted = old.assisted | {"hindsight"}
    origin: Origin = "record" if table.origin == "record" else "retry"
    return solo_table(challenge, game, visitor, origin, table.day)


def played_on(game: Game, seat: int, bot: str, host: Visitor, bots: Sequence[str]) -> Opened:
    """The host in one seat and a bot in every other. Like any record, it counts in no results."""
    if game.over:
        raise Denied(Reason.PLAY_ON_WHEN_OVER)
    if seat not in range(len(game.names)):
        raise Denied(Reason.PLAY_ON_NO_SUCH_SEAT)
    rival = name_for_bot(bot, bots) if len(game.names) > 1 else ""
    if game.starts_from_position:
        game = _dealt_out(game)
    for place in range(len(game.names)):
        wanted = None if place == seat else bot
        if wanted != (game.bots[place].name if place in game.bots else None):
            hand_over(
                game, place, "played on", free_name(game, rival if wanted else UNNAMED), wanted
            )
    game.assisted.add("analysis")
    return _recorded(game, host)


def _dealt_out(game: Game) -> Game:
    """Each reserve that nobody named becomes a card from its shuffled deck."""
    decks = [iter(deck) for deck in game.state.decks]
    naming = {card: next(decks[CARDS[card].level - 1], card) for card in unknown_cards(game)}
    with by_the_rules():
        dealt = known_game(game, naming).follow(game.names)
    dealt.bots, dealt.handovers = game.bots, game.handovers
    return dealt


def _recorded(game: Game, host: Visitor) -> Opened:
    holders = [None if seat in game.bots else new_holder(host) for seat in range(len(game.names))]
    with by_the_rules():
        return Opened(dumps(game), holders, host, [host], "record")
