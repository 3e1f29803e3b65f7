"""Each kind of move: when it is legal, what it does, and how it is written.

A move is one step of a turn. A new kind needs a class here, listed in `KINDS`, and a sentence for
what it does in `display.log`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations
from operator import ge
from typing import Any, ClassVar

from splendor.rules.facts import Bought, Boxed, NobleCame, Passed, Reserved, Returned, Took
from splendor.rules.pieces import (
    CARDS,
    COLOURS,
    DECKS,
    GEMS,
    GOLD,
    LETTERS,
    NO_TOKENS,
    NOBLES,
    ONE,
    Tokens,
    colours_of,
    minus,
    plus,
    tokens_of,
)
from splendor.rules.position import Board, Player, Step, Turn, face_up, for_sale, removed
from splendor.rules.variant import HAND_LIMIT, PILE_FOR_TWO, TOKEN_LIMIT


class Move:
    """One step of a turn. `str(move)` is its canonical spelling, and `kind` tells moves apart."""

    __slots__ = ()
    kind: ClassVar[str]
    verb: ClassVar[str]
    examples: ClassVar[tuple[str, ...]]
    step: ClassVar[Step] = "action"

    @staticmethod
    def legal(board: Board) -> Sequence["Move"]:
        """Returns every move of this kind that the mover may play when its step comes."""
        raise NotImplementedError

    def apply(self, turn: Turn) -> None:
        """Carries out a legal move, and notes what happened."""
        raise NotImplementedError

    def canonical(self, board: Board) -> "Move":
        """Returns the same move in the form that `legal` lists."""
        return self

    def tokens_moved(self, board: Board) -> Tokens:
        """Returns the tokens that the move takes, pays, returns or boxes."""
        return NO_TOKENS

    @property
    def named_card(self) -> int | None:
        """Returns the move's card if it has one, or minus the id of the deck that it draws from."""
        return getattr(self, "card", None)

    @property
    def named_noble(self) -> int | None:
        return getattr(self, "noble", None)


@dataclass(frozen=True, slots=True)
class Take(Move):
    """Take three different gems, or two of one gem from a pile of at least four."""

    tokens: Tokens
    kind = verb = "take"
    examples = "take WUG", "take RR"

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        return _takes(board.bank[:GOLD], board.rules.takes)

    def apply(self, turn: Turn) -> None:
        turn.take(self.tokens)
        turn.facts.append(Took(self.tokens))

    def tokens_moved(self, board: Board) -> Tokens:
        return self.tokens

    def __str__(self) -> str:
        return f"take {spell(self.tokens)}"


@lru_cache(maxsize=4096)
def _takes(piles: Tokens, rule: str) -> tuple[Move, ...]:
    left = [gem for gem in GEMS if piles[gem]]
    most = min(3, len(left))  # With fewer than three colours left, the player takes one of each.
    sizes = range(most, 0, -1) if rule == "up-to-three" else [most]
    different = [gems for size in sizes if size for gems in combinations(left, size)]
    pairs = [(gem, gem) for gem in GEMS if piles[gem] >= PILE_FOR_TWO]
    return tuple(_shared(Take, tokens_of(gems)) for gems in different + pairs)


class _Reserving(Move):
    """Put a card in a hand that is not full, and take a gold if the bank has one."""

    __slots__ = ()
    verb = "reserve"

    def tokens_moved(self, board: Board) -> Tokens:
        return ONE[GOLD] if board.bank[GOLD] else NO_TOKENS

    def _put_in_hand(self, turn: Turn, card: int, is_blind: bool) -> None:
        player, gold = turn.player, self.tokens_moved(turn)
        reserved, blind = (*player.reserved, card), (*player.blind, is_blind)
        turn.player = player._replace(reserved=reserved, blind=blind)
        turn.take(gold)
        turn.facts.append(Reserved(card, is_blind, got_gold=any(gold)))


