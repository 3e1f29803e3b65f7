"""Converts between moves and the numbered actions of the environments."""

from collections.abc import Callable
from operator import index
from random import Random
from typing import Any, SupportsIndex

from splendor.engine.compile.jit import Array
from splendor.engine.game import convert
from splendor.engine.game.expansions import actions as expanded
from splendor.engine.game.layouts import EXPANDED, layout_for
from splendor.engine.game.observation import mask_of, observation_of
from splendor.rules.errors import IllegalMove
from splendor.rules.moves import Move
from splendor.rules.pieces import GEMS, LETTERS
from splendor.rules.position import open_cards
from splendor.rules.refusal import checked
from splendor.rules.state import State, View


class MoveBuilder:
    """Builds one move from actions. Some moves, such as a return, take several."""

    def __init__(self, position: State | View) -> None:
        self._position = position
        self._start = (
            convert.pack_view(position) if isinstance(position, View) else convert.pack(position)
        )
        self._done: list[int] = []

    @property
    def packed(self) -> Any:
        packed = self._start.copy()
        for action in self._done:
            convert.play(packed, action)
        return packed

    def add(self, action: SupportsIndex) -> Move | None:
        """Adds an action, and returns the move once it is whole. An illegal action raises."""
        packed, action = self.packed, index(action)
        if action not in (legal := convert.legal_actions(packed)):
            raise IllegalMove(f"action {action} is not legal now; the action mask allows {legal}")
        self._done.append(action)
        convert.play(packed, action)
        if convert.is_midway(self._start, packed):
            return None
        return convert.move_of(self._done, self._position, self._start)


class PolicyBot:
    """Makes a bot of a trained policy: `policy(observation, action_mask)` returns an action."""

    def __init__(self, policy: Callable[[Array, Array], SupportsIndex]) -> None:
        self._policy = policy

    def choose(self, view: View) -> Move:
        builder, move = MoveBuilder(view), None
        while move is None:
            packed = builder.packed
            move = builder.add(self._policy(observation_of(packed, view.mover), mask_of(packed)))
        return move


def actions_for(view: View, move: Move | str) -> list[int]:
    """Returns the actions that make a move, given the view of the seat to move."""
    if view.seat != view.mover and not view.over:
        raise IllegalMove(f"it is seat {view.mover} that moves, and this is another's view")
    legal = checked(view.sample(Random(0)), move, view.legal_moves())
    return convert.actions_of(legal, view, convert.pack_view(view))


def action_text(view: View, action: SupportsIndex) -> str:
    """Returns an action's move as text, or its part in a move, such as `keep W`."""
    action, layout = index(action), layout_for(view.rules)
    actions = layout.actions
    if action not in range(actions.ACTIONS):
        raise IllegalMove(f"actions go from 0 to {actions.ACTIONS - 1}, not {action}")
    if action == actions.PAY_OTHERWISE:
        return "pay otherwise"
    if action - actions.KEEP in GEMS:
        return f"keep {LETTERS[action - actions.KEEP]}"
    packed = convert.pack_view(view)
    if layout is EXPANDED and (part := _expansion_part(view, action, packed)):
        return part
    if not actions.RETURN <= action < actions.NOBLE and action not in convert.legal_actions(packed):
        raise IllegalMove(f"action {action} is not legal in this position")
    return str(convert.move_of([action], view, packed))


def _expansion_part(view: View, action: int, packed: Any) -> str | None:
    """Returns the text of an action that need not be a whole move in a game with expansions."""
    if action == expanded.MORE_GOLD:
        return "more gold"
    if action >= expanded.DISCARD:
        return f"discard {action - expanded.DISCARD + 1}"
    if view.step == "stronghold" and expanded.PLACE <= action < expanded.REMOVE:
        market = packed["market"].tolist()
        card = market[(action - expanded.PLACE) % len(market)]
        if action < expanded.LIFT and card in open_cards(view):
            return f"place {card}"
        if action in convert.legal_actions(packed):
            return f"lift {card}"
    return None
