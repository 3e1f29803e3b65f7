"""Tables of the cards and nobles, indexed by id.

Id 0 is an empty slot, which nobody can pay for.
"""

from splendor.engine.compile.jit import table
from splendor.engine.game.counts import pack_counts
from splendor.rules.pieces import CARDS, CARDS_BY_LEVEL, NOBLES

NOTHING = 0
_OUT_OF_REACH = pack_counts([100])

COST = table([_OUT_OF_REACH, *(pack_counts(card.cost) for card in CARDS.values())])
BONUS = table([0, *(card.bonus for card in CARDS.values())])
POINTS = table([0, *(card.points for card in CARDS.values())])
DECK_OF = table([0, *(card.deck - 1 for card in CARDS.values())])
NEEDS = table([_OUT_OF_REACH, *(pack_counts(noble.needs) for noble in NOBLES.values())])
NOBLE_POINTS = NOBLES[1].points

DECKS = len(CARDS_BY_LEVEL)
DECK_START = table(cards[0] - 1 for cards in CARDS_BY_LEVEL)
"""Each deck starts at this index in a position's `decks`, which holds all three in a row."""