@dataclass(frozen=True, slots=True)
class Reserve(_Reserving):
    card: int
    kind = "reserve"
    examples = ("reserve 47",)

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        if len(board.player.reserved) >= HAND_LIMIT:
            return []
        return [_shared(Reserve, card) for card in face_up(board)]

    def apply(self, turn: Turn) -> None:
        turn.lift(self.card)
        self._put_in_hand(turn, self.card, is_blind=False)

    def __str__(self) -> str:
        return f"reserve {self.card}"


@dataclass(frozen=True, slots=True)
class ReserveBlind(_Reserving):
    deck: int
    kind = "reserve_blind"
    examples = ("reserve deck2",)

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        if len(board.player.reserved) >= HAND_LIMIT:
            return []
        decks = zip(board.rules.decks, board.decks)
        return [_shared(ReserveBlind, deck.id) for deck, cards_left in decks if cards_left]

    def apply(self, turn: Turn) -> None:
        self._put_in_hand(turn, turn.draw(self.deck), is_blind=True)

    @property
    def level(self) -> int:
        return DECKS[self.deck].level

    @property
    def named_card(self) -> int:
        return -self.deck

    def __str__(self) -> str:
        return f"reserve {DECKS[self.deck].name}"


@dataclass(frozen=True, slots=True)
class Buy(Move):
    """Buy a face-up card or one from the hand. Gold may stand in for any gem."""

    card: int
    payment: Tokens | None = None
    """None stands for the `usual_payment`."""
    kind = verb = "buy"
    examples = "buy 47", "buy 47 pay WWY"

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        player, moves = board.player, []
        means = plus(player.bonuses, player.tokens)
        for card in for_sale(board):
            spare_gold = player.tokens[GOLD]
            for gem, needed in _gems_needed(card):
                if needed > means[gem]:
                    spare_gold -= needed - means[gem]
            if spare_gold >= 0:
                moves.append(_shared(Buy, card))
            if spare_gold > 0:
                moves += _other_payments(card, usual_payment(player, card), spare_gold)
        return moves

    def apply(self, turn: Turn) -> None:
        card, payment = CARDS[self.card], self.tokens_moved(turn)
        turn.give(payment)
        player = turn.player
        if card.id in player.reserved:
            place = player.reserved.index(card.id)
            reserved, blind = removed(player.reserved, place), removed(player.blind, place)
            player = player._replace(reserved=reserved, blind=blind)
        else:
            turn.lift(card.id)
        cards, bonuses = (*player.cards, card.id), plus(player.bonuses, card.bonuses)
        points = player.points + card.points
        turn.player = player._replace(cards=cards, bonuses=bonuses, points=points)
        turn.facts.append(Bought(card.id, payment))

    def canonical(self, board: Board) -> Move:
        is_spelled_out = self.payment and self.card in CARDS
        if is_spelled_out and self.payment == usual_payment(board.player, self.card):
            return Buy(self.card)
        return self

    def tokens_moved(self, board: Board) -> Tokens:
        return self.payment or usual_payment(board.player, self.card)

    def __str__(self) -> str:
        pay = "" if self.payment is None else f" pay {spell(self.payment)}"
        return f"buy {self.card}{pay}"


@cache
def _gems_needed(card: int) -> list[tuple[int, int]]:
    return [(gem, needed) for gem, needed in enumerate(CARDS[card].cost) if needed]


def usual_payment(player: Player, card: int) -> Tokens:
    """Returns the payment that uses the player's gems first, and gold for the rest."""
    price = player.price(card)
    gems = tuple(map(min, price, player.tokens))
    return (*gems, sum(price) - sum(gems))


@lru_cache(maxsize=4096)
def _other_payments(card: int, usual: Tokens, spare_gold: int) -> tuple[Buy, ...]:
    """Returns the purchases in which spare gold replaces gems that the player could have paid."""
    gems, gold = usual[:GOLD], usual[GOLD]
    return tuple(
        Buy(card, (*minus(gems, kept), gold + extra))
        for extra in range(1, spare_gold + 1)
        for kept in _selections(gems, extra)
    )


