"""Makes a player's export piece by piece, so that it is never in memory as a whole."""

from collections.abc import AsyncIterator, Container
from contextlib import suppress
from functools import partial

import msgspec

from splendor.server.infra.errors import Damaged, NotFound
from splendor.server.players.identity import Visitor
from splendor.server.reviews.store import REVIEWER
from splendor.server.services import Services
from splendor.server.tables.store import replay
from splendor.server.tables.table import Denied
from splendor.server.transfer import items
from splendor.server.transfer.file import Writer, is_valid
from splendor.server.transfer.games import game_item, is_private, result_item
from splendor.server.transfer.keys import key_of
from splendor.server.transfer.unaided import unaided_tables


async def export(
    services: Services, visitor: Visitor, preferences: dict[str, str]
) -> AsyncIterator[bytes]:
    writer = Writer()
    async for batch in _items(services, visitor, preferences):
        if packed := await services.transfers.in_turn(partial(writer.write, *batch)):
            yield packed


async def _items(
    services: Services, visitor: Visitor, preferences: dict[str, str]
) -> AsyncIterator[list[items.Item]]:
    store = services.transfers
    person = (await services.club.players.people([visitor])).get(visitor)
    aliases = await services.library.aliases(visitor)
    yield [items.Player(person["name"] if person else None, aliases, preferences)]

    tables, deals = await store.tables(visitor), await store.seen_deals(visitor)
    first_tables, exported = set(deals.values()), set[str]()
    hidden = {table.game.deal.decks for table in await unaided_tables(services, visitor)}
    # An import takes the first game with a solo deal for the one in which the player met it.
    for id in sorted(tables, key=lambda id: id not in first_tables):
        with suppress(Damaged, Denied, NotFound, ValueError):
            if game := await _game(services, visitor, id, hidden):
                exported.add(id)
                yield [game]

    for id, _, _ in await services.studies.listed(visitor):
        with suppress(NotFound):
            study = await services.studies.get(id)
            yield [items.Study(key_of(id), study.updated, study.name, study.record)]

    results = await services.ledger.of(visitor)
    tries = await services.learning.puzzle_tries(visitor)
    yield await store.in_turn(
        lambda: [
            *(result_item(entry) for entry in results if entry.result.table not in exported),
            *(items.SeenDeal(decks, key_of(id)) for decks, id in deals.items()),
            *(items.PuzzleTry(t.puzzle, t.time, t.difficulty, t.solved) for t in tries),
            items.End(left_out=len(tables) - len(exported)),
        ]
    )


async def _game(
    services: Services, visitor: Visitor, id: str, hidden: Container[tuple[tuple[int, ...], ...]]
) -> items.Game | None:
    """Returns None for a game that is gone, or whose decks must stay hidden from its players.

    `hidden` holds the decks of the visitor's unaided games, which another game may share.
    """
    store, uptime = services.transfers, services.timers.uptime()
    if not (history := await services.store.history(id)):
        return None
    table = await store.in_turn(lambda: replay(id, history))
    if table.can_reopen:
        table = await services.revealed_table(id)
    beside = await store.beside(visitor, id)
    if beside is None or not (table.game.over or is_private(table, visitor)):
        return None
    opened = await services.practice.opened(id)
    item = await store.in_turn(lambda: game_item(table, opened, visitor, beside.updated, uptime))
    shows_decks = isinstance(item.record, str)
    if shows_decks and (table.can_count_unaided or table.game.deal.decks in hidden):
        return None
    if table.game.over:
        item.ended, item.library = beside.ended, beside.library if table.imported else None
        if steps := await store.reviews.review(id):
            item.review = items.Review(
                REVIEWER, [msgspec.Raw(msgspec.json.encode(s)) for s in steps]
            )
        own = table.seats if table.imported else table.seats_held_by(visitor)
        item.answers = [answer for seat, answer in await store.answers(id) if seat in own]
    return item if await store.in_turn(lambda: is_valid(item)) else None
