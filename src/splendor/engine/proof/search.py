"""The depth-first AND/OR search: one move of the proving seat must win, and all of a rival's."""

from splendor.engine.compile.jit import Array, entry, kernel
from splendor.engine.game.counts import gold_in, total
from splendor.engine.game.position import OVER, SHOWN_BYTES, Position, hand_size
from splendor.engine.game.turn import most_points
from splendor.engine.proof.moves import (
    ALL_MOVES,
    IGNORING_TOKENS,
    MIXER,
    ONLY_PURCHASES,
    list_moves,
    next_move,
    note_cutoff,
    play_move,
    sold_by,
)
from splendor.engine.proof.reach import actions_left, can_reach, last_turn, nobles_within
from splendor.engine.proof.workspace import Workspace
from splendor.rules.variant import HAND_LIMIT

FAILS, WINS, UNDECIDED = range(3)
_WORDS = SHOWN_BYTES // 8


@entry
def prove(work: Workspace, line: list[Position], words: Array, table: Array) -> int:
    """Searches `line[0]`, and returns `UNDECIDED` if `work.nodes_left` runs out.

    `words` is the memory of `line` as rows of integers. `table` is the transposition table, whose
    size is a power of two. Each entry is a position's key, with the result in its lowest bit.
    """
    depth, work.move_count, work.sold = 0, 0, 0
    while work.nodes_left > 0:
        work.nodes_left -= 1
        position, key = line[depth], _key(work, words, depth)
        work.keys[depth], work.sold_at[depth], work.tried[depth] = key, work.sold, work.move_count
        known = table[key >> 1 & len(table) - 1]
        result = known & 1 if known & ~1 == key else _open(work, position)
        work.listed[depth] = work.move_count
        if work.nodes_left < 0:
            break
        # Go back up to a position that is undecided and has a move left to try.
        while result != UNDECIDED or work.tried[depth] == work.listed[depth]:
            if result == UNDECIDED:
                result = FAILS if line[depth].mover == work.seat else WINS
            table[work.keys[depth] >> 1 & len(table) - 1] = work.keys[depth] | result
            if depth == 0:
                return int(result)
            depth -= 1
            if (result == WINS) == (line[depth].mover == work.seat):
                note_cutoff(work, line[depth], work.moves[work.tried[depth] - 1])
            else:
                result = UNDECIDED
        move = next_move(work, depth)
        work.move_count, work.sold = work.listed[depth], work.sold_at[depth] | sold_by(move)
        line[depth + 1] = line[depth]
        play_move(line[depth + 1], move)
        depth += 1
    return UNDECIDED


@kernel
def _key(work: Workspace, words: Array, depth: int) -> int:
    key = (work.end * MIXER + work.sold) * MIXER
    for word in range(_WORDS):
        key = (key ^ words[depth, word]) * MIXER
        key ^= key >> 32 & 0xFFFF_FFFF
    return key & ~1


@kernel
def _open(work: Workspace, position: Position) -> int:
    """Returns the result of a position if it needs no search, and otherwise lists its moves."""
    seat, end = work.seat, work.end
    if position.step == OVER or position.turn >= end:
        return WINS if position.winners == 1 << seat and position.turn <= end else FAILS
    if position.players > 1 and most_points(position) >= position.points_goal:
        end = position.turn - position.mover + position.players
    goal, which = max(position.points_goal + 0, most_points(position) + 0), ALL_MOVES
    might_deadlock = _might_deadlock(work, position, end)
    if not (might_deadlock or can_reach(work, position, seat, goal, end)):
        return FAILS
    turns = actions_left(position, seat, end)
    must_buy = turns == 1 and not nobles_within(position, position.bonuses[seat], 0)
    if position.mover == seat:
        which = ONLY_PURCHASES if must_buy else ALL_MOVES
    elif turns == 0:
        if position.points[seat] >= goal and not _is_threatened(work, position, goal, end, 0):
            return WINS
        which = IGNORING_TOKENS
    elif must_buy and not might_deadlock:
        # The seat needs nothing more from the bank, so tokens matter only to a rival who could
        # spend them in a later turn and catch up.
        later = position.turn + position.players
        which = ALL_MOVES if _is_threatened(work, position, goal, end, later) else IGNORING_TOKENS
    list_moves(work, position, which)
    return UNDECIDED


@kernel
def _is_threatened(work: Workspace, position: Position, goal: int, end: int, turn: int) -> bool:
    """Says whether a rival whose last turn is no earlier than `turn` might reach the goal."""
    is_threatened = False
    for rival in range(position.players):
        if not is_threatened and rival != work.seat and last_turn(position, rival, end) >= turn:
            is_threatened = can_reach(work, position, rival, goal, end)
    return is_threatened


@kernel
def _might_deadlock(work: Workspace, position: Position, end: int) -> bool:
    """Says whether two players might both have to pass, which can win a game below the target.

    A rival who has a gold, or room to reserve, can keep a gem in the bank for ever. Only an exact
    search looks for such wins.
    """
    if not work.decks_are_known or position.players != 2:
        return False
    rival, turns = 1 - work.seat, end - position.turn + position.passes
    return (
        hand_size(position, rival) == HAND_LIMIT
        and not gold_in(position.tokens[rival])
        and 2 * (HAND_LIMIT - hand_size(position, work.seat)) < turns
        and total(position.bank) - gold_in(position.bank) <= 3 * (turns - 2)
    )
