"""Plays one game of a match. A job and its outcome are plain data, so any machine can play it."""

import atexit
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from splendor.bots.ladder import Bot, warm_up
from splendor.bots.outside import OutsideBot, TimeBank, start_refusal
from splendor.bots.process import Fault, NoAnswer
from splendor.bots.protocol import Terms
from splendor.bots.specs import Spec, parse_spec
from splendor.records.writing import dumps
from splendor.rules.game import BotSeat, Game, Termination
from splendor.rules.moves import Move
from splendor.rules.variant import ROUND_CAP, Rules

_STARTED_AT_ONCE = 8
"""Bots are started in groups, so that the waits for those that never start overlap."""


class Launch(NamedTuple):
    """Says how outside bots are run."""

    folder: str = "."
    """They run in the folder where the command was typed, also on a cluster."""
    show_stderr: bool = False
    start_seconds: float | None = None


class Seat(NamedTuple):
    bot: int
    """This is the bot's index in the match's list of bots, or the tournament's of entries."""
    name: str
    spec: Spec
    seed: int


class Job(NamedTuple):
    number: int
    rules: Rules
    deal_seed: int
    seats: tuple[Seat, ...]
    margin: float
    launch: Launch = Launch()


class StartCheck(NamedTuple):
    """A job that checks whether the bots can start on the machine that runs it."""

    bots: dict[int, Spec]
    launch: Launch


@dataclass
class Performance:
    """How one bot did in one game."""

    share: float = 0.0
    """A sole winner's share is 1, and a shared win is split."""
    decisions: int = 0
    seconds: float = 0.0
    fault: str | None = None
    last_words: list[str] = field(default_factory=list)
    """If the bot crashed, these are the last lines of its standard error."""
    timed_out: bool = False


@dataclass
class Outcome:
    number: int
    unfinished: bool
    bots: list[Performance]
    """The bots are in the order of the match's list, not in turn order."""


def play(job: Job) -> tuple[Outcome, str]:
    """Plays a game, and returns its outcome and its record."""
    _enter(job.launch.folder)
    game = Game.from_rules(job.rules, [seat.name for seat in job.seats], job.deal_seed)
    game.bots = {place: BotSeat(seat.spec.name) for place, seat in enumerate(job.seats)}
    game.headers.append(("Game", str(job.number)))
    players = [_Player(job, seat) for seat in job.seats]
    unfinished = False
    while (mover := game.to_move) is not None:
        if unfinished := game.state.turn >= ROUND_CAP * len(players):
            game.terminate(Termination("round cap"))
            break
        try:
            game.play(players[mover].decide(game))
        except Fault as fault:
            performance = players[mover].performance
            performance.fault, performance.last_words = str(fault), fault.stderr_tail
            performance.timed_out = isinstance(fault, NoAnswer)
            game.headers.append(("Fault", f"player {mover + 1} {fault}"))
            game.terminate(Termination("forfeit", mover))
    sharers = range(len(players)) if unfinished and not job.rules.solo else game.winners
    for place in sharers:
        players[place].performance.share = 1 / len(sharers)
    players.sort(key=lambda player: player.seat.bot)
    return Outcome(job.number, unfinished, [player.performance for player in players]), dumps(game)


def start_failures(check: StartCheck) -> dict[int, str]:
    """Starts the outside bots, and returns the reason for each bot that fails to start."""
    _enter(check.launch.folder)

    def failure(bot: int) -> str | None:
        try:
            if (spec := parse_spec(check.bots[bot].name)).command:
                _outside_bot(bot, spec, check.launch).start()
        except Fault as fault:
            return start_refusal(spec, fault)
        except ValueError as error:
            return str(error)
        return None

    with ThreadPoolExecutor(_STARTED_AT_ONCE) as threads:
        reasons = zip(check.bots, threads.map(failure, check.bots))
        return {bot: reason for bot, reason in reasons if reason}


def _enter(folder: str) -> None:
    with suppress(OSError):  # If the folder is missing, a bot that needs it will fail to start.
        os.chdir(folder)


class _Player:
    def __init__(self, job: Job, seat: Seat) -> None:
        self.seat, self.performance = seat, Performance()
        spec, self._bank = seat.spec, TimeBank(job.margin)
        self._terms = Terms(str(job.number), spec.seconds, spec.simulations, seat.seed)
        if spec.needs_engine:
            warm_up(spec.name, job.rules)
        self._launch = job.launch

    @cached_property
    def _bot(self) -> Bot | OutsideBot:
        bot, _, spec, seed = self.seat
        try:
            return _outside_bot(bot, spec, self._launch) if spec.command else spec.make(seed)
        except ValueError as error:  # A file was removed after the match began.
            raise Fault(f"could not be started: {error}") from None

    def decide(self, game: Game) -> Move:
        bot, view = self._bot, game.view(game.to_move)
        if isinstance(bot, OutsideBot):
            bot.start()  # Starting does not count against the bot's time.
            history = game.history_seen_by(view.seat)
        if self._terms.simulations:  # There is no clock, so the margin only has to catch a hang.
            self._bank.left = self._bank.seconds
        began = time.perf_counter()
        if isinstance(bot, OutsideBot):
            move = bot.choose(self._terms, view, history, self._bank)
        else:
            move = bot.choose(view)
        self.performance.seconds += time.perf_counter() - began
        self.performance.decisions += 1
        return move


# Some bots take a minute to start, so each is kept for as long as this process lives.
_outside_bots: dict[tuple[int, str], OutsideBot] = {}


def _outside_bot(bot: int, spec: Spec, launch: Launch) -> OutsideBot:
    if (bot, spec.name) not in _outside_bots:  # Its path may differ on this machine.
        command = parse_spec(spec.name).command
        _outside_bots[bot, spec.name] = OutsideBot(
            command, launch.show_stderr, launch.start_seconds
        )
    return _outside_bots[bot, spec.name]


@atexit.register
def _close_outside_bots() -> None:
    for bot in _outside_bots.values():
        bot.close()
