"""Reasons that need no line: what a move does for the mover at once."""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from splendor.analysis.explanations.voice import Wording
from splendor.analysis.lines import in_guess
from splendor.messages import Message, paragraph
from splendor.rules import nouns, turn
from splendor.rules.expansions.orient import may_gain
from splendor.rules.moves import Box, Buy, ChooseNoble, Move, Reserve, ReserveBlind, Return, Take
from splendor.rules.payments import can_buy, shortfall
from splendor.rules.pieces import ALL_CARDS, GOLD, NOBLES, Tokens, deck_of, lacking
from splendor.rules.position import AnyPosition, Player
from splendor.rules.variant import BONUS_GOAL, HAND_LIMIT, TOKEN_LIMIT

_MOST_SENTENCES = 2
_NEAR_NOBLE = 3
"""A noble is worth a mention when the mover lacks at most this many cards for it."""


class Effects:
    """Finds what speaks for one legal move. Each method yields its most important fact first."""

    def __init__(self, words: Wording, move: Move) -> None:
        self._words, self._move, self._cards = words, move, words.cards_in_sight
        self._view = view = words.view
        # The sample's hidden cards are a guess, so only what is public is read from the outcome.
        guess = view.sample(Random(0))
        self._outcome = outcome = turn.after(guess, in_guess(move, view, guess))
        self._seat, self._wins = view.mover, outcome.winners == (view.mover,)
        self._before, self._after = view.players[view.mover], outcome.players[view.mover]
        self._closer = [
            card
            for card in self._cards
            if shortfall(self._after, card) < shortfall(self._before, card)
        ]

    def reason(self) -> Message:
        if self._wins:
            return Message("reason.wins")
        if len(self._view.legal_moves()) == 1:
            return Message("reason.only_move")
        return paragraph(*islice(self._facts(), _MOST_SENTENCES))

    def _facts(self) -> Iterator[Message]:
        match self._move:
            case Buy(card):
                yield from self._buying(card)
            case Take():
                yield from self._taking()
            case Reserve(card):
                yield from self._reserving(card)
            case ReserveBlind():
                yield from self._reserving_blind()
            case Box(colour) if any(self._view.bank):
                yield self._boxing(colour)
            case ChooseNoble():
                yield self._words.about(
                    "reason.visit", player=self._seat, points=self._after.points
                )
            case Return() | Box():
                yield self._giving_up()

    def _aim(self, cards: Iterable[int]) -> int | None:
        return best_aim(open_to(self._seat, cards, self._outcome), self._after)

    def _buying(self, card: int) -> Iterator[Message]:
        before, after, rules = self._before, self._after, self._view.rules
        gem = after.gem_of(card)
        if not rules.solo or rules.lacks_points(before):
            yield from self._toward_the_goal()
        if rules.needs_bonuses and gem is not None and (held := after.bonuses[gem]) <= BONUS_GOAL:
            yield self._words.about(
                "reason.bonus_goal",
                player=self._seat,
                gem=nouns.gem(gem),
                held=held,
                goal=BONUS_GOAL,
            )
        is_paid = after.tokens != before.tokens or len(after.cards) <= len(before.cards)
        if isinstance(self._move, Buy) and not is_paid:
            yield self._words.about("reason.free", player=self._seat)
        if gem is not None and after.bonuses[gem] > before.bonuses[gem]:
            if cheaper := sum(c != card and before.price(c)[gem] > 0 for c in self._cards):
                yield Message("reason.discount", count=cheaper)
            else:
                yield self._words.about("reason.adds_bonus", player=self._seat, gem=nouns.gem(gem))

    def _toward_the_goal(self) -> Iterator[Message]:
        lacks = self._lacks_if_fewer(NOBLES[noble].needs for noble in self._view.nobles)
        if 0 in lacks:
            yield Message("reason.completes_noble")
        if (points := self._after.points) > self._before.points:
            if self._view.cities:
                yield self._words.about(
                    "reason.scores_with_cities", player=self._seat, points=nouns.points(points)
                )
            else:
                target = nouns.points(self._view.rules.target)
                yield self._words.about(
                    "reason.scores", player=self._seat, points=points, target=target
                )
        if 0 < (fewest := min(lacks, default=0)) <= _NEAR_NOBLE:
            yield self._words.about("reason.near_noble", player=self._seat, count=fewest)

    def _lacks_if_fewer(self, demands: Iterable[Tokens]) -> list[int]:
        """Returns how many cards the mover still lacks for each demand that the move helps."""
        players = self._before, self._after
        lacks = ([sum(lacking(needs, p.card_counts)) for p in players] for needs in demands)
        return [new for old, new in lacks if new < old]

    def _taking(self) -> Iterator[Message]:
        if card := self._aim(self._closer):
            yield self._distance_to(card)
            if others := len(self._closer) - 1:
                yield self._words.about("reason.closer", player=self._seat, count=others)
        elif self._view.rules.expansions:  # More than its price can put a card out of reach.
            yield Message("reason.stocks_up_plainly")
        else:
            yield Message("reason.stocks_up")

    def _reserving(self, card: int) -> Iterator[Message]:
        deck = deck_of(card)
        if rivals := self._rivals_who_can_buy(card):
            yield self._words.about("reason.rival_can_buy", player=rivals[0])
        if self._after.tokens[GOLD] > self._before.tokens[GOLD]:
            aim = self._aim(self._closer) or (card if lacks_only_tokens(self._after, card) else 0)
            yield self._distance_with_gold(aim) if aim else Message("reason.brings_gold")
        if self._view.decks[deck.row]:
            yield Message("reason.new_card", level=deck.level)
        else:
            yield self._words.about("reason.keeps_card", player=self._seat)

    def _rivals_who_can_buy(self, card: int) -> list[int]:
        view = self._view
        return [
            seat
            for seat, player in enumerate(view.players)
            if seat != self._seat and open_to(seat, [card], view) and can_buy(player, card)
        ]

    def _reserving_blind(self) -> Iterator[Message]:
        if self._after.tokens[GOLD] > self._before.tokens[GOLD]:
            aim = self._aim(self._closer)
            yield self._distance_with_gold(aim) if aim else Message("reason.brings_gold")
        yield self._words.about("reason.new_aim", player=self._seat)

    def _giving_up(self) -> Message:
        before, after, words = self._before, self._after, self._words
        unharmed = [
            card for card in self._cards if shortfall(after, card) == shortfall(before, card)
        ]
        if len(unharmed) == len(self._cards):
            return Message("reason.no_setback")
        if card := self._aim(unharmed):
            return words.about("reason.no_setback_for", player=self._seat, card=words.card(card))
        if card := self._aim(self._cards):
            return self._distance_to(card)
        if self._view.rules.expansions:
            return Message("reason.something_goes")
        return Message("reason.nothing_in_reach")

    def _boxing(self, colour: int) -> Message:
        me, seat, bank, about = self._before, self._seat, self._view.bank, self._words.about
        if colour == GOLD and len(me.reserved) == HAND_LIMIT:
            return about("reason.box.gold_with_full_hand", player=seat)
        if colour == GOLD:
            return Message("reason.box.gold")
        gems, left = nouns.gems(colour), bank[colour] - 1
        lacks = {card: me.missing(card)[colour] for card in self._cards}
        if not any(lacks.values()):
            return about("reason.box.unneeded", player=seat, gems=gems)
        if max(lacks.values()) <= left:
            return about("reason.box.enough_left", player=seat, left=left)
        if (aim := best_aim(self._cards, me)) and (lack := lacks[aim]) <= left:
            card = self._words.card(aim)
            if not lack:
                return about("reason.box.unneeded_for", player=seat, gems=gems, card=card)
            return about("reason.box.enough_for", player=seat, left=left, lack=lack, card=card)
        if not any(count for gem, count in enumerate(bank) if gem not in (colour, GOLD)):
            return Message("reason.box.last_gem")
        served = sum(count <= left for count in lacks.values())
        return Message("reason.box.enough_for_some", gems=gems, served=served, count=len(lacks))

    def _distance_to(self, card: int) -> Message:
        name = self._words.card_after(self._move, card, self._seat)
        short = shortfall(self._after, card)
        if short:
            return self._words.about("reason.short", player=self._seat, card=name, count=short)
        return self._words.about("reason.affords", player=self._seat, card=name)

    def _distance_with_gold(self, card: int) -> Message:
        name, short = (
            self._words.card_after(self._move, card, self._seat),
            shortfall(self._after, card),
        )
        if short:
            return self._words.about("reason.gold_short", player=self._seat, card=name, count=short)
        return self._words.about("reason.gold_affords", player=self._seat, card=name)


def open_to(seat: int, cards: Iterable[int], position: AnyPosition) -> list[int]:
    """Returns those of the cards that no other seat's stronghold closes."""
    closed = {each.card for each in position.strongholds if each.seat != seat}
    return [card for card in cards if card not in closed]


def lacks_only_tokens(player: Player, card: int) -> bool:
    """Says whether enough tokens would pay for a card. Some of the Orient's cards need more."""
    return ALL_CARDS[card].discard is None and may_gain(player, card)


def best_aim(cards: Iterable[int], player: Player) -> int | None:
    """Returns the card with the best ratio of points to tokens still needed.

    Cards that cannot be bought with the ten tokens that a player may hold are left out.
    """
    return max(
        (c for c in cards if lacks_only_tokens(player, c) and sum(player.price(c)) <= TOKEN_LIMIT),
        key=lambda card: (1 + ALL_CARDS[card].points) / (1 + shortfall(player, card)),
        default=None,
    )
