"""A position as plain data, which the rules read. `state` adds the methods that call the rules."""

from typing import Literal, NamedTuple, TypeVar

from splendor.rules.pieces import CARDS, GEMS, GOLD, NO_TOKENS, Tokens, lacking
from splendor.rules.variant import Rules

Step = Literal["action", "return", "noble", "box"]
Market = tuple[tuple[int | None, ...], ...]


class Player(NamedTuple):
    tokens: Tokens = NO_TOKENS
    cards: tuple[int, ...] = ()
    reserved: tuple[int, ...] = ()
    blind: tuple[bool, ...] = ()
    """For each reserved card, whether it came unseen from a deck."""
    nobles: tuple[int, ...] = ()
    bonuses: Tokens = (0,) * len(GEMS)
    points: int = 0

    def price(self, card: int) -> Tokens:
        """What a card costs this player: each bonus lowers the cost by one, never below zero."""
        return lacking(CARDS[card].cost, self.bonuses)

    def missing(self, card: int) -> Tokens:
        """The gems that this player lacks for a card, before any gold is used."""
        return lacking(self.price(card), self.tokens)

    def shortfall(self, card: int) -> int:
        """How many more tokens the card takes, once gold is used. At 0 it can be paid for."""
        return max(0, sum(self.missing(card)) - self.tokens[GOLD])


class Position(NamedTuple):
    """The whole truth, hidden cards included."""

    rules: Rules
    bank: Tokens
    market: Market
    decks: tuple[tuple[int, ...], ...]
    """The face-down cards of each level, top first."""
    nobles: tuple[int, ...]
    players: tuple[Player, ...]
    turn: int = 0
    """How many turns are finished."""
    step: Step | None = "action"
    """The decision that is due; None once the game is over."""
    passes: int = 0
    winners: tuple[int, ...] = ()

    @property
    def over(self) -> bool:
        return self.step is None

    @property
    def mover(self) -> int:
        """The seat whose turn it is, or would be."""
        return self.turn % len(self.players)

    @property
    def to_move(self) -> int | None:
        return None if self.over else self.mover


class VisiblePosition(NamedTuple):
    """A position with the decks as counts, and each unseen reserve as minus its level."""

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

    @property
    def over(self) -> bool:
        return self.step is None

    @property
    def mover(self) -> int:
        """The seat whose turn it is, or would be."""
        return self.turn % len(self.players)

    @property
    def to_move(self) -> int | None:
        return None if self.over else self.mover


P = TypeVar("P", bound=Position)
"""A changed copy keeps its class, so a move leads from a `State` to a `State`."""
