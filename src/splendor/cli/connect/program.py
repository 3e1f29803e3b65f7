"""Runs the author's bot as a process, and passes the server's requests on to it."""

import json
import sys
from typing import Any

from splendor.bots.outside import OutsideBot, start_refusal
from splendor.bots.process import Fault
from splendor.bots.specs import Spec

LONGEST_MOVE_SECONDS = 60
"""No server can make the bot think about one move for longer than this."""


class Program:
    def __init__(self, name: str, spec: Spec, show_stderr: bool) -> None:
        own_process = sys.executable, "-P", "-m", "splendor", "bot", "--", name
        self._command = spec.command if name.startswith("exec:") else own_process
        self._spec, self._show_stderr = spec, show_stderr
        self._bot = OutsideBot(self._command, show_stderr)

    def start(self) -> None:
        """Starts the bot unless it runs. Raises `ValueError` if it does not start."""
        try:
            self._bot.start()
        except Fault as fault:
            raise ValueError(start_refusal(self._spec, fault)) from None

    def answer(self, request: dict[str, Any], seconds: float) -> str:
        """Returns the line that the bot answers, or raises `Fault`. The server checks the move."""
        seconds = min(seconds, LONGEST_MOVE_SECONDS)
        return self._bot.start().ask(json.dumps(_within_limits(request)), seconds)

    def stop(self) -> None:
        """Ends the process. The next `start` makes a new one."""
        self._bot.close()
        self._bot = OutsideBot(self._command, self._show_stderr)


def _within_limits(request: dict[str, Any]) -> dict[str, Any]:
    kept = {name: request[name] for name in request if name not in ("seconds", "simulations")}
    if isinstance(seconds := request.get("seconds"), int | float):
        kept["seconds"] = min(seconds, LONGEST_MOVE_SECONDS)
    return kept
