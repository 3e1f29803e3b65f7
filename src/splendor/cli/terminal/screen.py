"""Prints the board and messages, and asks questions."""

import subprocess
import textwrap
from contextlib import AbstractContextManager, suppress
from importlib import import_module

from rich.console import Console
from rich.text import Text

from splendor import Game
from splendor.display.board import board
from splendor.display.log import describe, verdict
from splendor.display.text import UNNAMED, name_for, printable
from splendor.rules.handovers import player_of


def shown_names(game: Game, reader: int | None) -> list[str]:
    return [name_for(name, seat == reader) for seat, name in enumerate(game.names)]


class Screen:
    def __init__(self) -> None:
        self._console = Console(markup=False, highlight=False, emoji=False)

    @property
    def is_plain(self) -> bool:
        """Whether the terminal shows nothing but ASCII."""
        return self._console.options.ascii_only

    def say(self, text: str | Text = "", style: str = "") -> None:
        self._console.print(Text(printable(text), style) if isinstance(text, str) else text)

    def say_indented(self, text: str) -> None:
        for line in textwrap.wrap(text, self._console.width - 2):
            self.say(f"  {line}")

    def say_unbroken(self, text: str) -> None:
        """Prints a line without wrapping it, so that a path in it can be copied."""
        self._console.print(printable(text), soft_wrap=True)

    def ask(self, prompt: str) -> str:
        """Raises EOFError at the end of input."""
        if self._console.is_terminal:
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives `input` editing and history)
        return input(printable(prompt)).strip()

    def waiting(self, text: str) -> AbstractContextManager[object]:
        return self._console.status(Text(printable(text)), spinner="line")

    def wipe(self) -> None:
        """Clears the screen and its scrollback, where a blind reserve would still be visible."""
        if not self._console.is_terminal:
            return
        with suppress(ImportError, AttributeError):  # The up arrow would show `keep 47` again.
            import_module("readline").clear_history()
        if self._console.legacy_windows:  # There Rich only moves the cursor.
            subprocess.run("cls", shell=True)
        else:
            self._console.clear()
            self._console.file.write("\x1b[3J")

    def show_position(self, game: Game, seat: int | None, reader: int | None = None) -> None:
        """Shows the board as `seat` sees it. `reader` is the seat of the only person, if any."""
        self.say()
        view = game.view(seat) if game.bots else game.known_view(seat)  # Bots play the stand-ins.
        for line in board(view, shown_names(game, reader), self.is_plain):
            line.rstrip()
            self._console.print(line, no_wrap=True, overflow="crop")
        self._tell_last_round(game, reader)
        if game.over:
            self.say(str(verdict(game, reader)), "bold")
            if par := dict(game.headers).get("Par"):
                self.say(f"Par for this deal is {par}.")

    def _tell_last_round(self, game: Game, reader: int | None) -> None:
        """Prints a line about each of the latest turns, as many as there are players."""
        turns: dict[int, list[tuple[int, int]]] = {}
        for step, (before, _, _) in enumerate(game.steps()):
            turns.setdefault(before.turn, []).append((step, before.mover))
        for steps in list(turns.values())[-len(game.names) :]:
            sentences = []
            for step, seat in steps:
                name, is_bot = player_of(game, seat, step)
                is_reader = seat == reader and name == UNNAMED and not is_bot
                sentences += describe(game.facts(step), None if is_reader else name, ids=True)
            self.say(" ".join(map(str, sentences)))
