"""Reads typed turns, in lines or in a table.

The rules decide where a turn ends. The numbers and names before the turns are only checked.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from splendor.records.annotations import Token, TreeReader, tokens
from splendor.records.from_position.draws import NO_CARD, as_drawn
from splendor.records.importers import doubts
from splendor.records.importers.notes import Note
from splendor.records.text import errors_at_line, refusal
from splendor.records.tree import check_turn_can_begin, play_step
from splendor.rules import expansion_words
from splendor.rules.errors import IllegalMove, RecordError
from splendor.rules.faces import card_named, noble_named, post_named
from splendor.rules.game import Drawn, Game, Step
from splendor.rules.notation import Phrase, move_of, phrases, words_in
from splendor.rules.spelling import VERB, VERBS, fold
from splendor.rules.state import State

_ACTIONS = ("take", "reserve", "buy", "pass")
_MAY_DRAW = (*_ACTIONS, "copy", "free", "place", "move", "remove", "gem")
_NAME_A_CARD = ("buy", "reserve", "draw", "keep", "free", "place", "remove")
_NO_CARD = ("none", "nothing")
_LONGEST_NAME = 64
_LONGEST_PREFIX = 100
_MOST_MARKS = 24
"""No turn has more steps, so further marks in it are not looked at."""

_LABEL = r"(?:(?P<unit>round|turn|move) ?#? ?|\b)(?P<number>[0-9]{1,9}) ?(?P<mark>[.):]+)?"
_LABEL_ALONE = re.compile(rf"[-*=_ |\u2013\u2014]{{0,9}}{_LABEL}[-*=_ |:\u2013\u2014]{{0,9}}")
_DECORATION = r"(?:[^\w/|;]|_){0,6}"
_COMMENT = re.compile(
    r"(?i)\b(?:card|noble|deck|turn|round|move|reserve|buy|bought|purchase|draw)[sd]?:?\s*+#[0-9]"
    r"|(#)"
)
_MARK = re.compile(r"([!?]{1,2})[!?]*")
_SCORE = re.compile(
    r"[(\[]?\+?[0-9]{1,2}(?: ?[-:/\u2013] ?[0-9]{1,2})*"
    r"(?: ?(?:points?|pts?|vp))?[)\]]?"
)
_COLUMNS = ("turn", "round", "move", "moves", "action", "player")
_IGNORED_COLUMNS = ("note", "notes", "comment", "comments", "time")


class _Prefix(NamedTuple):
    """Holds what stands before a turn's first verb, as in "Round 3: Ann"."""

    number: int | None = None
    unit: str | None = None
    seats: tuple[int, ...] = ()
    """The seats that the name there could mean."""


class _Step(NamedTuple):
    line: int
    prefix: _Prefix | None
    """This is None for a step that can only continue the turn before it."""
    phrase: Phrase | None
    """This is None for a heading such as "Round 3"."""
    drawn: Drawn = None
    mark: str = ""


def without_comment(text: str) -> str:
    """Cuts off a comment. A # starts none where a number belongs, as in "reserve #27"."""
    if "#" not in text:
        return text
    return next((text[: mark.start()] for mark in _COMMENT.finditer(text) if mark[1]), text)


def is_comment(text: str) -> bool:
    """Says whether a whole line is a comment. A # may also head a table's first column."""
    return text.startswith("#") and not re.match(r"#[,;|\t]", text)


def is_about_turns(text: str, names: Sequence[str]) -> bool:
    """Says whether folded text is a player's name, or begins with the number of a turn."""
    is_numbered = re.match(r"(?:turn|round|move) ?#?[0-9]|[0-9]{1,3} ?(?:[.):|](?![0-9])|$)", text)
    return bool(is_numbered) or text.removesuffix("'s turn") in _seats_by_name(names)


