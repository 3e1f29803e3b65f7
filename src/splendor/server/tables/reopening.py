"""New tables from games that were played before: records, retries, and playing on."""

from collections.abc import Sequence

from splendor import CARDS, RecordError, dumps
from splendor.display.names import UNNAMED, public_name
from splendor.records.handovers import infer_handovers
from splendor.records.importers.notes import Imported
from splendor.records.reading import import_game, loads_own
from splendor.records.setup_position.draws import known_game, unknown_cards
from splendor.rules.game import Game
from splendor.rules.handovers import free_name, hand_over, revert_after
from splendor.server.limits import LONGEST_GAME, MOST_HANDOVERS
from splendor.server.players.identity import Visitor
from splendor.server.players.results import Origin
from splendor.server.tables.denial import Denied, Reason, by_the_rules
from splendor.server.tables.events import Opened
from splendor.server.tables.names import distinct_names, mended_name
from splendor.server.tables.opening import new_holder, solo_table
from splendor.server.tables.seating import name_for_bot
from splendor.server.tables.table import Table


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
