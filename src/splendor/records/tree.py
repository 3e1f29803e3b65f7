"""A game as a tree: its turns with their marks and comments, and the variations that replace them.

A game holds its main line, and keeps each variation as a tuple of `Turn`s. To play or annotate a
variation, make it a game of its own with `branch` or `variation`.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import groupby

from splendor.messages import Explained, InvalidValue, Message, all_of, one_of
from splendor.records.from_position.draws import cards_drawn, cards_in, steps_with_draws
from splendor.records.from_position.game import PositionGame
from splendor.records.text import refusal
from splendor.rules.game import MARKS, Drawn, Game, Step, Turn, Variation
from splendor.rules.handovers import revert_after
from splendor.rules.moves import Move

__all__ = [
    "Step",
    "Turn",
    "add_variation",
    "annotate",
    "branch",
    "delete_variation",
    "promote",
    "turns",
    "variation",
]

DEEPEST_NESTING = 50
MOST_VARIATION_TURNS = 5_000

_CONTROL_CHARACTERS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def turns(game: Game, first: int = 1) -> list[Turn]:
    """Returns the turns of the main line from the number `first` on, with their annotations."""
    start = _steps_before(game, first)
    draws = steps_with_draws(game) if game.starts_from_position else None
    found = []
    for number, group in groupby(enumerate(game.steps(start), start), lambda s: s[1][0].turn + 1):
        steps = tuple(
            Step(move, game.marks.get(at, ""), drawn)
            for at, (_, played, _) in group
            for move, drawn in [draws[at] if draws else (played, None)]
        )
        comment, variations = game.comments.get(number, ""), game.variations.get(number, ())
        found.append(Turn(number, steps, comment, variations))
    return found


def annotate(game: Game, turn: int, comment: str | None = None, mark: str | None = None) -> None:
    """Sets a turn's comment, or the mark of its action. An empty text removes either.

    The comment of turn 0 is that of the whole game.
    """
    if turn or mark:
        _require_turn(game, turn)
    if mark is not None:
        game.marks[_steps_before(game, turn)] = checked_mark(mark)
    if comment is not None:
        game.comments[turn] = tidy_comment(comment)


def branch(game: Game, turn: int) -> Game:
    """Returns a copy of the game as it stood before a turn, in which another can be played."""
    steps, earlier = _steps_before(game, turn), game.copy()
    revert_after(earlier, steps)
    for _ in range(game.step_count - steps + bool(game.termination)):
        earlier.undo()
    earlier.variations.pop(turn, None)
    return earlier


def add_variation(game: Game, turn: int, line: Game | Iterable[Move | str]) -> None:
    """Adds a variation that replaces a turn. It is a list of moves, or a game made by `branch`."""
    _require_turn(game, turn)
    side = branch(game, turn)
    if isinstance(line, Game):
        _extend(side, turns(line, turn))
    else:
        for move in line:
            side.play(move)
    if not (added := tuple(turns(side, turn))):
        raise InvalidValue(Message("tree.empty_variation"))
    game.variations[turn] = (*game.variations.get(turn, ()), added)


def variation(game: Game, turn: int, index: int = 0) -> Game:
    """Returns one of a turn's variations as a game of its own, from the deal to its end."""
    line, side = _variation(game, turn, index), branch(game, turn)
    _extend(side, line)
    return side


def delete_variation(game: Game, turn: int, index: int = 0) -> None:
    _variation(game, turn, index)
    kept = list(game.variations[turn])
    del kept[index]
    game.variations[turn] = tuple(kept)


def promote(game: Game, turn: int, index: int = 0) -> None:
    """Makes a variation the main line. The line that it replaces becomes the first variation."""
    promoted, demoted = variation(game, turn, index), turns(game, turn)
    delete_variation(game, turn, index)
    former = [(demoted[0]._replace(variations=()), *demoted[1:])] if demoted else []
    promoted.variations[turn] = (*former, *game.variations[turn], *promoted.variations[turn])
    game.become(promoted)


def rename_in_comments(game: Game, seat: int, new: str) -> None:
    """Replaces, in every comment, the name of each person who has played a seat."""
    people = [h.name for h in game.handovers if h.seat == seat and not h.was_bot]
    people += [] if seat in game.bots else [game.names[seat]]
    choices = "|".join(map(re.escape, sorted(filter(None, people), key=len, reverse=True)))
    # Only Latin letters and digits continue a name, because some scripts put no space after one.
    name = re.compile(rf"(?i)(?<![a-z0-9])(?:{choices})(?![a-z0-9])")

    def renamed(comment: str) -> str:
        return name.sub(lambda _: new, comment) if choices else comment

    game.comments = {number: renamed(text) for number, text in game.comments.items()}
    game.rewrite_variations(lambda turn: turn._replace(comment=renamed(turn.comment)))


