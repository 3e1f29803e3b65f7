"""The order of a turn, and the end of the game.

A turn is a queue. It starts as `STEPS`, and a move may put more at its front, as a purchase does
with the refill. After each move the queue is worked off until the player has something to decide.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from splendor.rules.facts import Fact
from splendor.rules.moves import KINDS, Move, Pass
from splendor.rules.pieces import Tokens
from splendor.rules.position import AnyPosition, P, Pending, Player, Position, Step, Turn
from splendor.rules.variant import Rules

STEPS: tuple[Step, ...] = "action", "return", "noble", "box"
_AUTOMATIC = ("noble",)
"""When one of these steps has a single option, it is played without asking."""


def legal_moves(position: AnyPosition) -> list[Move]:
    """Returns the mover's moves. There are none only when the game is over."""
    return _options(position, position.step)


def play(position: P, move: Move) -> tuple[P, tuple[Fact, ...]]:
    """Returns the position after a move, which must be legal, and what happened in it."""
    if position.step == "action":
        passes = position.passes + 1 if isinstance(move, Pass) else 0
        position = position if passes == position.passes else position._replace(passes=passes)
    turn = Turn(position, position.pending or _usually_after(position.step))
    move.apply(turn)
    if step := _next_decision(turn):
        queue = tuple(turn.queue)
        pending = () if queue == _usually_after(step) else queue
        return turn.position._replace(step=step, pending=pending), tuple(turn.facts)
    return _end_turn(turn.position), tuple(turn.facts)


def after(position: P, move: Move) -> P:
    """Returns the position after a move, which must be legal."""
    return play(position, move)[0]


def _options(position: AnyPosition, step: Step | None) -> list[Move]:
    moves: list[Move] = []
    for kind in _kinds(step):
        moves += kind.legal(position)
    return moves


@cache
def _kinds(step: Step | None) -> list[type[Move]]:
    return [kind for kind in KINDS if kind.step == step]


@cache
def _usually_after(step: Step | None) -> tuple[Pending, ...]:
    return STEPS[STEPS.index(step) + 1 :] if step in STEPS else ()


def _next_decision(turn: Turn[Any]) -> Step | None:
    """Works off the queue up to the next decision. A step that has no option is skipped."""
    while turn.queue:
        step = turn.queue.pop(0)
        if step == "refill":
            _refill(turn)
        elif options := _options(turn.position, step):
            if len(options) > 1 or step not in _AUTOMATIC:
                return step
            options[0].apply(turn)
    return None


def _refill(turn: Turn[Any]) -> None:
    """Fills each gap from the deck of its row. Once that deck is empty, the gap stays."""
    for deck in turn.position.rules.decks:
        while None in turn.position.market[deck.row] and turn.position.decks[deck.row]:
            turn.swap_face_up(deck.id, None, turn.draw(deck.id))


def _end_turn(position: P) -> P:
    winners = _solo_winners(position) if position.rules.solo else _winners(position)
    step: Step | None = "action" if winners is None else None
    return position._replace(turn=position.turn + 1, step=step, winners=winners or (), pending=())


def _winners(position: Position) -> tuple[int, ...] | None:
    """Returns None unless the last round is complete or every player has passed in a row."""
    rules, players = position.rules, position.players
    is_round_over = position.mover == len(players) - 1
    if (is_round_over and is_last_round(rules, players)) or position.passes >= len(players):
        return rules.winners(players)
    return None


def _solo_winners(position: Position) -> tuple[int, ...] | None:
    """Returns `(0,)` for a win, `()` for a loss, and None if the game goes on."""
    rules, player = position.rules, position.player
    if rules.goal_met(player):
        return (0,)
    if not tokens_left(position.bank, player) and (
        rules.lacks_points(player) or Pass.legal(position)
    ):
        return ()
    return None


def is_last_round(rules: Rules, players: Iterable[Player]) -> bool:
    return not rules.solo and any(map(rules.goal_met, players))


def tokens_left(bank: Tokens, player: Player) -> int:
    """Returns how many tokens a solo game has left to box."""
    return sum(bank) + sum(player.tokens)


def solo_won(rules: Rules, player: Player) -> bool:
    return rules.goal_met(player)


def short_of_points(rules: Rules, player: Player) -> bool:
    return rules.lacks_points(player)