def _seats_by_name(names: Sequence[str]) -> dict[str, tuple[int, ...]]:
    words = ("player ", "player", "p")
    seats: dict[str, tuple[int, ...]]
    seats = {f"{word}{seat + 1}": (seat,) for seat in range(len(names)) for word in words}
    folded = [" ".join(fold(name[: _LONGEST_NAME + 1]).split()) for name in names]
    for name in folded:
        if 0 < len(name) <= _LONGEST_NAME:
            seats[name] = tuple(seat for seat, same in enumerate(folded) if same == name)
    return seats


class TurnReader:
    """Reads lines into steps, and then plays them."""

    def __init__(self, names: Sequence[str], notes: list[Note], has_expansions: bool) -> None:
        self._seats, self._notes = _seats_by_name(names), notes
        self._has_expansions = has_expansions
        self._verb = expansion_words.any_verb() if has_expansions else VERB
        self._steps: list[_Step | Token] = []
        """The steps in their order, with the comments and the brackets of variations."""
        self._has_turns = False
        self._action: int | None = None
        """The index in `_steps` of the latest action, until a `draw` is joined to it."""
        self._columns: list[str] = []
        self._delimiter = "|"
        choices = "|".join(map(re.escape, sorted(self._seats, key=len, reverse=True))) or "$^"
        self._prefix = re.compile(
            rf"(?P<label>{_LABEL}{_DECORATION})?(?P<bar>[/|;]{_DECORATION})?"
            rf"(?:(?<!\w)(?P<name>{choices})(?:'s (?:turn|move)| then)?(?!\w)"
            rf"(?P<colon> ?[:|])?{_DECORATION})?$"
        )

    def read(self, lines: Iterable[tuple[int, str]]) -> None:
        """Reads the lines of turns and of comments, which come with their numbers."""
        turns: dict[int, str] = {}
        for line, typed in lines:
            if not (self._has_turns or is_comment(typed)):
                with errors_at_line(line):
                    heading = self._heading(fold(typed))
                if heading:
                    self._delimiter, self._columns = heading
                    self._notes.append(Note(line, "skipped", typed))
                    continue
                self._has_turns = True
            turns[line] = typed
        for token in tokens(turns.items(), without_comment):
            if token.kind != "turns":
                self._steps.append(token)
                self._action = self._action if token.kind == "comment" else None
                continue
            # What follows a variation in a table's row keeps its column.
            before = turns[token.line][: token.column] if self._columns else ""
            empty_cells = "".join(char for char in before if char in f"|\t{self._delimiter}")
            with errors_at_line(token.line):
                self._read_turns(token, empty_cells + token.text)

    def _read_turns(self, token: Token, typed: str) -> None:
        line, text = token.line, self._row(token.line, fold(typed))
        if "//" in text:
            raise refusal("records.slashes")
        if label := _LABEL_ALONE.fullmatch(text):
            self._steps.append(_Step(line, _Prefix(int(label["number"]), label["unit"]), None))
            self._notes.append(Note(line, "skipped", typed.strip()))
        elif text.strip(".,;" if token.column else ""):
            for prefix, part in self._parts(text.removeprefix("moves: ")):
                steps, marks = phrases(part, self._has_expansions), self._marks(part)
                for place, phrase in enumerate(steps):
                    self._add(_Step(line, None if place else prefix, phrase, None, marks[place]))

    def is_heading(self, typed: str) -> bool:
        with suppress(ValueError):
            return self._heading(fold(typed)) is not None
        return True

    def _heading(self, text: str) -> tuple[str, list[str]] | None:
        """Returns the delimiter and the names of the columns, if this line heads a table."""
        if self._has_turns:
            return None
        for delimiter in "|\t;,":
            if delimiter in text:
                cells = [
                    cell.strip("* \t") for cell in next(csv.reader([text], delimiter=delimiter))
                ]
                break
        else:
            delimiter, cells = "|", re.split(r"  +", text.removesuffix(":"))
        others = " ".join(cell for cell in cells if cell.split("'")[0] not in self._seats)
        if re.search("[0-9]", others) or doubts.holds_a_move(others):
            return None
        seats = [self._seats[cell] for cell in cells if cell in self._seats]
        if seats != sorted(seats) and len(set(seats)) == len(seats):
            raise refusal("records.column_order")
        return (delimiter, cells) if len(seats) > 1 or set(cells) & set(_COLUMNS) else None

    def _row(self, line: int, text: str) -> str:
        """Returns a table's row as a line of turns, without its scores and notes."""
        if self._delimiter in ",;" and self._delimiter in text:
            cells = next(csv.reader([text], delimiter=self._delimiter))
        else:
            cells = re.split(r"[|\t]", text)
        columns = self._columns + [""] * len(cells) if len(cells) > 1 else [""]
        filled = [
            (" ".join(cell.split()), name) for cell, name in zip(cells, columns) if cell.strip()
        ]
        kept: list[str] = []
        for place, (cell, column) in enumerate(filled):
            if column in _IGNORED_COLUMNS:
                self._notes.append(Note(line, "skipped", cell))
            elif column in VERBS and not VERB.match(cell):
                kept.append(f"{column} {cell}")
            elif _SCORE.fullmatch(cell) and self._ends_a_turn(kept, filled[place + 1 : place + 2]):
                continue
            else:
                kept.append(f"{column}: {cell}" if column in self._seats else cell)
        return " | ".join(kept)

    def _ends_a_turn(self, before: list[str], after: list[tuple[str, str]]) -> bool:
        """Says whether the cells before a number end a turn, which makes that number a score."""
        text = " ".join(before[-20:])
        verbs = [found.start() for found in self._verb.finditer(text) if found["verb"]]
        return bool(verbs and self._is_whole(text[verbs[-1] :])) and all(
            name in (*_IGNORED_COLUMNS, *VERBS)
            or _SCORE.fullmatch(cell)
            or self._verb.search(cell)
            or cell in self._seats
            for cell, name in after
        )

    def _parts(self, text: str) -> Iterator[tuple[_Prefix, str]]:
        """Cuts a line wherever another turn may begin, and yields each part with its prefix."""
        verbs = self._verbs(text)
        start, found = next(verbs, (0, None))
        if not found or re.search(r"[^\W_]", text[: found.start()]):
            raise _no_move(text)
        _refuse_open_bracket(text[:start])
        prefix = self._prefix_of(found, has_label=bool(found["label"]))
        for verb, found in verbs:
            before = text[start : found.start()].rstrip()
            is_marked = found["unit"] or found["mark"] or before.endswith(("/", "|", ";"))
            name = found["name"]
            if found["label"] and is_marked and self._is_whole(before):
                end, following = found.start(), self._prefix_of(found, has_label=True)
            # Without a colon, a name such as Ruby may be the last gem of the step before.
            elif (found["colon"] or not self._is_whole(f"return {name}")) if name else found["bar"]:
                end = found.start("bar" if found["bar"] else "name")
                following = self._prefix_of(found, has_label=False)
            elif (prefix.number or self._columns) and self._is_new_action(
                text[start:verb], text[verb:]
            ):
                end, following = verb, prefix._replace(seats=())
            else:
                continue
            _refuse_open_bracket(text[start:verb])
            yield prefix, text[start:end]
            prefix, start = following, verb
        yield prefix, text[start:]

    def _verbs(self, text: str) -> Iterator[tuple[int, re.Match[str]]]:
        """Yields where each verb starts, with the number, bar and name that stand before it."""
        seen = 0
        for verb in self._verb.finditer(text):
            if verb["verb"] and not self._is_in_a_name(text, verb):
                earliest = max(seen, verb.start() - _LONGEST_PREFIX)
                found = self._prefix.search(text, earliest, verb.start())
                assert found  # Each part of the pattern is optional.
                yield verb.start(), found
                seen = verb.end()

    def _is_in_a_name(self, text: str, verb: re.Match[str]) -> bool:
        """Says whether a verb is part of a player's name, such as "Drew" or "Jack Box"."""
        for name in (name for name in self._seats if verb[0] in name):
            start = verb.start() - name.find(verb[0])
            end = start + len(name)
            if start >= 0 and text.startswith(name, start):
                follows = re.match(r":|'s | (?:\| )?", text[end : end + 3])
                if follows and (
                    follows[0][0] != " " or self._verb.match(text, end + follows.end())
                ):
                    return True
        return False

    def _marks(self, turn: str) -> defaultdict[int, str]:
        """Returns the marks in a turn's text, each by the place of the phrase that it follows."""
        marks = defaultdict[int, str](str)
        for found in islice(_MARK.finditer(turn), _MOST_MARKS):
            with suppress(IllegalMove):
                marks[len(phrases(turn[: found.start()], self._has_expansions)) - 1] = found[1]
        return marks

    def _is_whole(self, text: str) -> bool:
        """Says whether the last step needs no more words, so that another turn can follow."""
        try:
            last = phrases(text, self._has_expansions)[-1]
            if last.verb in _NAME_A_CARD:
                return bool(last.words) and last.words[-1] not in ("deck", "level", "l", "orient")
            move_of(last)
        except IllegalMove:
            return False
        return True

    def _is_new_action(self, before: str, rest: str) -> bool:
        """Says whether the next player's action follows after nothing but spaces, as in chess."""
        is_joined = re.search(r"(?:[^\w\s!?)\]]|\band|\bthen) ?$", before[-10:])
        is_an_action = words_in(rest[:30], self._has_expansions)[0] in _ACTIONS
        is_gold = len(phrases(f"reserve 1 {rest[:30].partition(',')[0]}")) == 1
        return is_an_action and not is_joined and not is_gold and self._is_whole(before)

    def _prefix_of(self, prefix: re.Match[str], has_label: bool) -> _Prefix:
        seats = self._seats[prefix["name"]] if prefix["name"] else ()
        return (
            _Prefix(int(prefix["number"]), prefix["unit"], seats)
            if has_label
            else _Prefix(seats=seats)
        )

    def _add(self, step: _Step) -> None:
        """Adds a step. A `draw` is no step, and is joined to the last step that can draw."""
        assert step.phrase
        verb, words = step.phrase
        if verb != "draw":
            self._action = len(self._steps) if verb in _MAY_DRAW else self._action
            self._steps.append(step)
            return
        if self._action is None:
            raise refusal("records.draw_without_move")
        if not words:
            raise refusal("records.draw_without_card")
        is_a_list = all(word.isdigit() or word in _NO_CARD for word in words)
        cards = [(word,) for word in words] if is_a_list else [words]
        drawn = as_drawn(NO_CARD if card[0] in _NO_CARD else card_named(card) for card in cards)
        action = self._steps[self._action]
        assert isinstance(action, _Step)
        self._steps[self._action] = action._replace(drawn=drawn, mark=action.mark or step.mark)
        self._action = None

    def play(self, game: Game) -> dict[int, str]:
        """Plays the steps, and returns the strict text of each line."""
        playback, readings = _Playback(game), dict[int, list[str]]()
        for step in self._steps:
            with errors_at_line(step.line):
                if reading := playback.play(step):
                    readings.setdefault(step.line, []).append(reading)
        playback.tree.finish()
        joined = {line: "".join(parts) for line, parts in readings.items()}
        return {line: text.lstrip(", ").replace("( ", "(") for line, text in joined.items()}


