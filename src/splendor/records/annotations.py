"""Reads and writes the comments and variations among a record's turns.

The strict parser and the importer of typed text share this. Each reads the turns in its own way.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from splendor.records import tree
from splendor.records.text import errors_at_line, refusal
from splendor.rules.game import Game, Turn, Variation

VARIATION = re.compile(r"[(\[{] ?[0-9]{1,9} ?\.")
"""A bracket opens a variation only if the number of a turn follows it."""
_BRACKET = re.compile(r"[(\[{)\]}]")
_WIDTH = 80
"""A variation goes on in a new line once a line is this long."""


class Token(NamedTuple):
    line: int
    kind: Literal["turns", "comment", "open", "close"]
    text: str = ""
    column: int = 0


def tokens(
    lines: Iterable[tuple[int, str]], without_comment: Callable[[str], str]
) -> Iterator[Token]:
    """Cuts numbered lines into turns, comments and the brackets of variations.

    A comment belongs to the turn before it, so its lines are joined, and yielded ahead of any
    brackets that close after that turn.
    """
    written = _in_written_order(lines, without_comment)
    for follows_turns, group in groupby(written, lambda token: token.kind in ("comment", "close")):
        if not follows_turns:
            yield from group
            continue
        ending = list(group)
        if comments := [token for token in ending if token.kind == "comment"]:
            yield comments[0]._replace(text="\n".join(token.text for token in comments))
        yield from (token for token in ending if token.kind == "close")


def _in_written_order(
    lines: Iterable[tuple[int, str]], without_comment: Callable[[str], str]
) -> Iterator[Token]:
    opened: list[int] = []
    count = 0
    for line, whole in lines:
        text = without_comment(whole)
        start = others = 0  # Other brackets, such as those of a card's cost, stay in the text.
        for bracket in _BRACKET.finditer(text):
            place, is_opening = bracket.start(), bracket[0] in "([{"
            if VARIATION.match(text, place):
                opened.append(line)
                count += 1
                with errors_at_line(line):
                    tree.check_limits(len(opened), count)
            elif is_opening or others or not opened:
                others = max(0, others + (1 if is_opening else -1))
                continue
            else:
                opened.pop()
            if text[start:place].strip():
                yield Token(line, "turns", text[start:place], start)
            yield Token(line, "open" if is_opening else "close")
            start, others = place + 1, 0
        if text[start:].strip():
            yield Token(line, "turns", text[start:], start)
        if text != whole:
            yield Token(line, "comment", whole[len(text) + 1 :].removeprefix(" "))
    if opened:
        raise refusal("tree.variation_open", opened[-1])


class TreeReader:
    """Builds the tree while a record is read. The caller plays each turn in `game`."""

    def __init__(self, game: Game) -> None:
        self.game = game
        """This is the main line, or the variation that is being read."""
        self._outer: list[tuple[Game, int]] = []
        """For each open variation, this holds the line that it lies in and its first turn."""
        self._turn_count = 0
        self._early: int | None = None
        """This is the line of a variation that stands before any turn."""

    @property
    def is_in_variation(self) -> bool:
        return bool(self._outer)

    def add(self, token: Token) -> None:
        """Takes a comment or a bracket."""
        game = self.game
        if token.kind == "comment":
            turn = tree.last_turn(game)
            tree.annotate(game, turn, f"{game.comments.get(turn, '')}\n{token.text}")
        elif token.kind == "open":
            if not game.step_count:
                self._early = token.line
            turn = tree.last_turn(game) or game.state.turn + 1
            self._outer.append((game, turn))
            self.game = tree.branch(game, turn)
        else:
            self.game, turn = self._outer.pop()
            line = tuple(tree.turns(game, turn))
            self._turn_count += len(line)
            tree.check_limits(0, self._turn_count)
            if not line:
                raise refusal("tree.empty_variation")
            self.game.variations[turn] = (*self.game.variations.get(turn, ()), line)

    def finish(self) -> None:
        if self._early and self.game.step_count:
            raise refusal("tree.variation_first", self._early)


def writable(game: Game) -> Game:
    """Returns the game, or a copy in which each variation that cannot be played is a comment.

    That happens in a game from a position, if a card that a variation uses is named or corrected.
    """
    for mark in game.marks.values():
        tree.checked_mark(mark)
    if not tree.count_turns(line for lines in game.variations.values() for line in lines):
        return game
    before, game = game, game.copy()
    for turn, lines in sorted(game.variations.items(), reverse=True):
        before, playable = tree.branch(before, turn), []
        for line in lines:
            try:
                tree.check_variation(before, line)
                playable.append(line)
            except ValueError:
                noted = min(turn, tree.last_turn(game))
                text = "\n".join([game.comments.get(noted, ""), *_lines([], [line])])
                tree.annotate(game, noted, text)
        game.variations[turn] = tuple(playable)
    return game


def written_turns(game: Game) -> list[str]:
    """Returns the lines of a record that follow its headers."""
    about_the_game = _with_comment("", game.comments.get(0, ""))
    return about_the_game + _lines(tree.turns(game), tree.early_variations(game))


def _lines(main_line: Iterable[Turn], variations: Iterable[Variation]) -> list[str]:
    rows = [["", ""]]  # A row holds turns, and the comment on the last of them.

    def write(line: Iterable[Turn], depth: int) -> None:
        for place, turn in enumerate(line):
            is_first = depth > 0 and not place
            text = f"{'(' * is_first}{turn.number}. {', '.join(map(str, turn.steps))}"
            moves, comment = rows[-1]
            if not depth or comment or len(moves) >= _WIDTH or (is_first and depth == 1):
                rows.append(["  " * depth + text, turn.comment])
            else:
                rows[-1] = [f"{moves} {text}", turn.comment]
            for variation in turn.variations:
                write(variation, depth + 1)
        rows[-1][0] += ")" * (depth > 0)

    write(main_line, 0)
    for variation in variations:
        write(variation, 1)
    return [line for moves, comment in rows for line in _with_comment(moves, comment)]


def _with_comment(moves: str, comment: str) -> list[str]:
    if not (comment := comment and tree.tidy_comment(comment)):
        return [moves] if moves else []
    first, *others = (f"# {line}".rstrip() for line in comment.split("\n"))
    indent = "    " if moves else ""
    return [moves + indent + first, *(indent + line for line in others)]
