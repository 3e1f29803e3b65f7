"""The order of a turn, and the end of the game.

A turn is a queue. It starts as `_STEPS`, and a move may put more at its front, as a purchase does
with the refill. After each move the queue is worked off until the player has something to decide.
"""

from collections.abc import Sequence
from functools import cache

from splendor.rules.expansions.cities import cities_met
from splendor.rules.expansions.strongholds import Decline
from splendor.rules.facts import CityMet, Fact
from splendor.rules.moves import ALL_KINDS, Move, Pass
from splendor.rules.pieces import Tokens
from splendor.rules.position import (
    AnyPosition,
    Board,
    P,
    Pending,
    Player,
    Position,
    Step,
    Turn,
    replaced,
)

_STEPS: tuple[Step, ...] = "action", "conquest", "return", "noble", "post", "box"
_EXPANSION_OF = {"conquest": "strongholds", "post": "posts"}
"""A turn has these steps only with these expansions."""
_AUTOMATIC = "noble", "post"
"""When one of these steps has a single option, it is played without asking."""
_NO_CONQUEST = [Decline()]
"""A player who could only decline a conquest is not asked."""


def legal_moves(position: AnyPosition) -> list[Move]:
    """Returns the mover's moves. There are none only when the game is over."""
    return _options(position, position.step)


def play(position: P, move: Move) -> tuple[P, tuple[Fact, ...]]:
    """Returns the position after a move, which must be legal, and what happened in it."""
    expansions = position.rules.expansions
    turn = Turn(position, position.pending or usually_after(position.step, expansions))
    move.apply(turn)
    step = _next_decision(turn)
    passes = position.passes
    if position.step == "action":
        passes = passes + 1 if isinstance(move, Pass) else 0
    players = replaced(position.players, position.mover, turn.player)
    finished_turns, winners = position.turn, None
    if step is None:
        finished_turns += 1
        if position.cities:
            turn.facts += map(CityMet, cities_met(position.cities, turn.player))
        winners = _solo_winners(turn) if turn.rules.solo else _winners(position, players, passes)
        step = "action" if winners is None else None
    queue = tuple(turn.queue)
    result = type(position)(
        rules=turn.rules,
        bank=turn.bank,
        market=turn.market,
        decks=turn.decks,
        nobles=turn.nobles,
        players=players,
        turn=finished_turns,
        step=step,
        passes=passes,
        winners=winners or (),
        pending=() if queue == usually_after(step, expansions) else queue,
        cities=position.cities,
        strongholds=turn.strongholds,
        offered=turn.offered,
        pair=turn.pair,
    )
    return result, tuple(turn.facts)


def after(position: P, move: Move) -> P:
    """Returns the position after a move, which must be legal."""
    return play(position, move)[0]


def _options(board: Board, step: Step | None) -> list[Move]:
    moves: list[Move] = []
    for kind in _kinds(step):
        moves += kind.legal(board)
    return moves


@cache
def _kinds(step: Step | None) -> list[type[Move]]:
    return [kind for kind in ALL_KINDS if kind.is_for(step)]


@cache
def usually_after(step: Step | None, expansions: tuple[str, ...]) -> tuple[Pending, ...]:
    """Returns the steps that follow this one in every turn."""
    later = _STEPS[_STEPS.index(step) + 1 :] if step in _STEPS else ()
    return tuple(each for each in later if _EXPANSION_OF.get(each) in (None, *expansions))


def _next_decision(turn: Turn) -> Step | None:
    """Works off the queue up to the next decision. A step that has no option is skipped."""
    while turn.queue:
        step = turn.queue.pop(0)
        if step == "refill":
            _refill(turn)
            continue
        turn.step = step
        options = _options(turn, step)
        if len(options) == 1 and step in _AUTOMATIC:
            options[0].apply(turn)
        elif options and options != _NO_CONQUEST:
            return step
    return None


def _refill(turn: Turn) -> None:
    """Fills each gap from the deck of its row. Once that deck is empty, the gap stays."""
    for row, deck in enumerate(turn.rules.decks):
        while None in turn.market[row] and turn.decks[row]:
            turn.swap_face_up(deck.id, None, turn.draw(deck.id))


def _winners(before: Position, players: tuple[Player, ...], passes: int) -> tuple[int, ...] | None:
    """Returns None unless the last round is complete or every player has passed in a row."""
    is_round_over = before.mover == len(players) - 1
    if (is_round_over and any(meets_goal(before, p) for p in players)) or passes >= len(players):
        return leaders(before, players)
    return None


def leaders(position: AnyPosition, players: Sequence[Player]) -> tuple[int, ...]:
    """Returns the seats with the most points and, among those, the fewest cards.

    A player who meets a city ranks above all who meet none.
    """
    ranks = [(bool(cities_met(position.cities, p)), p.points, -len(p.cards)) for p in players]
    return tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))


def meets_goal(position: AnyPosition, player: Player) -> bool:
    """Says whether the player has won a solo game, or started the last round of any other."""
    if position.cities:
        return bool(cities_met(position.cities, player))
    return position.rules.goal_met(player)


def _solo_winners(turn: Turn) -> tuple[int, ...] | None:
    """Returns `(0,)` for a win, `()` for a loss, and None if the game goes on."""
    if turn.rules.goal_met(turn.player):
        return (0,)
    if tokens_left(turn.bank, turn.player):
        return None
    has_no_action = bool(Pass.legal(turn))
    return () if turn.rules.lacks_points(turn.player) or has_no_action else None


def is_last_round(position: AnyPosition) -> bool:
    return not position.rules.solo and any(meets_goal(position, p) for p in position.players)


def tokens_left(bank: Tokens, player: Player) -> int:
    """Returns how many tokens a solo game has left to box."""
    return sum(bank) + sum(player.tokens)
