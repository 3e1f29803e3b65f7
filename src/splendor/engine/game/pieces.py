"""Tables of the cards and nobles, indexed by id.

Id 0 is an empty slot, which nobody can pay for.
"""

from splendor.engine.compile.jit import table
from splendor.engine.game.counts import pack_counts
from splendor.rules.pieces import ALL_CARDS, BASE_DECKS, GOLD, NOBLES, ORIENT_DECKS

NOTHING = 0
_OUT_OF_REACH = pack_counts([100])

COST = table([_OUT_OF_REACH, *(pack_counts(card.cost) for card in ALL_CARDS.values())])
BONUS = table([0, *(GOLD if card.bonus is None else card.bonus for card in ALL_CARDS.values())])
"""This is `GOLD` for a card with no gem printed on it."""
POINTS = table([0, *(card.points for card in ALL_CARDS.values())])
DECK_OF = table([0, *(card.deck - 1 for card in ALL_CARDS.values())])
NEEDS = table([_OUT_OF_REACH, *(pack_counts(noble.needs) for noble in NOBLES.values())])
NOBLE_POINTS = NOBLES[1].points

DECKS = len(BASE_DECKS)
DECK_START = table(deck.cards[0] - 1 for deck in BASE_DECKS + ORIENT_DECKS)
"""Each deck starts at this index in a position's `decks`, which holds them all in a row."""
