"""What a drawn card did to the chances, against the cards that might have come."""

from random import Random
from statistics import fmean

from splendor.engine import bridge
from splendor.review.analysis import chances_in
from splendor.rules.moves import Move
from splendor.rules.state import State

OTHER_CARDS = 10
SIMULATIONS = 120


def luck_of(before: State, move: Move) -> list[float]:
    """Each seat's gain from the card that this move drew; zeros if it drew none."""
    after = before.play(move)
    level = next((n for n in range(3) if len(after.decks[n]) < len(before.decks[n])), None)
    if level is None:
        return [0.0] * len(before.players)

    def chances_with(card: int) -> list[float]:
        decks = [sorted(deck) for deck in before.decks]  # The order below the top is no luck yet.
        decks[level].sort(key=lambda other: other != card)
        drawn = before._replace(decks=tuple(map(tuple, decks))).play(move)
        return chances_in(bridge.pack(drawn), SIMULATIONS)

    deck = sorted(before.decks[level])
    others = [chances_with(card) for card in Random(0).sample(deck, min(OTHER_CARDS, len(deck)))]
    actual = chances_with(before.decks[level][0])
    return [real - fmean(possible) for real, possible in zip(actual, zip(*others))]
