"""Carries requests and moves between a server and a bot, and outlasts the failures of both."""

import json
import random
import time
from contextlib import suppress

import msgspec
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection

from splendor.bots import wire
from splendor.bots.process import Fault
from splendor.cli.connect import messages
from splendor.cli.connect.dialling import Address, Unreachable, dial
from splendor.cli.connect.messages import say
from splendor.cli.connect.program import Program
from splendor.cli.inputs import BadInput

SILENCE_SECONDS = 15
"""The server sends a ping every 2 s, so a connection that is silent for this long is dead."""
_SLICE_SECONDS = 0.5
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.25, 5
_LONGEST_MESSAGE = 900


class Relay:
    def __init__(self, address: Address, key: str, program: Program) -> None:
        self._address, self._key, self._program = address, key, program
        self._has_connected = self._has_started = self._is_ready = self._is_leaving = False
        self._pause = _FIRST_PAUSE_SECONDS
        self._last_problem = ""
        self._last_words: list[str] = []
        """A crash's standard error is printed only if it differs from this, that of the last."""

    def run(self) -> None:
        """Plays until the server lets the bot leave. Raises `BadInput` if it refuses the bot."""
        while True:
            try:
                with dial(self._address, self._key, self._has_connected) as socket:
                    return self._play(socket)
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code == wire.REPLACED:
                    raise BadInput("another program has connected with this key") from None
                cause = "the connection was closed"
            except Unreachable as error:
                cause = str(error)
            finally:
                self._is_ready = False
            if self._is_leaving:
                return None
            self._pause_after(f"No connection to {self._address.host}: {cause}. Trying again.")

    def interrupt(self) -> None:
        """The first Ctrl-C lets the bot finish its ladder game, and the second stops at once."""
        if self._is_leaving or not self._is_ready:
            raise KeyboardInterrupt
        self._is_leaving = True

    def _play(self, socket: ClientConnection) -> None:
        silence, has_asked_to_leave = 0.0, False
        while silence < SILENCE_SECONDS:
            if self._is_leaving and not has_asked_to_leave:
                say("Leaving once no ladder game is under way. Ctrl-C again would forfeit it.")
                _send(socket, "leave")
                has_asked_to_leave = True
            try:
                text, silence = socket.recv(_SLICE_SECONDS, decode=False), 0
            except TimeoutError:
                silence += _SLICE_SECONDS
                continue
            with suppress(msgspec.DecodeError, RecursionError):  # A newer server may say more.
                if isinstance(message := messages.decode(text), messages.Bye):
                    return
                self._act_on(message, socket)
        raise Unreachable("it has stopped answering")

    def _act_on(self, message: messages.ServerMessage, socket: ClientConnection) -> None:
        match message:
            case messages.Welcome(name, id):
                self._has_connected = True
                say(f"Connected as {name}. Its page is {self._address.page}/bots/{id}")
                self._get_ready(socket)
            case messages.Request(id, limit, request):
                try:
                    _send(socket, "move", id=id, move=_cut(self._program.answer(request, limit)))
                except Fault as fault:
                    self._report(fault, id, socket)
            case messages.Forfeit(game, detail, code):
                say(f"Fault in game {game}. {detail}")
                self._is_ready = False
                # After any other fault the program has been stopped already, or is sound.
                if code == "ladder.fault.illegal":
                    self._program.stop()
                self._get_ready(socket)
            case messages.Result():
                say(message.line())

    def _report(self, fault: Fault, id: int, socket: ClientConnection) -> None:
        for line in fault.stderr_tail if fault.stderr_tail != self._last_words else ():
            say(f"  | {line}")
        self._last_words = fault.stderr_tail
        try:
            _send(socket, "fault", id=id, reason=_cut(f"it {fault}."))
        finally:
            self._program.stop()

    def _get_ready(self, socket: ClientConnection) -> None:
        """Starts the bot. One that has worked before is tried until it works again."""
        while True:
            try:
                self._program.start()
                break
            except ValueError as error:
                if not self._has_started:
                    raise BadInput(str(error)) from None
                self._pause_after(f"The bot did not start again: {error}. Trying again.")
        self._has_started = self._is_ready = True
        self._pause, self._last_problem = _FIRST_PAUSE_SECONDS, ""
        _send(socket, "ready")

    def _pause_after(self, problem: str) -> None:
        if problem != self._last_problem:
            say(problem)
        self._last_problem = problem
        time.sleep(self._pause * random.uniform(0.5, 1))  # All bots should not return at once.
        self._pause = min(_LONGEST_PAUSE_SECONDS, 2 * self._pause)


def _send(socket: ClientConnection, type: str, **fields: object) -> None:
    socket.send(json.dumps({"type": type, **fields}))


def _cut(text: str) -> str:
    """Shortens a text until its message is small enough for the server."""
    text = text[: wire.LONGEST_REASON]
    while len(json.dumps(text)) > _LONGEST_MESSAGE:
        text = text[:-1]
    return text
