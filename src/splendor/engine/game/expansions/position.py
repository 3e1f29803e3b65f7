"""A position with the pieces of all four expansions, whichever of them are in play."""

from typing import Annotated

from splendor.engine.compile.jit import Byte, kernel, layout_of
from splendor.engine.game.position import OVER, SEATS, UNHASHED, Position
from splendor.rules.expansions.cities import CITIES_IN_PLAY
from splendor.rules.pieces import ALL_CARDS, DECKS, GEMS
from splendor.rules.variant import EXPANSIONS, HAND_LIMIT

DECK_OF_SLOT = [deck.row for deck in DECKS.values() for _ in range(deck.face_up)]
TABLE_SLOTS = len(DECK_OF_SLOT)
"""The Orient's six slots follow the base game's twelve."""
CARD_SLOTS = TABLE_SLOTS + HAND_LIMIT
HALF = len(ALL_CARDS) // 2
"""A set of cards is two integers, each with a bit for this many cards in the order of their ids."""

WITH_CITIES, WITH_POSTS, WITH_ORIENT, WITH_STRONGHOLDS = (1 << n for n in range(len(EXPANSIONS)))
KEEPING, COPYING, FREEING, FORTIFYING, TAKING_GEM, REFILLING, CONQUERING, CHOOSING_POST, STEPS = (
    range(OVER + 1, OVER + 10)
)
"""These steps follow those of the base game. All but the last come in this order in a turn."""


class ExpandedPosition(Position):
    market: Annotated[list[int], "u1", TABLE_SLOTS]
    left: Annotated[list[int], "u1", len(DECKS)]
    decks: Annotated[list[int], "u1", len(ALL_CARDS)]
    spare: Annotated[list[int], "u1", 7]

    expansions: Byte
    agenda: Byte
    """This has a bit for each step from `KEEPING` to `CONQUERING` that is still to come."""
    cards: Annotated[list[int], "i8", SEATS]
    """These are each seat's cards of each gem, as packed counts."""

    cities: Annotated[list[int], "u1", CITIES_IN_PLAY]
    goals: Annotated[list[int], "i2", SEATS]
    """A seat starts the last round once its points reach its goal (`cities.update_goal`)."""

    posts: Annotated[list[int], "u1", SEATS]
    """Each seat has a bit for each of its posts, with post 1 lowest."""
    offered: Annotated[list[int], "u1", 2]
    pair: Byte
    """While a gem is taken after two of one colour, this has the bit of that colour."""

    owned: Annotated[list[int], "i8", 2 * SEATS]
    """These are the two halves of each seat's set of cards."""
    copies: Annotated[list[int], "i8", len(GEMS)]
    """For each gem, this is the upper half of the set of cards that have copied it."""
    gained: Byte
    """The mover is deciding on the effect of this card."""

    towers: Annotated[list[int], "u1", TABLE_SLOTS]
    """This many strongholds stand on each slot."""
    fortified: Annotated[list[int], "i4", SEATS]
    """Each seat has a bit for each slot on which its strongholds stand."""
    placed: Annotated[list[int], "u1", SEATS]
    lifted: Byte
    """While a stronghold is being moved, this is one more than the slot that it left."""

    # These fields and `kept` hold an unusual payment while it is put together.
    buying: Byte
    """This is one more than the slot of the card, once it is chosen."""
    more_gold: Byte
    giving: Annotated[list[int], "i8", 2]


POSITION = layout_of(ExpandedPosition, last=UNHASHED)


@kernel
def put_on_agenda(position: ExpandedPosition, step: int) -> None:
    position.agenda |= 1 << step - KEEPING


@kernel
def is_on_agenda(position: ExpandedPosition, step: int) -> bool:
    return position.agenda >> step - KEEPING & 1 != 0
