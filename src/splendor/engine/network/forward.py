"""Evaluates a position with a network, in compiled code."""

from splendor.engine.compile.jit import Array, by_processor, call_assembled, exp, kernel, routine
from splendor.engine.game.position import Position
from splendor.engine.network.features import Features, extract_expansions, extract_features
from splendor.engine.network.interpreter import run_steps
from splendor.engine.network.outputs import MOST_LOGIT_TERMS
from splendor.engine.network.plans import extract_plans
from splendor.engine.network.program import LOGITS, VALUES, Evaluator


@routine
def evaluate(position: Position, network: Evaluator, values: Array) -> None:
    """Fills `values` with each seat's chance to win, or with a solo game's value."""
    seats, outline = position.players + 0, network.outline
    for seat in range(seats):
        extract_inputs(position, seat, outline.features, network.features[seat])
    _run(network, VALUES, 0, seats)
    everyone = 1.0 if seats == 1 else 0.0
    for seat in range(seats):
        values[seat] = exp(network.memory[seat * outline.stretch + outline.strength])
        everyone += values[seat]
    for seat in range(seats):
        values[seat] /= everyone


@kernel
def extract_inputs(position: Position, seat: int, version: int, features: Features) -> None:
    """Fills the inputs that this version of the features has."""
    extract_features(position, seat, version, features)
    if version >= 2:
        extract_plans(position, seat, features)
    if version >= 3:
        extract_expansions(position, seat, features)


@routine
def fill_priors(network: Evaluator, mover: int, choices: Array, priors: Array) -> None:
    """Writes unnormalised priors for these actions, in the position that was evaluated last."""
    outline = network.outline
    _run(network, LOGITS, mover, mover + 1)
    for index in range(len(choices)):
        logit = 0.0
        for term in range(MOST_LOGIT_TERMS):
            logit += network.memory[mover * outline.stretch + outline.logits[choices[index], term]]
        priors[index] = exp(logit)


def _call_code(network: Evaluator, part: int, first_seat: int, end_seat: int) -> None:
    code, start = network.outline.code[part], first_seat * network.outline.stretch
    call_assembled(code, network.memory, start, network.weights, end_seat - first_seat)


_run = by_processor(assembling=_call_code, otherwise=run_steps)
