"""Exchanges lines of text with a child process that may hang, crash or flood its output.

Each pipe has its own thread, so that every wait can time out on any system and no buffer grows
without limit.
"""

import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE
from threading import Thread
from typing import IO

from splendor.bots import watchdog
from splendor.rules.words import quoted

LONGEST_LINE = 4096
_LAST_LINES = 20
_SLICE_SECONDS = 0.1
_NAMES_THE_CAUSE = re.compile(r"\S*(?i:error|exception|panic)")


class Fault(Exception):
    """A bot misbehaved. The message follows its name, as in "gave no answer within 10 s"."""

    def __init__(self, message: str, stderr_tail: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.stderr_tail = list(stderr_tail)
        """If the bot exited, these are the last lines of its standard error."""


class NoAnswer(Fault):
    """The time for an answer ran out."""


class LineProcess:
    def __init__(self, command: Sequence[str], show_stderr: bool) -> None:
        self._child = _start(command, PIPE, None if show_stderr else PIPE, group=0)
        pid = self._child.pid
        watch = [sys.executable, "-I", "-S", watchdog.__file__, str(pid)]
        try:
            self._watchdog = _start(watch, DEVNULL, DEVNULL, group=pid)
        except Fault:
            watchdog.kill_tree(pid)
            self._child.communicate()
            raise
        self._questions: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()  # Empty bytes end either queue.
        self._stderr_tail = b""
        self.waited = 0.0
        """The latest line took this many seconds to arrive."""
        self._listener = Thread(target=self._listen, args=[self._child.stderr], daemon=True)
        self._listener.start()
        Thread(target=self._write, args=[self._child.stdin], daemon=True).start()
        Thread(target=self._read, args=[self._child.stdout], daemon=True).start()

    def ask(self, line: str, seconds: float) -> str:
        if not self._answers.empty():
            raise Fault(f"printed {quoted(self.next_line(seconds))} without being asked")
        self._questions.put(line.encode() + b"\n")
        return self.next_line(seconds)

    def next_line(self, seconds: float) -> str:
        line = self._await_line(seconds)
        if not line:
            raise self._how_it_ended()
        if len(line) > LONGEST_LINE:
            raise Fault(f"printed a line of over {LONGEST_LINE} bytes")
        return line.decode("utf-8-sig", "replace").strip()

    def _await_line(self, seconds: float) -> bytes:
        """Waits in short slices, so that Ctrl-C works and time spent suspended is not counted."""
        self.waited = 0.0
        while self.waited < seconds:
            length, began = min(_SLICE_SECONDS, seconds - self.waited), time.perf_counter()
            try:
                line = self._answers.get(timeout=length)
            except Empty:
                self.waited += length
            else:
                self.waited += min(length, time.perf_counter() - began)
                return line
        raise NoAnswer(f"gave no answer within {seconds:g} s")

    def end(self, grace: float = 0) -> None:
        """Closes the child's input, and after `grace` seconds kills it and all that it started."""
        self._questions.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(grace)
        watchdog.kill_tree(self._child.pid)
        self._watchdog.kill()
        self._watchdog.communicate()
        self._child.kill()
        self._child.wait()

    def _how_it_ended(self) -> Fault:
        try:
            status = self._child.wait(1)
        except subprocess.TimeoutExpired:
            return Fault("closed its output")
        self._listener.join(1)
        ending = f"exited with status {status}" if status >= 0 else f"died of signal {-status}"
        words = self._stderr_tail.decode(errors="replace").strip().splitlines()[-_LAST_LINES:]
        if not words:
            return Fault(ending)
        # Python prints the cause last, but Node, Java and Go print a stack trace after it.
        cause = next(filter(_NAMES_THE_CAUSE.match, reversed(words)), words[-1])
        return Fault(f"{ending}, saying {quoted(cause, 200)}", words)

    def _write(self, stdin: IO[bytes]) -> None:
        with suppress(OSError), stdin:
            while question := self._questions.get():
                stdin.write(question)
                stdin.flush()

    def _read(self, stdout: IO[bytes]) -> None:
        with stdout:
            # A few unread lines already prove a fault, so reading stops there.
            while self._answers.qsize() < 3 and (line := stdout.readline(LONGEST_LINE + 1)):
                self._answers.put(line)
        self._answers.put(b"")

    def _listen(self, stderr: IO[bytes] | None) -> None:
        if stderr:
            with stderr:
                while chunk := os.read(stderr.fileno(), 1 << 16):
                    self._stderr_tail = (self._stderr_tail + chunk)[-LONGEST_LINE:]


def _start(
    command: Sequence[str], stdout: int, stderr: int | None, group: int
) -> "subprocess.Popen[bytes]":
    """Starts a process in the given process group, or in a new one if `group` is 0.

    Outside our own group it does not receive the terminal's Ctrl-C, and it can be killed together
    with its children.
    """
    try:
        return subprocess.Popen(
            command,
            stdin=PIPE,
            stdout=stdout,
            stderr=stderr,
            process_group=group,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        raise Fault(f"could not be started: {error.strerror}") from None
