"""A position as plain data, and `Turn`, through which a move changes it."""

from typing import Any, Literal, NamedTuple, TypeVar

from splendor.rules.facts import Drew, Fact
from splendor.rules.pieces import (
    ALL_CARDS,
    DECKS,
    GEMS,
    GOLD,
    NO_TOKENS,
    ONE,
    Tokens,
    lacking,
    minus,
    plus,
)
from splendor.rules.variant import Rules

Step = Literal[
    "action",
    "return",
    "noble",
    "box",
    "keep",
    "copy",
    "free",
    "stronghold",
    "gem",
    "conquest",
    "post",
]
"""A decision that a turn can ask of a player."""
Pending = Step | Literal["refill"]
"""Something that a turn still has to do."""
Market = tuple[tuple[int | None, ...], ...]
"""A row of face-up cards for each deck, with None for an empty slot."""


_DOUBLES = {id: card.bonuses.index(2) for id, card in ALL_CARDS.items() if card.effect == "double"}
"""This gives the gem of each of the Orient's double cards."""
_BONUSES = {id: card.bonuses for id, card in ALL_CARDS.items()}


class Stronghold(NamedTuple):
    """One seat has `towers` strongholds on a face-up card."""

    card: int
    seat: int
    towers: int


class Player(NamedTuple):
    tokens: Tokens = NO_TOKENS
    cards: tuple[int, ...] = ()
    reserved: tuple[int, ...] = ()
    blind: tuple[bool, ...] = ()
    """For each reserved card, this says whether it came unseen from a deck."""
    nobles: tuple[int, ...] = ()
    bonuses: Tokens = (0,) * len(GEMS)
    points: int = 0
    posts: tuple[int, ...] = ()
    """These are the player's trading posts, in rising order."""
    copies: tuple[tuple[int, int], ...] = ()
    """These are the player's copy cards, in rising order, each with the gem that it took on."""

    @property
    def card_counts(self) -> Tokens:
        """Returns the cards of each gem, which nobles, posts and cities ask for.

        They differ from the bonuses only through a double card, which is two bonuses and one card.
        """
        counts = self.bonuses
        for card in _DOUBLES.keys() & self.cards:
            counts = minus(counts, ONE[_DOUBLES[card]])
        return counts

    def gem_of(self, card: int) -> int | None:
        """Returns the gem of one of this player's cards. A gold card has none."""
        return dict(self.copies).get(card, ALL_CARDS[card].bonus)

    def bonuses_of(self, card: int) -> Tokens:
        """Returns the bonuses that one of this player's cards gives."""
        copied = dict(self.copies).get(card)
        return ALL_CARDS[card].bonuses if copied is None else ONE[copied][:GOLD]

    def price(self, card: int) -> Tokens:
        """Returns what a card costs this player. Each bonus lowers the cost by one, down to 0."""
        return lacking(ALL_CARDS[card].cost, self.bonuses)

    def missing(self, card: int) -> Tokens:
        """Returns the gems that this player lacks for a card, before any gold is used."""
        return lacking(self.price(card), self.tokens)


class _Position(NamedTuple):
    rules: Rules
    bank: Tokens
    market: Market
    decks: tuple[tuple[int, ...], ...]
    """The face-down cards of each deck, top first."""
    nobles: tuple[int, ...]
    players: tuple[Player, ...]
    turn: int = 0
    """How many turns are finished."""
    step: Step | None = "action"
    """The decision that is due, or None once the game is over."""
    passes: int = 0
    """How many of the latest actions in a row were passes."""
    winners: tuple[int, ...] = ()
    pending: tuple[Pending, ...] = ()
    """What follows `step` in this turn. It is empty if that is just the usual order of steps."""
    cities: tuple[int, ...] = ()
    strongholds: tuple[Stronghold, ...] = ()
    """These are in rising order of their cards."""
    offered: tuple[int, ...] = ()
    """In the step `keep`, the mover chooses one of these two cards, which have left their deck."""
    pair: int | None = None
    """In the step `gem`, this is the gem that the mover has just taken two of, if any."""


class _VisiblePosition(NamedTuple):
    rules: Rules
    seat: int | None
    turn: int
    step: Step | None
    passes: int
    winners: tuple[int, ...]
    bank: Tokens
    market: Market
    decks: tuple[int, ...]
    nobles: tuple[int, ...]
    players: tuple[Player, ...]
    pending: tuple[Pending, ...] = ()
    cities: tuple[int, ...] = ()
    strongholds: tuple[Stronghold, ...] = ()
    offered: tuple[int, ...] = ()
    pair: int | None = None
    boxed: tuple[int, ...] = ()
    """These cards, in rising order, were given up in payment and are out of the game."""


