"""Runs the ladder: starts games between the bots that are online, and stores their results."""

import asyncio
import math
import time
from collections import defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from splendor import dumps
from splendor.bots.ladder import needs_engine
from splendor.messages import Message
from splendor.server.engine import Engine
from splendor.server.infra.database import Database
from splendor.server.infra.errors import DiskTrouble
from splendor.server.infra.limits import Limits
from splendor.server.infra.workers import BoundedPool, threads
from splendor.server.ladder.accounts import FORMER_BOT, Accounts
from splendor.server.ladder.challenges import Challenges
from splendor.server.ladder.connections import Connections
from splendor.server.ladder.link import Link
from splendor.server.ladder.matching import Entrant, in_turn_order, rival_for
from splendor.server.ladder.pacing import Pacer
from splendor.server.ladder.rater import Rater
from splendor.server.ladder.referee import LadderGame
from splendor.server.ladder.results import ANCHORS, RATED_GAMES, History, Result
from splendor.server.ladder.store import LadderStore

REST_SECONDS = 60.0
"""Once a bot has played `RATED_GAMES` since it connected, it rests this long after each game."""
LONGEST_BENCH_SECONDS = 300
PARDON_SECONDS = 60
"""Connecting again ends a bot's time on the bench, but only once in this long."""
SHOWN_GAMES = 20

_LOOK_AGAIN_SECONDS = 0.2
_DISK_RETRY_SECONDS = 2
_ANCHOR_WITHOUT_ENGINE = "novice"