def _refuse_open_bracket(before: str) -> None:
    if sum(map(before.count, "([{")) > sum(map(before.count, ")]}")):
        raise refusal("records.turn_in_brackets")


def _no_move(text: str) -> RecordError:
    rest = re.sub(rf"^\W*{_LABEL}\W*", "", text[: 2 * _LONGEST_PREFIX])
    verb = next((found for found in VERB.finditer(rest) if found["verb"]), None)
    if verb and (before := rest[: verb.start()].strip(" :,|")):
        return refusal("records.no_such_player", text=before)
    return refusal("records.no_move", text=rest)


class _Playback:
    """Plays typed steps, and checks the numbers and names before them."""

    def __init__(self, game: Game) -> None:
        self.tree = TreeReader(game)
        self._units = {"turn", "round"}
        """Bare numbers may count turns or rounds. These are the readings that still fit."""
        self._start: State | None = None
        """The state before the latest action."""
        self._outer_starts: list[State | None] = []

    @property
    def _game(self) -> Game:
        return self.tree.game

    def play(self, step: _Step | Token) -> str | None:
        """Returns the strict text that the step adds to its line."""
        if isinstance(step, Token):
            self.tree.add(step)
            if step.kind == "open":
                self._outer_starts.append(self._start)
                self._start = None
            elif step.kind == "close":
                self._start = self._outer_starts.pop()
            return {"open": " (", "close": ")"}.get(step.kind)
        game, state, phrase = self._game, self._game.state, step.phrase
        if phrase and self._came_by_itself(phrase):
            return None
        if step.prefix:
            self._check(step.prefix, phrase)
        if not phrase:
            return None
        if phrase == ("resign", ()):
            if self.tree.is_in_variation:
                raise refusal("tree.resignation")
            seat = (self._start or state).mover
            if step.prefix:
                seat = step.prefix.seats[0] if step.prefix.seats else state.mover
            game.resign(seat)
            return f" Termination: resignation by player {seat + 1}"
        move = move_of(phrase, state)
        starts_a_turn = state.step == "action" or not game.step_count
        if starts_a_turn:
            if not step.prefix:
                raise refusal("records.turn_complete", turn=state.turn, move=str(move))
            self._start = state
        play_step(game, move, step.drawn)
        [(_, played, _)] = game.steps(game.step_count - 1)
        if step.mark:
            game.marks[game.step_count - 1] = step.mark
        strict = Step(played, step.mark, step.drawn)
        return f" {state.turn + 1}. {strict}" if starts_a_turn else f", {strict}"

    def _came_by_itself(self, phrase: Phrase) -> bool:
        """Says whether this names a noble or post that came by itself, which is no move."""
        if phrase.verb not in ("noble", "post") or not self._start:
            return False
        before, now = self._start.player, self._game.state.players[self._start.mover]
        if phrase.verb == "noble":
            came = set(now.nobles) - set(before.nobles)
            return bool(came) and (not phrase.words or noble_named(phrase.words) in came)
        came = set(now.posts) - set(before.posts)
        return bool(came) and (not phrase.words or post_named(phrase.words) in came)

    def _check(self, prefix: _Prefix, phrase: Phrase | None) -> None:
        game, state, verb = self._game, self._game.state, phrase.verb if phrase else None
        if game.over or verb in (*_ACTIONS, None):
            check_turn_can_begin(game)
        if prefix.number is not None:
            self._check_number(prefix.number, prefix.unit)
            if not (phrase or prefix.unit):
                raise refusal("records.empty_turn", turn=prefix.number)
        if prefix.seats and state.mover not in prefix.seats and verb != "resign":
            mover, named = game.names[state.mover], game.names[prefix.seats[0]]
            raise refusal("records.wrong_player", turn=state.turn + 1, mover=mover, named=named)

    def _check_number(self, number: int, unit: str | None) -> None:
        """Checks a turn's number. Many call a round a turn, so "Turn 3" may count either."""
        turn, players = self._game.state.turn, len(self._game.names)
        due = {"turn": turn + 1, "round": turn // players + 1}
        units = {"round"} if unit == "round" else self._units
        if not (fitting := {each for each in units if due[each] == number}):
            if "turn" in units:
                raise refusal("records.wrong_turn", due=due["turn"], given=number)
            raise refusal("records.wrong_round", due=due["round"], given=number)
        self._units = self._units if unit == "round" else fitting
