"""What happened in a move. The log is made from these facts.

Like a `State`, facts hide nothing: those of a blind reserve name the card. If nobody saw that
card, in a game from a position, they give minus the id of its deck.
"""

from dataclasses import dataclass

from splendor.rules.pieces import Tokens


@dataclass(frozen=True, slots=True)
class Took:
    tokens: Tokens


@dataclass(frozen=True, slots=True)
class Reserved:
    card: int
    is_blind: bool
    got_gold: bool


@dataclass(frozen=True, slots=True)
class Bought:
    card: int
    paid: Tokens
    discarded: tuple[int, ...] = ()
    """The buyer also gave up these cards: gold cards, or the price of a `discard` card."""
    is_conquest: bool = False


@dataclass(frozen=True, slots=True)
class Drew:
    """A card left the top of a deck, to fill a gap in its row, or to be reserved blind."""

    deck: int
    card: int


@dataclass(frozen=True, slots=True)
class Passed:
    pass


@dataclass(frozen=True, slots=True)
class Returned:
    tokens: Tokens


@dataclass(frozen=True, slots=True)
class NobleCame:
    noble: int


@dataclass(frozen=True, slots=True)
class Boxed:
    colour: int


@dataclass(frozen=True, slots=True)
class CityMet:
    city: int


@dataclass(frozen=True, slots=True)
class TookPost:
    post: int


@dataclass(frozen=True, slots=True)
class TookGem:
    gem: int
    post: int


@dataclass(frozen=True, slots=True)
class Looked:
    """The player drew two cards to keep one, by the power of a trading post."""

    deck: int
    got_gold: bool


@dataclass(frozen=True, slots=True)
class Kept:
    """The player reserved one of two cards, blind, and put the other under its deck."""

    card: int


@dataclass(frozen=True, slots=True)
class Copied:
    card: int
    gem: int


@dataclass(frozen=True, slots=True)
class TookFree:
    card: int


@dataclass(frozen=True, slots=True)
class PlacedStronghold:
    card: int
    source: int | None
    """The stronghold stood on this card before, or else it came from the player's stock."""


@dataclass(frozen=True, slots=True)
class RemovedStronghold:
    card: int
    owner: int


@dataclass(frozen=True, slots=True)
class Declined:
    """The player could have made a conquest, and did not."""


Fact = (
    (Took | Reserved | Bought | Drew | Passed | Returned | NobleCame | Boxed)
    | (CityMet | TookPost | TookGem | Looked | Kept | Copied | TookFree)
    | (PlacedStronghold | RemovedStronghold | Declined)
)
