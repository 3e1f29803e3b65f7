"""What happened in a move. The log is made from these facts.

Like a `State`, facts hide nothing: those of a blind reserve name the card. If nobody saw that
card, in a game from a position, they give minus the id of its deck.
"""

from collections.abc import Iterable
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


@dataclass(frozen=True, slots=True)
class Drew:
    """A card left the top of a deck, either to fill a gap in its row or as a blind reserve."""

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


Fact = Took | Reserved | Bought | Drew | Passed | Returned | NobleCame | Boxed


def card_drawn(facts: Iterable[Fact]) -> int | None:
    return next((fact.card for fact in facts if isinstance(fact, Drew)), None)
