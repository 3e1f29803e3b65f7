"""The record that holds the question of a proof search, and its working memory."""

from typing import Annotated

from splendor.engine.compile.jit import Int64, kernel, layout_of
from splendor.engine.game.pieces import DECK_OF, DECKS
from splendor.engine.game.position import SEATS
from splendor.rules.pieces import CARDS

MOST_TURNS = 8
"""A proof looks at most this many of the seat's turns ahead."""
MOST_STEPS = MOST_TURNS * SEATS * 4 + 1
MOST_MOVES = 1 << 14
"""The positions of one line may have this many moves in all. With more, the search gives up."""
MOVE_HASH_BITS = 12


class Workspace:
    seat: Int64
    """This seat tries to win, and all the others try to stop it."""
    end: Int64
    """The game must be over when this many turns are finished."""
    nodes_left: Int64
    decks_are_known: Int64
    stand_ins: Annotated[list[int], "i8", DECKS]
    """Every hidden card of a deck is replaced by this one. It is 0 if the deck hides nothing."""
    unseen_count: Int64
    unseen: Annotated[list[int], "i8", len(CARDS)]
    """A stand-in may really be any of these cards that is of its deck and not in `sold`."""
    sold: Int64
    """This has a bit for each card above level 1 that was bought on the way to this position."""

    # The untried moves of the position at each depth are `moves[tried[depth] : listed[depth]]`.
    keys: Annotated[list[int], "i8", MOST_STEPS]
    sold_at: Annotated[list[int], "i8", MOST_STEPS]
    tried: Annotated[list[int], "i8", MOST_STEPS]
    listed: Annotated[list[int], "i8", MOST_STEPS]
    move_count: Int64
    moves: Annotated[list[int], "i8", MOST_MOVES]
    priorities: Annotated[list[int], "i8", MOST_MOVES]
    cutoffs: Int64
    last_cutoff: Annotated[list[int], "i8", 1 << MOVE_HASH_BITS]
    """For each hash of a move, this is the value of `cutoffs` when it last decided a position."""

    # `can_reach` lists its cards here, and keeps its state after each number of purchases.
    cards: Annotated[list[int], "i8", len(CARDS)]
    is_bought: Annotated[list[int], "u1", len(CARDS)]
    chosen: Annotated[list[int], "i8", MOST_TURNS + 1]
    spent: Annotated[list[int], "i8", MOST_TURNS + 1]


WORKSPACE = layout_of(Workspace)


@kernel
def is_stand_in(work: Workspace, card: int) -> bool:
    return card != 0 and card == work.stand_ins[DECK_OF[card]]