def tidy_comment(text: str) -> str:
    """Returns a comment as a record holds it, without control characters or trailing spaces."""
    lines = (_CONTROL_CHARACTERS.sub("\ufffd", line.rstrip()) for line in re.split(r"\r?\n", text))
    return "\n".join(lines).strip("\n")


def checked_mark(mark: str) -> str:
    if mark and mark not in MARKS:
        raise InvalidValue(Message("tree.bad_mark", text=mark, marks=one_of(MARKS)))
    return mark


def check_limits(depth: int, turn_count: int) -> None:
    """Refuses variations that lie too deep, or that together have too many turns."""
    if depth > DEEPEST_NESTING:
        raise refusal("tree.too_deep", most=DEEPEST_NESTING)
    if turn_count > MOST_VARIATION_TURNS:
        raise refusal("tree.too_many_turns", most=MOST_VARIATION_TURNS)


def check_variation(before: Game, line: Variation) -> None:
    """Plays a variation and those in it on a copy of `before`. Raises `ValueError` if one fails."""
    side = before.copy()
    for turn in line:
        for other in turn.variations:
            check_variation(side, other)
        play_turn(side, turn.number, turn.steps)


def count_turns(variations: Iterable[Variation], depth: int = 1) -> int:
    """Returns the number of turns in these variations and all in them, and checks the limits."""
    count = 0
    for line in variations:
        check_limits(depth, count)
        count += sum(1 + count_turns(turn.variations, depth + 1) for turn in line)
    check_limits(0, count)
    return count


def early_variations(game: Game) -> tuple[Variation, ...]:
    """Returns the variations of a game that has no turn yet, which all begin with its first."""
    return () if game.step_count else game.variations.get(game.state.turn + 1, ())


def play_turn(game: Game, number: int, steps: Iterable[Step]) -> None:
    """Plays the steps of one turn with their marks, and checks that this turn is due."""
    turn = game.state.turn + 1
    check_turn_can_begin(game)
    if number != turn:
        raise refusal("records.wrong_turn", due=turn, given=number)
    for move, mark, drawn in steps:
        if game.state.turn == turn:
            raise refusal("records.turn_complete", turn=turn, move=str(move))
        play_step(game, move, drawn)
        if mark:
            game.marks[game.step_count - 1] = mark


def check_turn_can_begin(game: Game) -> None:
    state = game.state
    if game.over:
        raise refusal("records.moves_after_end", turn=state.turn)
    if not game.step_count:  # A position may be in the middle of a turn.
        return
    if state.step == "conquest":
        raise refusal("records.conquest_missing", turn=state.turn + 1)
    if state.step != "action":
        raise refusal("records.step_missing", turn=state.turn + 1, step=str(state.step))


def play_step(game: Game, move: Move, drawn: Drawn) -> None:
    try:
        if isinstance(game, PositionGame):
            game.play_drawing(move, drawn)
            return
        game.play(move)
    except Explained as error:
        raise refusal("records.illegal_move", move=str(move), cause=error.message) from None
    real = cards_drawn(game.facts())
    if drawn is not None and set(filter(None, cards_in(drawn))) != set(real):
        if real[1:]:
            raise refusal("position.draws_others", move=str(move), cards=all_of(real))
        code = "records.draws_another" if real else "records.draws_nothing"
        raise refusal(code, move=str(move), card=next(iter(real), 0))


def last_turn(game: Game) -> int:
    """Returns the number of the turn that holds the latest step, or 0 if there is none."""
    return game.turn_at(game.step_count - 1) + 1 if game.step_count else 0


def _extend(game: Game, line: Iterable[Turn]) -> None:
    for number, steps, comment, variations in line:
        play_turn(game, number, steps)
        game.comments[number], game.variations[number] = comment, variations


def _steps_before(game: Game, turn: int) -> int:
    return bisect_left(range(game.step_count), turn - 1, key=game.turn_at)


def _require_turn(game: Game, turn: int) -> None:
    if not game.turn_at(0) < turn <= last_turn(game):
        raise InvalidValue(Message("tree.no_such_turn", turn=turn))


def _variation(game: Game, turn: int, index: int) -> Variation:
    try:
        return game.variations.get(turn, ())[index]
    except IndexError:
        raise InvalidValue(Message("tree.no_such_variation", turn=turn, index=index)) from None