class _WhoMoves:
    __slots__ = ()

    @property
    def over(self: Any) -> bool:
        return self.step is None

    @property
    def mover(self: Any) -> int:
        """Returns the seat whose turn it is, or would be if the game were not over."""
        seat: int = self.turn % len(self.players)
        return seat

    @property
    def to_move(self: Any) -> int | None:
        return None if self.step is None else self.mover

    @property
    def player(self: Any) -> Player:
        """Returns the player in the seat of the `mover`."""
        player: Player = self.players[self.turn % len(self.players)]
        return player


class Position(_Position, _WhoMoves):
    """A position with nothing hidden from any seat."""

    __slots__ = ()


class VisiblePosition(_VisiblePosition, _WhoMoves):
    """A position with the decks as counts, and each unseen reserve as minus the id of its deck."""

    __slots__ = ()


AnyPosition = Position | VisiblePosition
P = TypeVar("P", bound=Position)
T = TypeVar("T")


class Turn:
    """A move in progress: the parts of a position that it can change, and what is still to do."""

    def __init__(self, position: Position, queue: tuple[Pending, ...]) -> None:
        self.rules = position.rules
        self.mover, self.step = position.mover, position.step
        self.player = position.player
        self.bank = position.bank
        self.market = position.market
        self.decks = position.decks
        self.nobles = position.nobles
        self.strongholds = position.strongholds
        self.offered, self.pair = position.offered, position.pair
        self.queue = list(queue)
        self.facts: list[Fact] = []

    def take(self, tokens: Tokens) -> None:
        """Moves tokens from the bank to the player."""
        self.player = self.player._replace(tokens=plus(self.player.tokens, tokens))
        self.bank = minus(self.bank, tokens)

    def give(self, tokens: Tokens) -> None:
        """Moves tokens from the player to the bank."""
        self.player = self.player._replace(tokens=minus(self.player.tokens, tokens))
        self.bank = plus(self.bank, tokens)

    def draw(self, deck: int) -> int:
        """Removes the top card of a deck and returns it."""
        row = DECKS[deck].row
        cards = self.decks[row]
        self.decks = replaced(self.decks, row, cards[1:])
        self.facts.append(Drew(deck, cards[0]))
        return cards[0]

    def lift(self, card: int) -> None:
        """Removes a face-up card, and sends home any strongholds on it."""
        self.swap_face_up(ALL_CARDS[card].deck, card, None)
        self.strongholds = tuple(each for each in self.strongholds if each.card != card)

    def gain(self, card: int) -> None:
        """Gives the player a card, with its points and its printed bonuses."""
        player, face = self.player, ALL_CARDS[card]
        cards, bonuses = (*player.cards, card), plus(player.bonuses, _BONUSES[card])
        points = player.points + face.points
        self.player = player._replace(cards=cards, bonuses=bonuses, points=points)

    def put_in_hand(self, card: int, is_blind: bool) -> None:
        reserved, blind = (*self.player.reserved, card), (*self.player.blind, is_blind)
        self.player = self.player._replace(reserved=reserved, blind=blind)

    def do_next(self, *steps: Pending) -> None:
        """Puts these steps, in this order, before all that the turn still has to do."""
        self.queue[:0] = steps

    def swap_face_up(self, deck: int, old: int | None, new: int | None) -> None:
        row = DECKS[deck].row
        cards = self.market[row]
        self.market = replaced(self.market, row, replaced(cards, cards.index(old), new))


Board = AnyPosition | Turn
"""Each of these has the `rules`, the pieces on the table and the `player` who is moving."""


def face_up(board: Board) -> list[int]:
    return [card for row in board.market for card in row if card]


def open_cards(board: Board) -> list[int]:
    """Returns the face-up cards that no opponent's stronghold closes to the mover."""
    if not board.strongholds:
        return face_up(board)
    closed = [each.card for each in board.strongholds if each.seat != board.mover]
    return [card for row in board.market for card in row if card and card not in closed]


def for_sale(board: Board) -> list[int]:
    """Returns the open cards and the mover's reserves, except any that nobody has seen."""
    return open_cards(board) + [card for card in board.player.reserved if card > 0]


def replaced(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[place] = item
    return tuple(changed)


def removed(items: tuple[T, ...], place: int) -> tuple[T, ...]:
    return items[:place] + items[place + 1 :]