@dataclass(frozen=True, slots=True)
class Pass(Move):
    """Pass, which is allowed only when there is no other action."""

    kind = verb = "pass"
    examples = ("pass",)

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        for kind in KINDS:
            if kind.step == "action" and kind is not Pass and kind.legal(board):
                return []
        return [Pass()]

    def apply(self, turn: Turn) -> None:
        turn.facts.append(Passed())

    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Return(Move):
    """Give any tokens back to the bank, down to exactly ten."""

    tokens: Tokens
    kind = verb = "return"
    examples = ("return KY",)
    step = "return"

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        held = board.player.tokens
        return _returns(held) if sum(held) > TOKEN_LIMIT else []

    def apply(self, turn: Turn) -> None:
        turn.give(self.tokens)
        turn.facts.append(Returned(self.tokens))

    def tokens_moved(self, board: Board) -> Tokens:
        return self.tokens

    def __str__(self) -> str:
        return f"return {spell(self.tokens)}"


@lru_cache(maxsize=4096)
def _returns(held: Tokens) -> tuple[Move, ...]:
    return tuple(_shared(Return, tokens) for tokens in _selections(held, sum(held) - TOKEN_LIMIT))


@dataclass(frozen=True, slots=True)
class ChooseNoble(Move):
    """Receive one noble whose needs the player's bonuses meet. It is not replaced."""

    noble: int
    kind = verb = "noble"
    examples = ("noble 3",)
    step = "noble"

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        return [ChooseNoble(noble) for noble in eligible_nobles(board.nobles, board.player)]

    def apply(self, turn: Turn) -> None:
        player = turn.player
        points = player.points + NOBLES[self.noble].points
        turn.player = player._replace(nobles=(*player.nobles, self.noble), points=points)
        turn.nobles = removed(turn.nobles, turn.nobles.index(self.noble))
        turn.facts.append(NobleCame(self.noble))

    def __str__(self) -> str:
        return f"noble {self.noble}"


def eligible_nobles(nobles: tuple[int, ...], player: Player) -> list[int]:
    return [noble for noble in nobles if all(map(ge, player.bonuses, NOBLES[noble].needs))]


@dataclass(frozen=True, slots=True)
class Box(Move):
    """End a solo turn that does not win by putting a token out of the game.

    It comes from the bank, or from the player's own tokens if the bank is empty.
    """

    colour: int
    kind = verb = "box"
    examples = ("box G",)
    step = "box"

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        if not board.rules.solo or board.rules.goal_met(board.player):
            return []
        source = board.bank if any(board.bank) else board.player.tokens
        return [Box(colour) for colour in COLOURS if source[colour]]

    def apply(self, turn: Turn) -> None:
        if not any(turn.bank):
            turn.give(ONE[self.colour])
        turn.bank = minus(turn.bank, ONE[self.colour])
        turn.facts.append(Boxed(self.colour))

    def tokens_moved(self, board: Board) -> Tokens:
        return ONE[self.colour]

    def __str__(self) -> str:
        return f"box {LETTERS[self.colour]}"


KINDS: tuple[type[Move], ...] = Take, Reserve, ReserveBlind, Buy, Pass, Return, ChooseNoble, Box
"""Legal moves are listed in this order, on which deal codes and seeded bots depend."""


@cache
def _shared(kind: Callable[[Any], Move], field: object) -> Move:
    """Returns `kind(field)`. Moves never change, so each is made only once."""
    return kind(field)


@lru_cache(maxsize=4096)
def spell(tokens: Tokens) -> str:
    """Returns tokens as letters, such as "WWY"."""
    return "".join(letter * count for letter, count in zip(LETTERS, tokens))


def _selections(tokens: Tokens, count: int) -> tuple[Tokens, ...]:
    """Returns each distinct way to pick `count` of these tokens."""
    return tuple(map(tokens_of, dict.fromkeys(combinations(colours_of(tokens), count))))
