"""Random games, for measuring the engine."""

from collections.abc import Sequence

from splendor.engine.compile.jit import entry
from splendor.engine.game.legal import first_action, legal_bits
from splendor.engine.game.position import OVER, Position
from splendor.engine.game.rng import Rng, any_bit
from splendor.engine.game.turn import play


@entry
def play_out(positions: Sequence[Position], rng: Rng) -> int:
    """Play each game to its end, drawing uniformly from the legal actions. Returns the turns."""
    turns = 0
    for index in range(len(positions)):
        position = positions[index]
        while position.step != OVER:
            play(position, first_action(position) + any_bit(rng, legal_bits(position)))
        turns += position.turn
    return turns
