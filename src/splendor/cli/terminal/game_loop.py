"""The loop of a terminal game: bots move, people type moves and commands, and each is saved."""

import os
from collections.abc import Callable
from itertools import groupby
from pathlib import Path

from splendor import Game, View
from splendor.analysis.explanations import hint
from splendor.bots import make_bot
from splendor.bots.ladder import warm_up
from splendor.bots.specs import parse_built_in
from splendor.cli.inputs import BadInput, as_bad_input
from splendor.cli.output import print_record
from splendor.cli.terminal import prompts, real_table
from splendor.cli.terminal.explain import explain
from splendor.cli.terminal.saving import Autosave, latest_unfinished
from splendor.cli.terminal.screen import Screen, shown_names
from splendor.display.board import card_line, owned_cards
from splendor.records.from_position.setup import UNKNOWN
from splendor.rules.handovers import give_to_bot
from splendor.rules.moves import ReserveBlind
from splendor.rules.variant import ROUND_CAP
from splendor.rules.words import counted


class TerminalGame:
    def __init__(self, game: Game, screen: Screen, autosave: Autosave, seed: int | None) -> None:
        self._game, self._screen, self._autosave = game, screen, autosave
        with as_bad_input():
            specs = {seat: parse_built_in(bot.name) for seat, bot in game.bots.items()}
        self._bots = {seat: spec.make(seed) for seat, spec in specs.items()}
        self._searching = [spec.name for spec in specs.values() if spec.needs_engine]
        self._at_keyboard: int | None = None
        self._showed_a_choice = False
        """Whether the screen still holds two cards that were drawn with a trading post."""
        people = [seat for seat in range(len(game.names)) if seat not in game.bots]
        self._reader = people[0] if len(people) == 1 else None
        self._commands: dict[str, Callable[[str], None]] = {
            "help": self._help,
            "?": self._help,
            "explain": self._explain,
            "cards": self._cards,
            "moves": self._moves,
            "board": self._show,
            "hint": self._hint,
            "undo": self._undo,
            "correct": self._correct,
            "save": self._save,
            "resign": self._resign,
            **dict.fromkeys(("quit", "exit", "q"), self._quit),
        }

    def run(self) -> None:
        game = self._game
        try:
            self._write_autosave()
            if self._searching and not game.over:
                with self._screen.waiting("Loading the bots; the first time takes a while"):
                    for name in self._searching:
                        warm_up(name, game.rules)
            while (seat := game.to_move) is not None:
                if seat in self._bots:
                    self._bot_step(seat)
                else:
                    self._person_step(seat)
                self._write_autosave()
            self._screen.show_position(game, None, self._reader)
        except (EOFError, KeyboardInterrupt):
            self._screen.say()
        self._say_goodbye()

    def _bot_step(self, seat: int) -> None:
        game = self._game
        if len(self._bots) == len(game.names) and game.state.turn >= ROUND_CAP * len(game.names):
            raise EOFError  # With nobody to stop them, bots might go on for ever.
        with self._screen.waiting(f"{game.names[seat]} is thinking"):
            move = self._bots[seat].choose(game.view(seat))
        game.play(move)

    def _person_step(self, seat: int) -> None:
        game = self._game
        self._pass_keyboard(seat)
        self._showed_a_choice |= bool(game.state.offered)
        self._show()
        before, reader = game.state, self._reader
        while game.state is before and seat not in self._bots:
            typed = self._screen.ask(f"{shown_names(game, reader)[seat]}> ")
            word, _, rest = typed.partition(" ")
            try:
                if command := self._commands.get(word.lower()):
                    command(rest.strip())
                elif typed:
                    self._play(seat, typed)
            except (ValueError, BadInput) as refusal:
                self._screen.say(f"No: {refusal}.", "yellow")

    def _play(self, seat: int, typed: str) -> None:
        text = prompts.spelled_out(typed, self._view())
        if real_table.is_real(self._game):
            self._game.become(real_table.after_move(self._game, text, self._screen))
            return
        move = self._game.play(text)
        if isinstance(move, ReserveBlind) and not self._game.state.offered:
            me = self._game.state.players[seat]
            self._screen.say("You drew:")
            self._screen.say(card_line(me.reserved[-1], me))

    def _view(self) -> View:
        """Returns the mover's view. At a real table, a card that nobody named stays face down."""
        game, seat = self._game, self._game.to_move
        return game.known_view(seat) if real_table.is_real(game) else game.view(seat)

    def _pass_keyboard(self, seat: int) -> None:
        """Takes one person's hidden cards off the screen before the next person looks."""
        names = self._game.names
        previous, self._at_keyboard = self._at_keyboard, seat
        if previous == seat or len(names) - len(self._bots) < 2 or real_table.is_real(self._game):
            return
        if previous is not None and (self._has_hidden_cards(previous) or self._showed_a_choice):
            self._screen.ask(f"{names[previous]}, press Enter to hide your cards. ")
            self._screen.wipe()
            self._showed_a_choice = False
        elif not self._has_hidden_cards(seat):
            return
        self._screen.ask(f"{names[seat]}, press Enter when only you can see the screen. ")

    def _has_hidden_cards(self, seat: int) -> bool:
        state = self._game.state
        return any(state.players[seat].blind) or (seat == state.mover and bool(state.offered))

    def _write_autosave(self) -> None:
        if problem := self._save_or_fork():
            self._screen.say(f"Warning: {problem}. Try 'save FILE'.", "yellow")

    def _save_or_fork(self) -> str | None:
        """Saves the game, says so if it had to go to a new file, and returns any problem."""
        before, problem = self._autosave.path, self._autosave.write()
        if self._autosave.path != before and not problem:
            self._screen.say_unbroken(f"{before} was changed elsewhere, and stays as it is.")
            self._screen.say_unbroken(f"This game goes on in {self._autosave.path}")
        return problem

    def _say_goodbye(self) -> None:
        if problem := self._save_or_fork():
            self._screen.say(f"Warning: {problem}. Here is the record:", "yellow")
            print_record(self._game)
            return
        if self._autosave.was_changed_elsewhere:
            path = self._autosave.path
            self._screen.say_unbroken(f"{path} was changed elsewhere, and stays as it is.")
            return
        self._screen.say_unbroken(f"Saved as {self._autosave.path}")
        if not self._game.over:
            ours = self._autosave.path == latest_unfinished()
            self._screen.say(f"Go on with 'splendor play {'--resume' if ours else 'FILE'}'.")

    # The commands. Each gets the rest of its line.

    def _help(self, piece: str) -> None:
        if piece:
            self._explain(piece)
            return
        for line in prompts.help_lines(self._game.view(None)):
            self._screen.say(line)

    def _explain(self, piece: str) -> None:
        for paragraph in explain(piece, self._game.view(None)):
            self._screen.say(paragraph)

    def _cards(self, _: str) -> None:
        game = self._game
        players = (game.known if real_table.is_real(game) else game.state).players
        for name, player in zip(shown_names(game, self._reader), players):
            named = tuple(card for card in player.cards if card != UNKNOWN)
            unnamed = len(player.cards) - len(named)
            note = f", of which the record does not name {unnamed}" if unnamed else ""
            self._screen.say(f"{name}: {counted(len(player.cards), 'card')}{note}", "bold")
            for line in owned_cards(player._replace(cards=named)):
                self._screen.say(line)

    def _show(self, _: str = "") -> None:
        self._screen.show_position(self._game, self._game.to_move, self._reader)
        self._screen.say(prompts.instruction(self._view()), "bold")

    def _moves(self, _: str) -> None:
        spelled = (str(move).partition(" ") for move in dict.fromkeys(self._view().legal_moves()))
        for verb, moves in groupby(spelled, key=lambda parts: parts[0]):
            self._screen.say(f"{verb} {', '.join(rest for _, _, rest in moves)}")

    def _hint(self, _: str) -> None:
        game = self._game
        if self._reader is None:
            raise BadInput("a game between people has no hints")
        with self._screen.waiting("Thinking; the first time takes a while"):
            advice = hint(game.view(self._reader), ids=True)
        game.assisted.add("hints")
        self._write_autosave()
        self._screen.say(f"Hint: {advice.description.as_clause()}. {advice.reason}", "bold")
        self._screen.say(f"Type '{advice.move}'. The hint saw no hidden card.", "dim")

    def _undo(self, _: str) -> None:
        game = self._game
        starts = [
            count
            for count, (before, _, _) in enumerate(game.steps())
            if before.step == "action" and before.mover not in self._bots
        ]
        if not starts:
            raise BadInput("there is no move of yours to undo")
        for _step in game.history[starts[-1] :]:
            game.undo()
        game.assisted.add("undo")

    def _correct(self, cards: str) -> None:
        real_table.correct(self._game, cards)

    def _save(self, name: str) -> None:
        path = Path(os.path.expanduser(name.strip("'\"")))
        if name and path != self._autosave.path:
            self._autosave.move_to(path)
        else:
            self._write_autosave()
        self._screen.say_unbroken(f"Every move is saved to {self._autosave.path}")

    def _resign(self, _: str) -> None:
        game, seat = self._game, self._game.state.mover
        if not self._screen.ask("Really resign? [y/N] ").lower().startswith("y"):
            return
        if len(game.names) <= 2:
            game.resign(seat)
        else:
            give_to_bot(game, seat, "resigned", "novice")
            self._bots[seat] = make_bot("novice")

    def _quit(self, _: str) -> None:
        raise EOFError