@dataclass
class _Schedule:
    """This says when a bot may play next. Its times go by `time.monotonic`."""

    is_playing: bool = False
    games_since_connecting: int = 0
    faults_in_a_row: int = 0
    benched_until: float = 0
    """The bot plays no ladder game before this time."""
    rests_until: float = 0
    """Before this time, the bot plays only when another bot that wants a game gets it as rival."""
    pardoned: float = -math.inf
    """This is when connecting last ended its time on the bench."""

    def connect(self) -> None:
        now = time.monotonic()
        if now < self.benched_until and now >= self.pardoned + PARDON_SECONDS:
            self.benched_until, self.pardoned = 0, now
        self.games_since_connecting, self.rests_until = 0, max(now, self.benched_until)

    def finish_game(self, had_fault: bool) -> None:
        self.is_playing = False
        self.games_since_connecting += 1
        self.faults_in_a_row = self.faults_in_a_row + 1 if had_fault else 0
        bench = min(LONGEST_BENCH_SECONDS, 2**self.faults_in_a_row // 4)
        rest = REST_SECONDS * (self.games_since_connecting >= RATED_GAMES)
        self.benched_until = time.monotonic() + bench
        self.rests_until = time.monotonic() + max(bench, rest)


class Ladder:
    """While no bot is online, it has no task, timer or busy thread."""

    def __init__(
        self,
        database: Database,
        limits: Limits,
        levels: Sequence[str],
        engine: Engine,
        uptime: Callable[[], float],
    ) -> None:
        self._limits, self._engine = limits, engine
        self.store, self.accounts = LadderStore(database), Accounts(database, limits, levels)
        self.accounts.on_load = self._follow_accounts
        self.connections = Connections(self.accounts, self.store, uptime)
        self.challenges = Challenges(self.accounts, self.connections, levels, limits)
        self.history = History()
        self._thread = threads("ladder", gives_way=True)
        """The anchors think and the ratings are fitted on this one thread."""
        self.rater = Rater(self.accounts, self.history, self._thread)
        self.replays = BoundedPool(
            threads("ladder replays", gives_way=True), Message("server.failed.reading"), 16
        )
        self.playing: dict[str, LadderGame] = {}
        self.finished = deque[Result](maxlen=SHOWN_GAMES)
        self._schedules = defaultdict[str, _Schedule](_Schedule)
        self._pacer, self._rng = Pacer(), Random()
        self._tasks: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._is_closed = False

    async def start(self) -> None:
        with suppress(DiskTrouble):
            await self.store.load_into(self.history)
            lasts = (self.history.last(bot, SHOWN_GAMES) for bot in self.history.latest)
            results = {result for last in lasts for result in last}
            self.finished.extend(sorted(results, key=lambda result: result.ended))
            await self.accounts.load()

    def close(self) -> None:
        """Drops the games under way, which then count for nobody."""
        self._is_closed = True
        for task in self._tasks:
            task.cancel()
        if self._timer:
            self._timer.cancel()
        self.rater.worker.close()
        self.replays.close()
        self._thread.shutdown(wait=False, cancel_futures=True)

    def name_of(self, bot: str) -> str:
        account = self.accounts.by_id.get(bot)
        return account.name if account else bot if bot in ANCHORS else FORMER_BOT

    def welcome(self, bot: str) -> None:
        """Ends the rest of a bot that has connected, since its program may be a new version."""
        self._schedules[bot].connect()

    def match(self) -> None:
        """Starts every game that is due, and sets a timer for the next one."""
        if self._timer:
            self._timer.cancel()
        if self._is_closed:
            return
        now, links, schedules = time.monotonic(), self.connections.links, self._schedules
        online = [bot for bot, link in links.items() if link.is_online]
        rivals = {bot: self._entrant(bot) for bot in online if schedules[bot].benched_until <= now}
        next_look = math.inf
        for bot in sorted(online, key=lambda bot: schedules[bot].rests_until):
            if len(self.playing) >= self._limits.ladder_games:
                return  # The next game to end calls this again.
            if schedules[bot].is_playing:
                continue
            waited = now - schedules[bot].rests_until
            if waited >= 0 and (
                rival := rival_for(rivals[bot], [*rivals.values()], self.history, waited, self._rng)
            ):
                self._start_game(bot, rival)
                rivals |= {one: self._entrant(one) for one in (bot, rival) if one in rivals}
            else:
                next_look = min(next_look, max(-waited, _LOOK_AGAIN_SECONDS))
        if next_look < math.inf:
            self._timer = asyncio.get_running_loop().call_later(next_look, self.match)

    def dismiss_if_leaving(self, bot: str) -> None:
        """Tells a bot that has asked to leave that it may, unless it is in a ladder game."""
        link = self.connections.links.get(bot)
        if link and link.is_leaving and not self._schedules[bot].is_playing:
            link.send("bye")

    def _entrant(self, bot: str) -> Entrant:
        owner, is_free = self.accounts.by_id[bot].owner, not self._schedules[bot].is_playing
        return Entrant(bot, self.rater.rating(bot).rating, owner, is_free)

    def _start_game(self, bot: str, rival: str) -> None:
        if rival in ANCHORS and needs_engine(rival) and not self._engine.has("search"):
            rival = _ANCHOR_WITHOUT_ENGINE
        game = LadderGame(in_turn_order(bot, rival, self.history, self._rng))
        self.playing[game.id] = game
        links = {one: self.connections.links[one] for one in game.bots if one not in ANCHORS}
        for one in links:
            self._schedules[one].is_playing = True
        self._tasks.add(task := asyncio.create_task(self._play(game, links)))
        task.add_done_callback(self._tasks.discard)

    async def _play(self, game: LadderGame, links: Mapping[str, Link]) -> None:
        try:
            result = await game.play(links, self._thread, self._pacer.wait)
            for bot, fault in game.faults.items():
                await self.connections.note_fault(bot, game.id, fault)
            await self._store(result, dumps(game.game))
            for bot, link in links.items():
                self._tell_result(link, bot, game, result)
        finally:
            del self.playing[game.id]
            for bot, link in links.items():
                link.end_ladder_game()
                self._schedules[bot].finish_game(had_fault=bot in game.faults)
                self.dismiss_if_leaving(bot)
            self.match()

    async def _store(self, result: Result, record: str) -> None:
        while True:
            try:
                numbers = await self.store.add_game(result, record)
                break
            except DiskTrouble:
                await asyncio.sleep(_DISK_RETRY_SECONDS)
        for bot, number in numbers.items():
            self.history.add(bot, result, number)
        self.finished.append(result)
        self.rater.worker.wake()

    def _tell_result(self, link: Link, bot: str, game: LadderGame, result: Result) -> None:
        link.send(
            "result",
            game=game.id,
            rival=self.name_of(result.rival_of(bot)),
            seat=game.bots.index(bot),
            score=result.score_of(bot),
            points=[player.points for player in game.game.state.players],
            termination=result.termination,
            games=self.history.played.get(bot, 0),
            **{name: round(elo) for name, elo in self.rater.rating(bot)._asdict().items()},
        )

    def _follow_accounts(self) -> None:
        self.connections.follow_accounts()
        known = {*self.accounts.by_id, *self.accounts.removed, *ANCHORS}
        for bot in {*self.history.latest, *self._schedules} - known:
            self.history.forget(bot)
            self._schedules.pop(bot, None)
        if self.accounts.by_id:
            self.rater.worker.wake()
