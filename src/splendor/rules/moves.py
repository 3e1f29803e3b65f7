"""The base game's kinds of move: when each is legal, what it does, and how it is written.

A move is one step of a turn. A new kind needs a class here, listed in `KINDS`, and a sentence for
what it does in `display.log`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations
from operator import ge
from typing import Any

from splendor.rules.expansions import orient, posts, strongholds
from splendor.rules.facts import Bought, Boxed, NobleCame, Passed, Reserved, Returned, Took
from splendor.rules.move import Move as Move
from splendor.rules.payments import (
    Payment,
    has_plain_gold,
    payments,
    plain_payment,
    spare_gold,
    usual_discard,
    usual_payment,
)
from splendor.rules.pieces import (
    ALL_CARDS,
    COLOURS,
    DECKS,
    GEMS,
    GOLD,
    LETTERS,
    NO_TOKENS,
    NOBLES,
    ONE,
    ORIENT_CARDS,
    Tokens,
    minus,
    selections,
    tokens_of,
)
from splendor.rules.position import Board, Player, Step, Turn, for_sale, open_cards, removed
from splendor.rules.variant import HAND_LIMIT, PILE_FOR_TWO, TOKEN_LIMIT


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
        posts.after_taking(turn, self.tokens)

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
        gold = self.tokens_moved(turn)
        turn.put_in_hand(card, is_blind)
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
        return [_shared(Reserve, card) for card in open_cards(board)]

    def apply(self, turn: Turn) -> None:
        turn.lift(self.card)
        turn.do_next("refill")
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
        if posts.sees_two_cards(turn, self.deck):
            posts.offer_two_cards(turn, self.deck, gold=self.tokens_moved(turn))
        else:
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
    """None stands for the `usual_payment`, given the cards that are discarded."""
    discard: tuple[int, ...] = ()
    """The buyer gives up these cards. If none are named, they are the `usual_discard`."""
    kind = verb = "buy"
    examples = "buy 47", "buy 47 pay WWY"

    @classmethod
    def is_for(cls, step: Step | None) -> bool:
        return step in ("action", "conquest")

    @staticmethod
    def legal(board: Board) -> Sequence[Move]:
        player, moves = board.player, list[Move]()
        cards = strongholds.conquerable(board) if board.step == "conquest" else for_sale(board)
        is_plain = not board.rules.expansions or has_plain_gold(player)
        for card, spare in spare_gold(player, cards).items():
            if is_plain and card not in ORIENT_CARDS:  # This case is the usual one, and quicker.
                moves.append(_shared(Buy, card))
                moves += _with_spare_gold(card, plain_payment(player, card), spare) if spare else ()
            elif ways := payments(player, [card]).get(card):
                moves.append(_shared(Buy, card))
                moves += (Buy(card, *payment).canonical(board) for payment in ways[1:])
        return moves

    def apply(self, turn: Turn) -> None:
        card, (tokens, discard) = self.card, self.in_full(turn.player)
        turn.give(tokens)
        orient.box_cards(turn, discard)
        player = turn.player
        if card in player.reserved:
            place = player.reserved.index(card)
            reserved, blind = removed(player.reserved, place), removed(player.blind, place)
            turn.player = player._replace(reserved=reserved, blind=blind)
        else:
            turn.lift(card)
        turn.gain(card)
        turn.facts.append(Bought(card, tokens, discard, is_conquest=turn.step == "conquest"))
        effects = orient.steps_after(card)
        is_refilled = card not in player.reserved or "free" in effects
        turn.do_next(
            *effects,
            *strongholds.steps_after_purchase(turn.rules),
            *posts.steps_after_purchase(player),
            *(("refill",) if is_refilled else ()),
        )

    def in_full(self, player: Player) -> Payment:
        """Returns all that the buyer gives, also where the move leaves it unsaid."""
        if not self.discard and self.card not in ORIENT_CARDS and has_plain_gold(player):
            return Payment(self.payment or plain_payment(player, self.card))
        discard = self.discard or usual_discard(player, self.card)
        return Payment(self.payment or usual_payment(player, self.card, discard), discard)

    def canonical(self, board: Board) -> Move:
        if not (self.payment or self.discard) or self.card not in ALL_CARDS:
            return self
        tokens, discard = self.in_full(board.player)
        discard = tuple(sorted(discard))
        if tokens != usual_payment(board.player, self.card, discard):
            return Buy(self.card, tokens, discard)
        is_usual = discard == usual_discard(board.player, self.card)
        return Buy(self.card) if is_usual else Buy(self.card, None, discard)

    def tokens_moved(self, board: Board) -> Tokens:
        return self.in_full(board.player).tokens

    def __str__(self) -> str:
        pay = "" if self.payment is None else f" pay {spell(self.payment)}"
        discard = ["discard", *map(str, self.discard)] if self.discard else []
        return " ".join([f"buy {self.card}{pay}", *discard])


@lru_cache(maxsize=4096)
def _with_spare_gold(card: int, usual: Tokens, spare: int) -> tuple[Buy, ...]:
    """Returns the purchases in which spare gold replaces gems that the player could have paid."""
    gems, gold = usual[:GOLD], usual[GOLD]
    return tuple(
        Buy(card, (*minus(gems, kept), gold + extra))
        for extra in range(1, spare + 1)
        for kept in _few_of(gems, extra)
    )


_few_of = lru_cache(maxsize=4096)(selections)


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
    return tuple(_shared(Return, tokens) for tokens in selections(held, sum(held) - TOKEN_LIMIT))


@dataclass(frozen=True, slots=True)
class ChooseNoble(Move):
    """Receive one noble whose needs the player's cards meet. It is not replaced."""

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
    cards = player.card_counts
    return [noble for noble in nobles if all(map(ge, cards, NOBLES[noble].needs))]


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
ALL_KINDS = KINDS + posts.KINDS + orient.KINDS + strongholds.KINDS


@cache
def _shared(kind: Callable[[Any], Move], field: object) -> Move:
    """Returns `kind(field)`. Moves never change, so each is made only once."""
    return kind(field)


@lru_cache(maxsize=4096)
def spell(tokens: Tokens) -> str:
    """Returns tokens as letters, such as "WWY"."""
    return "".join(letter * count for letter, count in zip(LETTERS, tokens))
