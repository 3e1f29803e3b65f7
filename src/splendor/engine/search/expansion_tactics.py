"""Chooses the actions that the search tries in a game with expansions."""

from splendor.engine.compile.jit import lowest_bit, overrides, routine
from splendor.engine.game.expansions.actions import PAY_OTHERWISE
from splendor.engine.game.expansions.position import (
    CARD_SLOTS,
    CONQUERING,
    POSITION,
    ExpandedPosition,
)
from splendor.engine.game.legal import Actions, legal_actions
from splendor.engine.game.position import ACTING, PAYING
from splendor.engine.game.turn import play
from splendor.engine.search import tactics


@overrides(tactics.search_actions, POSITION)
def _search_actions(position: ExpandedPosition) -> Actions:
    first, bits, second, more = legal_actions(position)
    if position.step == ACTING or position.step == CONQUERING:
        bits &= ~(1 << PAY_OTHERWISE - first)
    if position.step == PAYING:  # A search starts here only to finish a payment that is complete.
        bits, more = bits & (1 << CARD_SLOTS) - 1, 0
    return first, bits, second, more


@overrides(tactics.root_actions, POSITION)
def _root_actions(root: ExpandedPosition, scratch: list[ExpandedPosition]) -> Actions:
    """Returns the actions that are seen to win in this very turn, if any are, or else all.

    Nothing further is proven, because one turn can bring too many cards for the base game's bounds.
    """
    first, bits, second, more = tactics.search_actions(root)
    won, more_won = _winning(root, first, bits, scratch), _winning(root, second, more, scratch)
    return (first, won, second, more_won) if won | more_won else (first, bits, second, more)


@routine
def _winning(root: ExpandedPosition, first: int, bits: int, scratch: list[ExpandedPosition]) -> int:
    """Returns the actions of a run that win if every later step takes its first option.

    That option declines a conquest, which alone could bring a card that was drawn during the turn.
    So the result holds for any draw.
    """
    won, after = 0, scratch[0]
    while bits and root.mover == root.players - 1:
        bit = bits & -bits
        bits ^= bit
        scratch[0] = root
        play(after, first + lowest_bit(bit))
        while after.turn == root.turn:
            later, options, _, _ = tactics.search_actions(after)
            play(after, later + lowest_bit(options))
        won |= bit * (after.winners == 1 << root.mover)
    return won
