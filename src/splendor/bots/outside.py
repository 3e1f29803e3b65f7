"""Plays with an outside bot: a process that is kept between games and restarted after a fault."""

import logging
from collections.abc import Iterable, Sequence
from random import Random
from threading import Lock, Timer

from splendor.bots.process import Fault, LineProcess, NoAnswer
from splendor.bots.protocol import Terms, request
from splendor.bots.specs import Spec
from splendor.bots.watchdog import EXIT_SECONDS
from splendor.rules.errors import IllegalMove
from splendor.rules.moves import Move
from splendor.rules.refusal import checked
from splendor.rules.state import View
from splendor.rules.words import quoted

START_SECONDS = 180
MARGIN_SECONDS = 5.0
"""In a match, a bot may run over its time by this much in each game, all its moves together."""
HANG_SECONDS = 10.0
"""Outside a match, a bot may run over its time by this much on each move."""
_REMINDER_SECONDS = 10

_log = logging.getLogger(__name__)


class TimeBank:
    """Holds the seconds by which a bot may still run over its time. Time saved is not added."""

    def __init__(self, seconds: float) -> None:
        self.seconds = self.left = seconds


class OutsideBot:
    """Asks an outside program for moves. One thread may play with it, and any may close it."""

    def __init__(
        self, command: Sequence[str], show_stderr: bool = False, start_seconds: float | None = None
    ) -> None:
        self._command, self._show_stderr = command, show_stderr
        self._start_seconds = start_seconds or START_SECONDS
        self._process: LineProcess | None = None
        self._closed = False
        self._lock = Lock()

    def start(self) -> LineProcess:
        """Starts the process if need be and waits for its `ready`, or raises `Fault`."""
        with self._lock:
            if self._closed:
                raise Fault("has been closed")
            if self._process:
                return self._process
            process = self._process = LineProcess(self._command, self._show_stderr)
        reminder = Timer(_REMINDER_SECONDS, self._explain_the_wait)
        reminder.daemon = True
        reminder.start()
        try:
            if (greeting := process.next_line(self._start_seconds)) != "ready":
                raise Fault(f"printed {quoted(greeting)} instead of 'ready'")
        except BaseException:
            self._end()
            raise
        finally:
            reminder.cancel()
        return process

    def choose(
        self, terms: Terms, view: View, history: Iterable[Move], bank: TimeBank | None = None
    ) -> Move:
        """Returns a legal move, or raises `Fault`. Any extra time is taken from the bank."""
        process, seconds = self.start(), terms.seconds or 0
        bank = bank or TimeBank(HANG_SECONDS)
        try:
            answer = process.ask(request(terms, view, history), seconds + bank.left)
            bank.left = max(0, bank.left - max(0, process.waited - seconds))
            return _move(answer, view)
        except NoAnswer:
            self._end()
            limits = f"{seconds:g} s a move and a margin of {bank.seconds:g} s"
            raise NoAnswer(f"ran out of time, with {limits}") from None
        except BaseException:  # After an interruption too, or its answer would go to the next game.
            self._end()
            raise

    def close(self) -> None:
        self._closed = True
        self._end(EXIT_SECONDS)

    def _explain_the_wait(self) -> None:
        message = "Waiting up to %d s for this to print 'ready' and flush it: %s"
        _log.warning(message, self._start_seconds, " ".join(self._command))

    def _end(self, grace: float = 0) -> None:
        with self._lock:
            if self._process:
                self._process.end(grace)
                self._process = None


def _move(answer: str, view: View) -> Move:
    try:
        # The hidden cards do not affect which moves are legal, so any sample of them will do.
        return checked(view.sample(Random(0)), answer, view.legal_moves())
    except IllegalMove as error:
        raise Fault(f"answered {quoted(answer)}: {error}") from None


def check_starts(spec: Spec) -> None:
    """Starts an outside bot once and closes it. Raises `ValueError` if it does not start."""
    if not spec.command:
        return
    bot = OutsideBot(spec.command)
    try:
        bot.start()
    except Fault as fault:
        raise ValueError(start_refusal(spec, fault)) from None
    finally:
        bot.close()


def start_refusal(spec: Spec, fault: Fault) -> str:
    """Explains why a bot did not start. For a Python class, `splendor bot` printed the cause."""
    _, refused, cause = "\n".join(fault.stderr_tail).rpartition("splendor: ")
    return cause if refused and spec.is_python_class else f"{spec.name} {fault}"
