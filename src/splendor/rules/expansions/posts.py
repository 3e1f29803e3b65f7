"""Trading Posts: a player who has the cards for a post takes it, and has its power for good.

The power of `DOUBLE_GOLD` is applied in `rules/payments.py`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import ge

from splendor.rules.facts import Kept, Looked, TookGem, TookPost
from splendor.rules.move import Move
from splendor.rules.pieces import DECKS, GEMS, LETTERS, ONE, Tokens, deck_of
from splendor.rules.position import Board, Player, Step, Turn, removed, replaced

GEM_AFTER_PURCHASE, GEM_AFTER_PAIR, DOUBLE_GOLD, TWO_CARDS, POINTS_FOR_POSTS = range(1, 6)
POSTS: dict[int, Tokens] = {
    GEM_AFTER_PURCHASE: (1, 0, 0, 3, 0),
    GEM_AFTER_PAIR: (2, 0, 0, 0, 0),
    DOUBLE_GOLD: (0, 3, 0, 0, 1),
    TWO_CARDS: (0, 0, 0, 0, 3),
    POINTS_FOR_POSTS: (0, 0, 5, 0, 0),
}
"""Each post needs these cards."""


@dataclass(frozen=True, slots=True)
class TakePost(Move):
    """Take one post whose cards the player has. Any others wait for later turns."""

    post: int
    kind = verb = "post"
    examples = ("post 3",)
    step = "post"

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        return [TakePost(post) for post in eligible_posts(board.player)]

    def apply(self, turn: Turn) -> None:
        player = turn.player
        posts = tuple(sorted((*player.posts, self.post)))
        points = player.points + points_of(posts) - points_of(player.posts)
        turn.player = player._replace(posts=posts, points=points)
        turn.facts.append(TookPost(self.post))

    def __str__(self) -> str:
        return f"post {self.post}"


def eligible_posts(player: Player) -> list[int]:
    cards = player.card_counts
    met = (post for post, needs in POSTS.items() if all(map(ge, cards, needs)))
    return [post for post in met if post not in player.posts]


def points_of(posts: tuple[int, ...]) -> int:
    return len(posts) if POINTS_FOR_POSTS in posts else 0


@dataclass(frozen=True, slots=True)
class TakeGem(Move):
    """Take one gem after a purchase, or one of another colour after taking two of one gem."""

    colour: int
    kind = verb = "gem"
    examples = ("gem R",)
    step = "gem"

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        return [TakeGem(gem) for gem in GEMS if board.bank[gem] and gem != board.pair]

    def apply(self, turn: Turn) -> None:
        post = GEM_AFTER_PURCHASE if turn.pair is None else GEM_AFTER_PAIR
        turn.take(ONE[self.colour])
        turn.pair = None
        turn.facts.append(TookGem(self.colour, post))

    def tokens_moved(self, board: Board) -> Tokens:
        return ONE[self.colour]

    def __str__(self) -> str:
        return f"gem {LETTERS[self.colour]}"


def steps_after_purchase(player: Player) -> tuple[Step, ...]:
    return ("gem",) if GEM_AFTER_PURCHASE in player.posts else ()


def after_taking(turn: Turn, tokens: Tokens) -> None:
    """Asks for a third gem if the player took two of one, has the post, and the bank has one."""
    if GEM_AFTER_PAIR in turn.player.posts and 2 in tokens:
        pair = tokens.index(2)
        if any(turn.bank[gem] for gem in GEMS if gem != pair):
            turn.pair = pair
            turn.do_next("gem")


@dataclass(frozen=True, slots=True)
class Keep(Move):
    """Reserve one of two cards drawn, and put the other under its deck. Nobody else sees them."""

    card: int
    kind = verb = "keep"
    examples = ("keep 47",)
    step = "keep"

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        return [Keep(card) for card in dict.fromkeys(board.offered)]

    def apply(self, turn: Turn) -> None:
        row = deck_of(self.card).row
        other = removed(turn.offered, turn.offered.index(self.card))
        turn.decks, turn.offered = replaced(turn.decks, row, turn.decks[row] + other), ()
        turn.put_in_hand(self.card, is_blind=True)
        turn.facts.append(Kept(self.card))

    def unseen(self) -> "Keep":
        """Returns the move as other seats see it, with minus the id of the deck for the card."""
        return Keep(-deck_of(self.card).id)

    def __str__(self) -> str:
        return f"keep {self.card}"


def sees_two_cards(turn: Turn, deck: int) -> bool:
    """Says whether a blind reserve from this deck gives the player a choice of two cards."""
    return TWO_CARDS in turn.player.posts and len(turn.decks[DECKS[deck].row]) > 1


def offer_two_cards(turn: Turn, deck: int, gold: Tokens) -> None:
    turn.offered = turn.draw(deck), turn.draw(deck)
    turn.take(gold)
    turn.facts.append(Looked(deck, got_gold=any(gold)))
    turn.do_next("keep")


KINDS: tuple[type[Move], ...] = TakePost, TakeGem, Keep
