"""The engine's actions, grouped into the moves of the rules."""

from splendor.engine.game import actions, convert
from splendor.engine.game.position import PAYING, RETURNING


def whole_moves(packed, done=()):
    """Yields each move once, as its actions and the position that they lead to."""
    for action in convert.legal_actions(packed):
        is_return = actions.RETURN <= action < actions.NOBLE
        is_keep = actions.KEEP <= action < actions.RETURN
        if done and (is_return or is_keep) and action < done[-1]:
            continue
        after = packed.copy()
        convert.play(after, action)
        if (is_return and after["step"] == RETURNING) or after["step"] == PAYING:
            assert convert.legal_actions(after), "a move that cannot be finished"
            yield from whole_moves(after, (*done, action))
        else:
            yield (*done, action), after
