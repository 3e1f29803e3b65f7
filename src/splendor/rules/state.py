"""A position, hidden cards included. It never changes: a move makes a new one."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from splendor.rules.checking import checked
from splendor.rules.legal import legal_moves
from splendor.rules.moves import Move
from splendor.rules.pieces import CARDS, GEMS, GOLD, NO_TOKENS, Tokens, lacking
from splendor.rules.turn import after
from splendor.rules.variant import Rules

if TYPE_CHECKING:
    from splendor.rules.view import View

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


class State(NamedTuple):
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

    def legal_moves(self) -> list[Move]:
        return legal_moves(self)

    def play(self, move: Move | str) -> "State":
        """The position after one step. Raises `IllegalMove` as `Game.play` does."""
        return after(self, checked(self, move, legal_moves(self)))

    def view(self, seat: int | None) -> "View":
        """What a seat may know; None is a spectator."""
        from splendor.rules.view import view_of  # Views make states too, so not at the top.

        return view_of(self, seat)


def with_on_top(state: State, card: int) -> State:
    """The same position, with this face-down card the next of its deck to be drawn."""
    decks = (sorted(deck, key=lambda other: other != card) for deck in state.decks)
    return state._replace(decks=tuple(map(tuple, decks)))
