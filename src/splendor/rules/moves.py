"""A move is one step of a turn. `str(move)` is its canonical spelling."""

from dataclasses import dataclass
from operator import mul
from typing import ClassVar

from splendor.rules.pieces import LETTERS, Tokens


def spell(tokens: Tokens) -> str:
    return "".join(map(mul, LETTERS, tokens))


class Move:
    __slots__ = ()
    kind: ClassVar[str]


@dataclass(frozen=True, slots=True)
class Take(Move):
    kind = "take"
    tokens: Tokens

    def __str__(self) -> str:
        return f"take {spell(self.tokens)}"


@dataclass(frozen=True, slots=True)
class Reserve(Move):
    kind = "reserve"
    card: int

    def __str__(self) -> str:
        return f"reserve {self.card}"


@dataclass(frozen=True, slots=True)
class ReserveBlind(Move):
    kind = "reserve_blind"
    level: int

    def __str__(self) -> str:
        return f"reserve deck{self.level}"


@dataclass(frozen=True, slots=True)
class Buy(Move):
    kind = "buy"
    card: int
    payment: Tokens | None = None
    """None pays gems first and gold for the rest."""

    def __str__(self) -> str:
        pay = "" if self.payment is None else f" pay {spell(self.payment)}"
        return f"buy {self.card}{pay}"


@dataclass(frozen=True, slots=True)
class Pass(Move):
    kind = "pass"

    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Return(Move):
    kind = "return"
    tokens: Tokens

    def __str__(self) -> str:
        return f"return {spell(self.tokens)}"


@dataclass(frozen=True, slots=True)
class ChooseNoble(Move):
    kind = "noble"
    noble: int

    def __str__(self) -> str:
        return f"noble {self.noble}"


@dataclass(frozen=True, slots=True)
class Box(Move):
    kind = "box"
    colour: int

    def __str__(self) -> str:
        return f"box {LETTERS[self.colour]}"
