"""Everything that is printed or asked."""

import textwrap
from contextlib import AbstractContextManager, suppress
from itertools import groupby

from rich.console import Console
from rich.text import Text

from splendor import Game
from splendor.display.board import board
from splendor.display.log_text import step_phrases, verdict
from splendor.display.text import printable
from splendor.rules.words import listed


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
        """For a line that holds a path, which people copy."""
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
        """Clear the scrollback too, where a blind reserve would still be on show."""
        if self._console.is_terminal:
            self._console.clear()
            if not self._console.legacy_windows:
                self._console.file.write("\x1b[3J")

    def show_position(self, game: Game, seat: int | None) -> None:
        self.say()
        for line in board(game.view(seat), game.names, self.is_plain):
            line.rstrip()
            self._console.print(line, no_wrap=True, overflow="crop")
        self._tell_last_round(game)
        if game.over:
            self.say(verdict(game), "bold")
            if par := dict(game.headers).get("Par"):
                self.say(f"Par for this deal is {par}.")

    def _tell_last_round(self, game: Game) -> None:
        turns = [list(steps) for _, steps in groupby(game.steps(), lambda step: step[0].turn)]
        for steps in turns[-len(game.names) :]:
            told = [phrase for step in steps for phrase in step_phrases(*step)]
            self.say(f"{game.names[steps[0][0].mover]} {listed(told, 'and then')}.")
