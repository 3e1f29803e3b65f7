"""The compiled parts of the solo solver and the dealer, both of which can see the decks."""

from typing import Any, NamedTuple

import numpy as np

from splendor.engine.compile.jit import (
    Array,
    count_bits,
    entry,
    inlined,
    kernel,
    lowest_bit,
    records,
)
from splendor.engine.game.layouts import BASE, Layout
from splendor.engine.game.legal import first_action, legal_bits
from splendor.engine.game.pieces import DECK_START, DECKS, NOBLE_POINTS, NOTHING, POINTS
from splendor.engine.game.position import (
    ACTING,
    CARD_SLOTS,
    NOBLE_SLOTS,
    OVER,
    PAYING,
    SEATS,
    TABLE_SLOTS,
    Position,
    card_in,
    shown_bytes,
)
from splendor.engine.game.rng import Rng, below
from splendor.engine.game.turn import play, tokens_left
from splendor.engine.network.forward import evaluate, fill_priors
from splendor.engine.network.program import Evaluator
from splendor.engine.network.weights import Network
from splendor.engine.search.tactics import usual_actions
from splendor.engine.search.tree import key_of
from splendor.rules.pieces import BASE_NOBLES
from splendor.rules.variant import FACE_UP

_NOBLES = len(BASE_NOBLES)


class Workspace(NamedTuple):
    """A network, with scratch memory for the positions that it evaluates."""

    network: Evaluator
    values: Array
    actions: Array
    priors: Array
    scratch: list[Position]
    scratch_words: Array


def new_workspace(weights: Network, exact: bool = True, layout: Layout = BASE) -> Workspace:
    """Returns a workspace. With `exact`, it gives the same answers on every processor."""
    scratch = records(layout.position, 2)
    return Workspace(
        weights.evaluator(layout, exact),
        np.zeros(SEATS, np.float64),
        np.zeros(layout.most_choices, np.uint8),
        np.zeros(layout.most_choices, np.float32),
        scratch,
        scratch.view(np.int64)[: shown_bytes(layout.position) // 8],
    )


@entry
def expand_all(
    workspace: Workspace, parents: Any, least_prior: float, children: Any, links: Array
) -> int:
    """Fills `children` with the positions one action after `parents`, and returns how many.

    Positions that can no longer be won are left out. A row of `links` is a child's parent, action
    and key. An action is tried only if its prior is at least `least_prior` times the highest, so 0
    tries every legal action.
    """
    written = 0
    for parent in range(len(parents)):
        position = parents[parent]
        bits = _promising(workspace, position, least_prior) if least_prior else legal_bits(position)
        while bits:
            action = first_action(position) + lowest_bit(bits)
            bits &= bits - 1
            workspace.scratch[0] = position
            play(workspace.scratch[0], action)
            if _may_win(workspace.scratch[0]):
                children[written] = workspace.scratch[0]
                links[written, 0], links[written, 1] = parent, action
                links[written, 2] = key_of(workspace.scratch[0], workspace.scratch_words)
                written += 1
    return written


@entry
def evaluate_all(workspace: Workspace, positions: Any, values: Array) -> None:
    for index in range(len(positions)):
        values[index] = _value(workspace, positions[index])


@entry
def improve_deal(workspace: Workspace, position: Position, rng: Rng, tries: int) -> None:
    """Swaps face-up cards and nobles of a new deal at random, and keeps each swap that helps."""
    best = _value(workspace, position)
    for _ in range(tries):
        workspace.scratch[0] = position
        trial, slot = workspace.scratch[0], below(rng, TABLE_SLOTS + 2)
        if slot < TABLE_SLOTS:
            deck = slot // FACE_UP
            drawn = DECK_START[deck] + below(rng, trial.left[deck])
            trial.market[slot], trial.decks[drawn] = trial.decks[drawn], trial.market[slot]
        else:
            trial.nobles[slot - TABLE_SLOTS] = 1 + below(rng, _NOBLES)
        value = _value(workspace, trial)
        if value > best and trial.nobles[0] != trial.nobles[1]:
            best = value
            for place in range(TABLE_SLOTS):
                position.market[place] = trial.market[place]
            for place in range(len(trial.decks)):
                position.decks[place] = trial.decks[place]
            position.nobles[0], position.nobles[1] = trial.nobles[0], trial.nobles[1]


@inlined
def _value(workspace: Workspace, position: Position) -> float:
    evaluate(position, workspace.network, workspace.values)
    return float(workspace.values[0])


@inlined
def _promising(workspace: Workspace, position: Position, least_prior: float) -> int:
    bits = usual_actions(position)
    choices = count_bits(bits)
    for index in range(choices):
        workspace.actions[index] = first_action(position) + lowest_bit(bits)
        bits &= bits - 1
    _value(workspace, position)
    fill_priors(workspace.network, position.mover, workspace.actions[:choices], workspace.priors)
    highest = 0.0
    for index in range(choices):
        highest = max(highest, workspace.priors[index])
    for index in range(choices):
        kept = workspace.priors[index] >= least_prior * highest
        bits |= kept << workspace.actions[index] - first_action(position)
    return bits


@kernel
def _may_win(position: Position) -> bool:
    """Returns False only if all the nobles, plus the best card on every turn, would fall short."""
    if position.step == OVER:
        return position.winners != 0
    turns = tokens_left(position) - (position.step != ACTING and position.step != PAYING)
    most, best = position.points[0] + 0, 0
    for slot in range(NOBLE_SLOTS):
        most += NOBLE_POINTS * (position.nobles[slot] != NOTHING)
    for slot in range(CARD_SLOTS):
        best = max(best, POINTS[card_in(position, 0, slot)])
    for deck in range(DECKS):  # Only as many cards can be drawn as there are turns left.
        for depth in range(min(turns, position.left[deck])):
            best = max(
                best, POINTS[position.decks[DECK_START[deck] + position.left[deck] - 1 - depth]]
            )
    return most + best * turns >= position.points_goal
