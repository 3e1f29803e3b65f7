"""Strongholds: after each purchase the buyer claims a face-up card, or frees an opponent's.

Only its owner may buy or reserve a card under a stronghold (`position.open_cards`). A player with
all three on one card may buy it after their action, which is a conquest.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from splendor.rules.facts import Declined, PlacedStronghold, RemovedStronghold
from splendor.rules.move import Move
from splendor.rules.position import Board, Step, Stronghold, Turn, open_cards
from splendor.rules.variant import Rules

STRONGHOLDS_EACH = 3


def steps_after_purchase(rules: Rules) -> tuple[Step, ...]:
    return ("stronghold",) if "strongholds" in rules.expansions else ()


def in_stock(board: Board, seat: int) -> int:
    return STRONGHOLDS_EACH - sum(each.towers for each in board.strongholds if each.seat == seat)


def conquerable(board: Board) -> list[int]:
    """Returns the card that carries all of the mover's strongholds, if there is one."""
    held = board.mover, STRONGHOLDS_EACH
    return [each.card for each in board.strongholds if (each.seat, each.towers) == held]


@dataclass(frozen=True, slots=True)
class PlaceStronghold(Move):
    """Put a stronghold from the stock on a card that carries no opponent's."""

    card: int
    kind = verb = "place"
    examples = ("place 47",)
    step = "stronghold"

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        has_one = in_stock(board, board.mover) > 0
        return [PlaceStronghold(card) for card in open_cards(board)] if has_one else []

    def apply(self, turn: Turn) -> None:
        _add(turn, self.card, turn.mover, 1)
        turn.facts.append(PlacedStronghold(self.card, None))

    def __str__(self) -> str:
        return f"place {self.card}"


@dataclass(frozen=True, slots=True)
class MoveStronghold(Move):
    """Move one of the player's strongholds to another card that carries no opponent's."""

    source: int
    card: int
    kind = verb = "move"
    examples = ("move 47 52",)
    step = "stronghold"

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        sources = [each.card for each in board.strongholds if each.seat == board.mover]
        cards = open_cards(board)
        return [MoveStronghold(one, other) for one in sources for other in cards if other != one]

    def apply(self, turn: Turn) -> None:
        _add(turn, self.source, turn.mover, -1)
        _add(turn, self.card, turn.mover, 1)
        turn.facts.append(PlacedStronghold(self.card, self.source))

    def __str__(self) -> str:
        return f"move {self.source} {self.card}"


@dataclass(frozen=True, slots=True)
class RemoveStronghold(Move):
    """Send home an opponent's stronghold that stands alone. Two or three together are safe."""

    card: int
    kind = verb = "remove"
    examples = ("remove 47",)
    step = "stronghold"

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        opponents = (each for each in board.strongholds if each.seat != board.mover)
        return [RemoveStronghold(each.card) for each in opponents if each.towers == 1]

    def apply(self, turn: Turn) -> None:
        [owner] = (each.seat for each in turn.strongholds if each.card == self.card)
        _add(turn, self.card, owner, -1)
        turn.facts.append(RemovedStronghold(self.card, owner))

    def __str__(self) -> str:
        return f"remove {self.card}"


@dataclass(frozen=True, slots=True)
class Decline(Move):
    """Make no conquest. The step comes only when the card can be paid for."""

    kind = verb = "decline"
    examples = ("decline",)
    step = "conquest"

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        return [Decline()]

    def apply(self, turn: Turn) -> None:
        turn.facts.append(Declined())

    def __str__(self) -> str:
        return "decline"


def _add(turn: Turn, card: int, seat: int, towers: int) -> None:
    towers += sum(each.towers for each in turn.strongholds if each.card == card)
    others = [each for each in turn.strongholds if each.card != card]
    turn.strongholds = tuple(sorted(others + [Stronghold(card, seat, towers)] * (towers > 0)))


KINDS: tuple[type[Move], ...] = PlaceStronghold, MoveStronghold, RemoveStronghold, Decline
