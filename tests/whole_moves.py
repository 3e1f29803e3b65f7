"""The engine's actions, grouped into the moves of the rules."""

from splendor.engine.game import actions, convert
from splendor.engine.game.layouts import BASE, layout_in
from splendor.engine.game.position import PAYING, RETURNING, shown_bytes


def whole_moves(packed):
    """Yields each move once, as its actions and the position that they lead to."""
    return _base_moves(packed) if layout_in(packed) is BASE else _expanded_moves(packed)


def _expanded_moves(start):
    """Several orders of actions may make one move, so each position is followed only once."""
    seen, unfinished = set(), [((), start)]
    for done, packed in unfinished:
        legal = convert.legal_actions(packed)
        assert legal or not done, "a move that cannot be finished"
        for action in legal:
            after = packed.copy()
            convert.play(after, action)
            if (shown := after.tobytes()[: shown_bytes(after.dtype)]) not in seen:
                seen.add(shown)
                if convert.is_midway(start, after):
                    unfinished.append(((*done, action), after))
                else:
                    yield (*done, action), after


def _base_moves(packed, done=()):
    for action in convert.legal_actions(packed):
        is_return = actions.RETURN <= action < actions.NOBLE
        is_keep = actions.KEEP <= action < actions.RETURN
        if done and (is_return or is_keep) and action < done[-1]:
            continue
        after = packed.copy()
        convert.play(after, action)
        if (is_return and after["step"] == RETURNING) or after["step"] == PAYING:
            assert convert.legal_actions(after), "a move that cannot be finished"
            yield from _base_moves(after, (*done, action))
        else:
            yield (*done, action), after
