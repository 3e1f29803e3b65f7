"""Merges an export into what a player has. Importing the same file again adds nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from splendor.messages import Message
from splendor.records.parser import parse_strict
from splendor.server.infra.errors import Invalid, NotFound, TooLarge, TooMany
from splendor.server.infra.limits import MOST_ALIASES
from splendor.server.players.identity import Visitor
from splendor.server.players.names import likeness, mended_name
from splendor.server.services import Services
from splendor.server.studies import study as studies
from splendor.server.tables.table import Denied
from splendor.server.transfer import items, store
from splendor.server.transfer.comparing import Relation, compare_studies
from splendor.server.transfer.file import Contents, contents_of, items_in
from splendor.server.transfer.game_merger import GameMerger, Outcome
from splendor.server.transfer.keys import by_key, new_id
from splendor.server.transfer.report import Merged, TransferReport, nothing_merged

T = TypeVar("T")

_MOST_PROBLEMS = 20
_ROWS_AT_ONCE = 200


async def import_file(
    services: Services, visitor: Visitor, address: str, file: bytes
) -> TransferReport:
    """Checks the form of the whole file before it stores anything."""
    with services.transfers.importing(visitor):
        contents = await services.transfers.in_turn(lambda: contents_of(file))
        try:
            return await _Import(services, visitor, address, contents).run(file)
        finally:  # Progress and exercises are worked out from the reviews.
            services.idle_reviews.add_imports(visitor)


class _Import:
    def __init__(
        self, services: Services, visitor: Visitor, address: str, contents: Contents
    ) -> None:
        self._services, self._store = services, services.transfers
        self._visitor, self._address, self._contents = visitor, address, contents
        self._games = GameMerger(services, visitor, address, self._spend)
        self._report = TransferReport(
            games=nothing_merged(),
            studies=nothing_merged(),
            results=0,
            puzzles=0,
            name=None,
            preferences=contents.player.preferences,
            left_out=contents.left_out,
            problems=[],
        )

    async def run(self, file: bytes) -> TransferReport:
        await self._add_names()
        await self._games.start()
        listed = await self._services.studies.listed(self._visitor)
        self._studies = by_key(id for id, _, _ in listed)
        large = (item for item in items_in(file) if isinstance(item, items.Game | items.Study))
        while item := await self._store.in_turn(lambda: next(large, None)):
            counts = self._report["games" if isinstance(item, items.Game) else "studies"]
            with self._reporting(counts):
                if isinstance(item, items.Game):
                    outcome = await self._games.add_game(item)
                else:
                    outcome = await self._add_study(item)
                counts[outcome] += 1
        for add in (self._add_puzzles, self._add_results_and_deals):
            with self._reporting():
                await add()
        return self._report

    @contextmanager
    def _reporting(self, counts: Merged | None = None) -> Iterator[None]:
        """Notes why an item was refused, and lets the import go on."""
        try:
            yield
        except (Denied, Invalid, TooLarge, TooMany) as refusal:
            problem, problems = refusal.to_json(), self._report["problems"]
            if problem not in problems and len(problems) < _MOST_PROBLEMS:
                problems.append(problem)
            if counts:
                counts["failed"] += 1

    def _spend(self, cost: int) -> None:
        if not self._store.additions.allows(self._address, cost):
            raise TooMany(Message("transfer.too_fast"))

    async def _add_names(self) -> None:
        club, library, player = self._services.club, self._services.library, self._contents.player
        if player.name and not await club.players.people([self._visitor]):
            self._report["name"] = await club.names.own_or(self._visitor, mended_name(player.name))
        known = await library.aliases(self._visitor)
        names = {likeness(name): name for name in known}
        for name in map(mended_name, player.aliases):
            names.setdefault(likeness(name), name)
        if len(names) > len(known):
            await library.set_aliases(self._visitor, [*names.values()][:MOST_ALIASES])

    async def _add_study(self, item: items.Study) -> Outcome:
        stored = []
        for id in self._studies[item.key]:
            with suppress(NotFound):
                stored.append(await self._services.studies.get(id))
        if any(study.record == item.record for study in stored):
            return "same"
        self._spend(1)
        name = studies.checked_title(item.name)
        record = await self._store.in_turn(lambda: studies.checked_record(item.record))
        relations = [await self._store.in_turn(partial(_relation, record, s)) for s in stored]
        for wanted in ("same", "behind"):
            if wanted in relations:
                return wanted
        if "ahead" in relations:
            old = stored[relations.index("ahead")]
            await self._services.studies.save(old.id, self._visitor, old.version, record)
            return "ahead"
        if sum(map(len, self._studies.values())) >= studies.MOST_STUDIES:
            raise TooMany(Message("studies.too_many", most=studies.MOST_STUDIES))
        if await self._store.count_studies() >= studies.MOST_ON_SERVER:
            raise TooMany(Message("studies.server_full"))
        study = studies.Study(new_id(item.key), self._visitor, name, 1, item.updated, record)
        await self._store.write(self._visitor, [store.adding_study(study)])
        self._studies[item.key].append(study.id)
        return "diverged" if stored else "added"

    async def _add_puzzles(self) -> None:
        known = {t.puzzle for t in await self._services.learning.puzzle_tries(self._visitor)}
        tries = {tried.id: tried for tried in self._contents.puzzles if tried.id not in known}
        for batch in _batches([*tries.values()]):
            self._spend(len(batch))
            await self._store.write(self._visitor, (store.trying(self._visitor, t) for t in batch))
            self._report["puzzles"] += len(batch)

    async def _add_results_and_deals(self) -> None:
        seen, deals = await self._store.seen_deals(self._visitor), self._contents.deals
        first_tables = {deal.game: seen[deal.decks] for deal in deals if deal.decks in seen}
        by_game = defaultdict[tuple[str, float], dict[int, items.Result]](dict)
        for result in self._contents.results:
            by_game[result.key, result.ended][result.seat] = result
        for (key, _), seats in by_game.items():
            with self._reporting():
                is_new = await self._games.add_results([*seats.values()], first_tables.get(key))
                self._report["results"] += is_new
        for batch in _batches([deal for deal in deals if deal.decks not in seen]):
            self._spend(len(batch))
            firsts = [(deal.decks, self._games.id_for(deal.game)) for deal in batch]
            await self._store.write(self._visitor, store.seeing(self._visitor, firsts))


def _relation(record: str, here: studies.Study) -> Relation:
    with suppress(ValueError):  # The study here may be damaged.
        return compare_studies(parse_strict(record), parse_strict(here.record))
    return "diverged"


def _batches(rows: Sequence[T]) -> Iterator[Sequence[T]]:
    return (rows[first : first + _ROWS_AT_ONCE] for first in range(0, len(rows), _ROWS_AT_ONCE))
