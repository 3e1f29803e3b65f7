"""Trading Posts in compiled code. Posts are counted from 0 here, and from 1 in the rules."""

from splendor.engine.compile.jit import count_bits, kernel, table
from splendor.engine.game.counts import lacking, pack_counts
from splendor.engine.game.expansions.position import WITH_POSTS, ExpandedPosition
from splendor.engine.game.pieces import DECK_OF, DECK_START, NOTHING
from splendor.rules.expansions import posts

POST_NEEDS = table(map(pack_counts, posts.POSTS.values()))
POSTS = len(POST_NEEDS)
GEM_AFTER_PURCHASE, GEM_AFTER_PAIR, DOUBLE_GOLD, TWO_CARDS, POINTS_FOR_POSTS = range(POSTS)


@kernel
def has_post(position: ExpandedPosition, seat: int, post: int) -> bool:
    return position.posts[seat] >> post & 1 != 0


@kernel
def eligible_posts(position: ExpandedPosition) -> int:
    """Returns a bit for each post that the mover lacks and has the cards for."""
    bits = 0
    for post in range(POSTS if position.expansions & WITH_POSTS else 0):
        bits |= (lacking(POST_NEEDS[post], position.cards[position.mover]) == 0) << post
    return bits & ~(position.posts[position.mover] + 0)


@kernel
def take_post(position: ExpandedPosition, post: int) -> None:
    seat = position.mover
    position.points[seat] -= _points(position.posts[seat])
    position.posts[seat] |= 1 << post
    position.points[seat] += _points(position.posts[seat])


@kernel
def _points(held: int) -> int:
    return count_bits(held) * (held >> POINTS_FOR_POSTS & 1)


@kernel
def keep_card(position: ExpandedPosition, place: int) -> int:
    """Returns one of the two offered cards, and puts the other under its deck."""
    kept, other = position.offered[place], position.offered[1 - place]
    deck = DECK_OF[other]
    start = DECK_START[deck]
    for depth in range(position.left[deck], 0, -1):
        position.decks[start + depth] = position.decks[start + depth - 1]
    position.decks[start] = other
    position.left[deck] += 1
    position.offered[0] = position.offered[1] = NOTHING
    return kept
