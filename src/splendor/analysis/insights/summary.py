"""Reduces a player's graded moves in one game to the sums that insights are made from.

A topic names a set of moves: `phase.late`, `kind.buy`, or `less.reserves` for the moves at which
`master` would have reserved and the player did not.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal, get_args

from msgspec import Struct
from typing_extensions import TypedDict

from splendor.analysis.reviews.decision import FAULTS, Mark
from splendor.rules.expansions.orient import TakeFree
from splendor.rules.game import Game
from splendor.rules.handovers import player_of
from splendor.rules.moves import Buy, Move, eligible_nobles
from splendor.rules.notation import parse_move
from splendor.rules.pieces import ALL_CARDS
from splendor.rules.state import State
from splendor.rules.turn import after
from splendor.rules.variant import TOKEN_LIMIT

Phase = Literal["opening", "middle", "late"]
Kind = Literal["take", "reserve", "buy", "return", "choice", "stronghold"]
Habit = Literal["reserves", "returned", "level_1", "level_2", "level_3", "nobles"]
PHASES: tuple[Phase, ...] = get_args(Phase)
KINDS: tuple[Kind, ...] = get_args(Kind)
HABITS: tuple[Habit, ...] = get_args(Habit)

VERSION = 1
"""Raise this when a summary changes, to have stored ones made again."""
PHASE_ROUNDS = 10
"""The opening and the middle game each last this many rounds."""
EVERY_MOVE = "all"
_LEAST_SLIP = 0.02
_KIND_OF_VERB = {
    **dict.fromkeys(("copy", "free", "gem", "keep", "post"), "choice"),
    **dict.fromkeys(("place", "move", "remove", "decline"), "stronghold"),
}
_ONLY_WITH = {"choice": {"orient", "posts"}, "stronghold": {"strongholds"}}


class Verdict(TypedDict):
    """The part of a graded step that insights need."""

    best: str
    loss: float
    mark: Mark


class Slip(Struct, array_like=True):
    """A move that gave up enough to be worth a look."""

    step: int
    turn: int
    move: str
    best: str
    loss: float
    is_fault: bool
    topics: list[str]


class GameSummary(Struct, array_like=True):
    players: int
    seat: int
    rivals: list[str]
    moves: dict[str, int]
    """How many moves each topic has. A forced move belongs to none."""
    losses: dict[str, float]
    """The chance that each topic's moves gave up."""
    own: list[int]
    """How often the player did each of the `HABITS`."""
    master: list[int]
    """How often `master` would have done each, in the player's positions."""
    slips: list[Slip]
    expansions: tuple[str, ...] = ()


def kinds_with(expansions: Collection[str]) -> list[Kind]:
    """Returns the kinds of move that a game with these expansions has."""
    return [k for k in KINDS if k not in _ONLY_WITH or _ONLY_WITH[k].intersection(expansions)]


def habits_with(expansions: Collection[str]) -> list[Habit]:
    return [habit for habit in HABITS if habit != "nobles" or "cities" not in expansions]


def summary_of(game: Game, seat: int, verdicts: Mapping[int, Verdict]) -> GameSummary:
    """Sums up the steps that have a verdict, which must all be moves of this seat."""
    seats = range(len(game.names))
    rivals = {player_of(game, other, 0)[0] for other in seats if other != seat}
    none = [0] * len(HABITS)
    summary = GameSummary(len(seats), seat, sorted(rivals), {}, {}, none, none, [])
    summary.expansions = game.rules.expansions
    for step, (before, move, _) in enumerate(game.steps()):
        if not (verdict := verdicts.get(step)):
            continue
        best, loss, is_fault = verdict["best"], verdict["loss"], verdict["mark"] in FAULTS
        own = _habits_of(before, move)
        master = own if best == str(move) else _habits_of(before, parse_move(best))
        summary.own = [total + count for total, count in zip(summary.own, own)]
        summary.master = [total + count for total, count in zip(summary.master, master)]
        if verdict["mark"] == "forced":
            continue
        topics = list(_topics(before, move, own, master))
        for topic in topics:
            summary.moves[topic] = summary.moves.get(topic, 0) + 1
            summary.losses[topic] = round(summary.losses.get(topic, 0) + loss, 4)
        if is_fault or loss >= _LEAST_SLIP:
            slip = Slip(step, before.turn + 1, str(move), best, loss, is_fault, topics)
            summary.slips.append(slip)
    return summary


def _habits_of(before: State, move: Move) -> list[int]:
    """Returns what a move adds to each of the `HABITS`.

    A return or a noble counts at the step that makes it due, since that is where the choice lies.
    """
    if before.step in ("return", "noble", "post", "box", "keep"):
        return [0] * len(HABITS)
    old, new = before.player, after(before, move).players[before.mover]
    level = ALL_CARDS[move.card].level if isinstance(move, Buy | TakeFree) else 0
    was_due = before.step != "action" and bool(eligible_nobles(before.nobles, old))
    counts = {
        "reserves": move.verb == "reserve",
        "returned": max(TOKEN_LIMIT, sum(new.tokens)) - max(TOKEN_LIMIT, sum(old.tokens)),
        f"level_{level}": 1,
        "nobles": bool(eligible_nobles(before.nobles, new)) - was_due,
    }
    return [int(counts.get(habit, 0)) for habit in HABITS]


def _topics(before: State, move: Move, own: list[int], master: list[int]) -> Iterator[str]:
    yield EVERY_MOVE
    rounds = before.turn // len(before.players)
    yield f"phase.{PHASES[min(rounds // PHASE_ROUNDS, len(PHASES) - 1)]}"
    yield f"kind.{_KIND_OF_VERB.get(move.verb, move.verb)}"
    for habit, ours, theirs in zip(HABITS, own, master):
        if ours != theirs:
            yield f"{'more' if ours > theirs else 'less'}.{habit}"
