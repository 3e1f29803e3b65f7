"""Finds forced wins by trying every move, every reply and every draw."""

from functools import cache

from helpers import with_on_top


def winning_first_moves(root, turns, any_draw=True, among=None):
    """Without `any_draw`, the cards come as they lie in the decks."""
    seat, players = root.mover, len(root.players)
    end = root.turn - seat + turns * players

    def outcomes(state, move):
        yield (then := state.play(move))
        if any_draw and not then.over and then.turn < end:
            for old, new in zip(state.decks, then.decks):
                for card in old[1:] if old != new else ():
                    yield with_on_top(state, card).play(move)

    @cache
    def wins(state):
        if state.over or state.turn >= end:
            return state.winners == (seat,)
        results = (all(map(wins, outcomes(state, move))) for move in state.legal_moves()[::-1])
        return any(results) if state.mover == seat else all(results)

    moves = root.legal_moves() if among is None else among
    return [move for move in moves if all(map(wins, outcomes(root, move)))]
