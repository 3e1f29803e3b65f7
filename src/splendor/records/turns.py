"""Playing a record's turns. The rules say where a turn ends; numbers and names are checked."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from splendor.records.headers import errors_at_line
from splendor.records.setup_position.draws import level_drawn, play_drawing
from splendor.records.setup_position.placeholders import NO_CARD, Draws
from splendor.records.turn_lines import Part, Splitter, TurnLine
from splendor.rules.errors import IllegalMove
from splendor.rules.faces import card_named
from splendor.rules.game import Game
from splendor.rules.moves import ChooseNoble, Move
from splendor.rules.notation import Phrase, move_of, phrases

_ACTIONS = ("take", "reserve", "buy", "pass")


class Step(NamedTuple):
    line: int
    part: Part | None
    """Of the first step after a number, a name, a bar or the start of a line."""
    phrase: Phrase | None
    """None for a heading."""
    drawn: int | None = None


def steps_in(lines: Sequence[TurnLine], names: Sequence[str]) -> list[Step]:
    """Each `draw` is joined to the action before it."""
    steps: list[Step] = []
    action = None
    for step in _steps(lines, Splitter(names)):
        if step.phrase and step.phrase.verb == "draw":
            with errors_at_line(step.line):
                if action is None:
                    raise ValueError("a 'draw' follows the one move that drew the card")
                steps[action], action = steps[action]._replace(drawn=_drawn(step.phrase)), None
        else:
            action = len(steps) if step.phrase and step.phrase.verb in _ACTIONS else action
            steps.append(step)
    return steps


def _steps(lines: Sequence[TurnLine], splitter: Splitter) -> Iterator[Step]:
    for line, text in lines:
        with errors_at_line(line):
            for part in splitter.parts(text):
                first, *others = phrases(part.text) if part.text else [None]
                yield Step(line, part, first)
                yield from (Step(line, None, phrase) for phrase in others)


def _drawn(phrase: Phrase) -> int:
    if not phrase.words:
        raise ValueError("'draw' needs its card, or 'none' if the deck was empty")
    return NO_CARD if phrase.words in (("none",), ("nothing",)) else card_named(phrase.words)


def draws_in(steps: Sequence[Step]) -> Draws:
    """What a position must leave in its decks. A step that is unreadable here is refused later."""
    known = []
    for step in steps:
        if step.phrase and step.phrase.verb in ("reserve", "buy"):
            move = None
            with suppress(IllegalMove):
                move = move_of(step.phrase)
            known.append((move, step.drawn))
    return Draws.of(known)


class Playback:
    """Plays steps into a game."""

    def __init__(self, game: Game, draws: Draws) -> None:
        self._game, self._draws = game, draws
        self._units = {"turn", "round"}
        """What bare numbers may still be counting."""
        self._start = game.state
        """Of the latest turn that has a step."""

    def play(self, step: Step) -> None:
        with errors_at_line(step.line):
            if step.phrase and self._is_noted_visit(step.phrase):
                return
            if step.part:
                self._check(step.part, step.phrase)
            if step.phrase and step.phrase.verb == "resign" and not step.phrase.words:
                seats = step.part.seats if step.part else ()
                mover = self._game.state.mover if step.part else self._start.mover
                self._game.resign(seats[0] if seats else mover)
            elif step.phrase:
                self._move(step, move_of(step.phrase, self._game.state))

    def _is_noted_visit(self, phrase: Phrase) -> bool:
        """A noble that came by itself, and that the writer noted."""
        if phrase.verb != "noble":
            return False
        seat = self._start.mover
        visitors = self._game.state.players[seat].nobles[len(self._start.players[seat].nobles) :]
        return any(not phrase.words or move_of(phrase) == ChooseNoble(noble) for noble in visitors)

    def _check(self, part: Part, phrase: Phrase | None) -> None:
        game, state, verb = self._game, self._game.state, phrase.verb if phrase else None
        if game.over:
            raise ValueError(f"the game is over after turn {state.turn}, but the moves go on")
        if state.step != "action" and verb in (*_ACTIONS, None):
            raise ValueError(
                f"turn {state.turn + 1} is not finished: its '{state.step}' is missing"
            )
        if part.number is not None:
            self._check_number(part.number, part.unit)
            if not (part.text or part.unit):
                raise ValueError(f"turn {part.number} has no move; is the file cut short?")
        if part.seats and state.mover not in part.seats and verb != "resign":
            mover, named = game.names[state.mover], game.names[part.seats[0]]
            raise ValueError(f"turn {state.turn + 1} is for {mover!r:.40}, not for {named!r:.40}")

    def _check_number(self, number: int, unit: str | None) -> None:
        """People also call a round a turn, so only "round" says for sure what is counted."""
        turn, players = self._game.state.turn, len(self._game.names)
        due = {"turn": turn + 1, "round": turn // players + 1}
        units = {"round"} if unit == "round" else self._units
        if not (fitting := {each for each in units if due[each] == number}):
            counted = max(units)
            raise ValueError(f"this should be {counted} {due[counted]}, not {number}")
        self._units = self._units if unit == "round" else fitting

    def _move(self, step: Step, move: Move) -> None:
        game, before = self._game, self._game.state
        if before.step == "action" and not step.part and before is not self._start:
            raise ValueError(f"turn {before.turn} is already complete before '{move}'")
        self._start = before if before.step == "action" else self._start
        try:
            if game.starts_from_position and before.step == "action":
                play_drawing(game, move, step.drawn, self._draws)
                return
            game.play(move)
        except ValueError as error:
            raise ValueError(f"'{move}' is illegal: {error}") from None
        if step.drawn is not None:
            level = level_drawn(before, game.state)
            if step.drawn != (real := before.decks[level - 1][0] if level else NO_CARD):
                raise ValueError(f"by the decks, '{move}' draws {real or 'no card'}")
