"""Lookahead to the end of the round, so that even a short search takes a win and blocks a loss."""

from splendor.engine.compile.jit import inlined, kernel, lowest_bit, routine
from splendor.engine.game.actions import BUY, PAY_OTHERWISE
from splendor.engine.game.legal import affordable, first_action, legal_bits
from splendor.engine.game.pieces import NOBLE_POINTS
from splendor.engine.game.position import ACTING, OVER, Position
from splendor.engine.game.rng import Rng, guess_hidden
from splendor.engine.game.turn import most_points, play
from splendor.rules.pieces import CARDS

SCRATCH = 3
"""Positions needed to work in."""
_GUESSES = 8
_MOST_IN_A_TURN = max(card.points for card in CARDS.values()) + NOBLE_POINTS
_LOST, _OPEN, _WON = -1, 0, 1


@kernel
def usual_actions(position: Position) -> int:
    """The legal bits without the unusual payments, which the search never needs."""
    bits = legal_bits(position)
    return bits & ~(1 << PAY_OTHERWISE) if position.step == ACTING else bits


@routine
def sound_actions(root: Position, scratch: list[Position], rng: Rng) -> int:
    """The actions that win outright, if any do; else those that do not lose outright, if any."""
    legal = usual_actions(root)
    if most_points(root) + _MOST_IN_A_TURN < root.points_goal:
        return legal
    won, lost = legal, legal
    for _ in range(_GUESSES):
        scratch[0] = root
        guess_hidden(scratch[0], root.mover, rng)
        untried = won | lost
        while untried:
            bit = untried & -untried
            untried ^= bit
            scratch[1] = scratch[0]
            _play(scratch[1], first_action(root) + lowest_bit(bit))
            outcome = _outcome(scratch, root.mover, root.turn + root.players)
            won &= ~bit if outcome != _WON else -1
            lost &= ~bit if outcome != _LOST else -1
    return won or legal & ~lost or legal


@inlined
def _outcome(scratch: list[Position], seat: int, next_turn: int) -> int:
    """How `scratch[1]` ends if everyone grabs points, unless the seat gets another free turn."""
    position = scratch[1]
    while position.step != OVER:
        last_round = position.players > 1 and most_points(position) >= position.points_goal
        if position.turn >= next_turn and not last_round:
            return _OPEN
        _play(position, _greediest(scratch))
    if position.winners == 1 << seat:
        return _WON
    return _OPEN if position.winners >> seat & 1 else _LOST


@inlined
def _greediest(scratch: list[Position]) -> int:
    """The purchase in `scratch[1]` that scores most, nobles included; else any action."""
    position, mover = scratch[1], scratch[1].mover
    action, most = first_action(position) + lowest_bit(usual_actions(position)), -1
    cards = affordable(position, mover) if position.step == ACTING else 0
    if action < BUY:
        most = position.points[mover]  # A card without points would only spoil the tie-break.
    while cards:
        slot = lowest_bit(cards)
        cards ^= 1 << slot
        scratch[2] = position
        _play(scratch[2], BUY + slot)
        while scratch[2].turn == position.turn:
            _play(scratch[2], first_action(scratch[2]) + lowest_bit(legal_bits(scratch[2])))
        if scratch[2].points[mover] > most:
            action, most = BUY + slot, scratch[2].points[mover]
    return action


@routine
def _play(position: Position, action: int) -> None:
    """One copy for the four uses above: speed matters less here than the time to compile."""
    play(position, action)
