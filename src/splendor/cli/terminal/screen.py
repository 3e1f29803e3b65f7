"""Everything that is printed or asked."""

import subprocess
import textwrap
from contextlib import AbstractContextManager, suppress
from itertools import groupby

from rich.console import Console
from rich.text import Text

from splendor import CARDS, Game, Move, State, View
from splendor.display.board import board
from splendor.display.log_text import step_phrases, verdict
from splendor.display.names import name_for
from splendor.display.text import printable
from splendor.records.setup_position.draws import unknown_cards
from splendor.rules.handovers import player_of
from splendor.rules.words import listed


def shown_names(game: Game, reader: int | None) -> list[str]:
    return [name_for(name, seat == reader) for seat, name in enumerate(game.names)]


def _known_view(game: Game, seat: int | None) -> View:
    """A reserve that nobody named lies face down, unless bots play on with it."""
    view, unknown = game.view(seat), set() if game.bots else unknown_cards(game)
    players = (
        p._replace(reserved=tuple(-CARDS[c].level if c in unknown else c for c in p.reserved))
        for p in view.players
    )
    return view._replace(players=tuple(players))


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
        if not self._console.is_terminal:
            return
        if self._console.legacy_windows:  # There Rich only moves the cursor.
            subprocess.run("cls", shell=True)
        else:
            self._console.clear()
            self._console.file.write("\x1b[3J")

    def show_position(self, game: Game, seat: int | None, reader: int | None = None) -> None:
        """From the view of `seat`. `reader` is that of the one person at the keyboard."""
        self.say()
        for line in board(_known_view(game, seat), shown_names(game, reader), self.is_plain):
            line.rstrip()
            self._console.print(line, no_wrap=True, overflow="crop")
        self._tell_last_round(game, reader)
        if game.over:
            self.say(verdict(game, reader), "bold")
            if par := dict(game.headers).get("Par"):
                self.say(f"Par for this deal is {par}.")

    def _tell_last_round(self, game: Game, reader: int | None) -> None:
        def turn_and_player(numbered: tuple[int, tuple[State, Move, State]]) -> tuple[int, str]:
            step, (before, _, _) = numbered
            name, is_bot = player_of(game, before.mover, step)
            return before.turn, name_for(name, before.mover == reader and not is_bot)

        turns = [
            (name, [phrase for _, step in steps for phrase in step_phrases(*step)])
            for (_, name), steps in groupby(enumerate(game.steps()), turn_and_player)
        ]
        for name, told in turns[-len(game.names) :]:
            self.say(f"{name} {listed(told, 'and then')}.")
