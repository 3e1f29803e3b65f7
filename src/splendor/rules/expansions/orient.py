"""The Orient: three more decks, whose cards each have an effect when bought or taken free.

- `gold` has no bonus, and may later be boxed to pay as two gold (`rules/payments.py`).
- `copy` becomes a card of a gem that its owner already has a card of.
- `double` is two bonuses, but one card (`Player.card_counts`).
- `copy_take1` is a copy, and then brings a free card of level 1.
- `take2` brings a free card of level 2.
- `discard` costs no tokens, but two of the buyer's cards of one gem.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from splendor.rules.facts import Copied, TookFree
from splendor.rules.move import Move
from splendor.rules.pieces import ALL_CARDS, GEMS, LETTERS, ONE, ORIENT_CARDS, Effect, minus, plus
from splendor.rules.position import Board, Player, Step, Turn, open_cards

GOLD_ON_A_CARD = 2
DISCARD_PRICE = 2
_STEPS: dict[Effect | None, tuple[Step, ...]] = {
    "copy": ("copy",),
    "copy_take1": ("copy", "free"),
    "take2": ("free",),
}
GOLD_CARDS = frozenset(id for id, card in ORIENT_CARDS.items() if card.effect == "gold")
COPY_CARDS = frozenset(id for id, c in ORIENT_CARDS.items() if "copy" in _STEPS.get(c.effect, ()))


def steps_after(card: int) -> tuple[Step, ...]:
    """Returns the decisions that a card asks of the player who has just gained it."""
    return _STEPS.get(ALL_CARDS[card].effect, ())


def may_gain(player: Player, card: int) -> bool:
    """Says whether the player may buy or take a card. A copy needs a bonus to copy."""
    return card not in COPY_CARDS or any(player.bonuses)


@dataclass(frozen=True, slots=True)
class Copy(Move):
    """Make the card just gained a card of this gem, with one bonus."""

    colour: int
    kind = verb = "copy"
    examples = ("copy R",)
    step = "copy"

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        return [Copy(gem) for gem in GEMS if board.player.bonuses[gem]]

    def apply(self, turn: Turn) -> None:
        player, card = turn.player, turn.player.cards[-1]
        copies = tuple(sorted((*player.copies, (card, self.colour))))
        turn.player = player._replace(copies=copies, bonuses=plus(player.bonuses, ONE[self.colour]))
        turn.facts.append(Copied(card, self.colour))

    def __str__(self) -> str:
        return f"copy {LETTERS[self.colour]}"


@dataclass(frozen=True, slots=True)
class TakeFree(Move):
    """Take a face-up card one level below the card just gained. This is no purchase."""

    card: int
    kind = verb = "free"
    examples = ("free 12",)
    step = "free"

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        level = free_level(board.player)
        return [TakeFree(card) for card in open_cards(board) if ALL_CARDS[card].level == level]

    def apply(self, turn: Turn) -> None:
        turn.lift(self.card)
        turn.gain(self.card)
        turn.facts.append(TookFree(self.card))
        turn.do_next(*steps_after(self.card))

    def __str__(self) -> str:
        return f"free {self.card}"


def free_level(player: Player) -> int:
    """Returns the level of the free card that the player's latest card brings."""
    return ALL_CARDS[player.cards[-1]].level - 1


def gold_cards(player: Player) -> list[int]:
    return sorted(GOLD_CARDS.intersection(player.cards))


def discard_prices(player: Player, gem: int) -> list[tuple[int, ...]]:
    """Returns each pair of cards that pays for a `discard` card, lowest first. Copies go first."""
    cards = sorted(card for card in player.cards if player.gem_of(card) == gem)
    copies = min(DISCARD_PRICE, len(COPY_CARDS.intersection(cards)))
    pairs = combinations(cards, DISCARD_PRICE)
    return [pair for pair in pairs if len(COPY_CARDS.intersection(pair)) == copies]


def box_cards(turn: Turn, cards: tuple[int, ...]) -> None:
    """Puts cards out of the game with their points and bonuses. Nobles and posts stay."""
    for card in cards:
        player = turn.player
        turn.player = player._replace(
            cards=tuple(other for other in player.cards if other != card),
            copies=tuple(copy for copy in player.copies if copy[0] != card),
            bonuses=minus(player.bonuses, player.bonuses_of(card)),
            points=player.points - ALL_CARDS[card].points,
        )


KINDS: tuple[type[Move], ...] = Copy, TakeFree
