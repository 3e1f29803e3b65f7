"""What a drawn card did to the chances, against the cards that might have come."""

from collections.abc import Set
from random import Random
from statistics import fmean

from splendor.analysis.best_moves import chances_in
from splendor.engine.game import convert
from splendor.records.setup_position.draws import level_drawn
from splendor.rules.moves import Move, ReserveBlind
from splendor.rules.state import State, with_on_top

OTHER_CARDS = 10
SIMULATIONS = 64


def luck_of(before: State, move: Move, unknown: Set[int] = frozenset()) -> list[float]:
    """Each seat's gain from the card that this move drew; zeros if it showed none."""
    level = level_drawn(before, before.play(move))
    # The next search is a rival's, who does not see a blind reserve: any difference would be noise.
    is_hidden = isinstance(move, ReserveBlind) and not before.rules.solo
    if level is None or is_hidden or before.decks[level - 1][0] in unknown:
        return [0.0] * len(before.players)

    # The order below the top is no luck yet.
    tidy = before._replace(decks=tuple(tuple(sorted(deck)) for deck in before.decks))

    def chances_with(card: int) -> list[float]:
        return chances_in(convert.pack(with_on_top(tidy, card).play(move)), SIMULATIONS)

    deck = tidy.decks[level - 1]
    others = [chances_with(card) for card in Random(0).sample(deck, min(OTHER_CARDS, len(deck)))]
    actual = chances_with(before.decks[level - 1][0])
    return [real - fmean(possible) for real, possible in zip(actual, zip(*others))]
