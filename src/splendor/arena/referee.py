"""One game of a match. A job and its outcome are plain data, so it can be played anywhere."""

import atexit
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from splendor.bots.ladder import make_bot, needs_engine, warm_up
from splendor.bots.outside import OutsideBot
from splendor.bots.process import Fault
from splendor.bots.protocol import Terms
from splendor.bots.specs import Spec
from splendor.records.writing import dumps
from splendor.rules.deal import shuffle_deal
from splendor.rules.game import BotSeat, Game, Termination
from splendor.rules.moves import Move
from splendor.rules.variant import ROUND_CAP, Rules


class Seat(NamedTuple):
    bot: int
    """Its place in the match's list of bots."""
    name: str
    spec: Spec
    seed: int


class Job(NamedTuple):
    number: int
    rules: Rules
    deal_seed: int
    seats: tuple[Seat, ...]
    margin: float
    show_stderr: bool = False


@dataclass
class Performance:
    share: float = 0.0
    """Of the win."""
    decisions: int = 0
    seconds: float = 0.0
    fault: str | None = None
    last_words: list[str] = field(default_factory=list)


@dataclass
class Outcome:
    number: int
    unfinished: bool
    bots: list[Performance]
    """In the match's order, not the seats'."""


def play(job: Job) -> tuple[Outcome, str]:
    """The outcome and the record. With budgets in simulations, only the times ever differ."""
    names = [seat.name for seat in job.seats]
    game = Game.from_deal(job.rules, names, shuffle_deal(len(names), job.deal_seed))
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
            game.headers.append(("Fault", f"player {mover + 1} {fault}"))
            game.terminate(Termination("forfeit", mover))
    sharers = range(len(players)) if unfinished and not job.rules.solo else game.winners
    for place in sharers:
        players[place].performance.share = 1 / len(sharers)
    players.sort(key=lambda player: player.seat.bot)
    return Outcome(job.number, unfinished, [player.performance for player in players]), dumps(game)


class _Player:
    def __init__(self, job: Job, seat: Seat) -> None:
        self.seat, self.performance = seat, Performance()
        name, command, seconds, simulations = seat.spec
        self._terms = Terms(str(job.number), seconds, simulations, seat.seed)
        self._margin = job.margin
        if needs_engine(name):
            warm_up()
        self._bot = (
            _outside_bot(seat, job.show_stderr)
            if command
            else make_bot(name, seed=seat.seed, seconds=seconds, simulations=simulations)
        )

    def decide(self, game: Game) -> Move:
        bot, view = self._bot, game.view(game.to_move)
        if isinstance(bot, OutsideBot):
            bot.start()  # Off the clock.
        began = time.perf_counter()
        if isinstance(bot, OutsideBot):
            move = bot.choose(self._terms, view, game.history, self._margin)
        else:
            move = bot.choose(view)
        self.performance.seconds += time.perf_counter() - began
        self.performance.decisions += 1
        return move


# Some take a minute to start, so they last as long as this process.
_outside_bots: dict[tuple[int, tuple[str, ...]], OutsideBot] = {}


def _outside_bot(seat: Seat, show_stderr: bool) -> OutsideBot:
    unstarted = OutsideBot(seat.spec.command, show_stderr)
    return _outside_bots.setdefault((seat.bot, seat.spec.command), unstarted)


@atexit.register
def _close_outside_bots() -> None:
    for bot in _outside_bots.values():
        bot.close()
