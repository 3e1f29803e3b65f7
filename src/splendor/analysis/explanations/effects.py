"""Reasons that need no line: what a move does for the mover at once."""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from splendor.analysis.explanations.voice import Wording
from splendor.messages import Message, paragraph
from splendor.rules import nouns, turn
from splendor.rules.moves import Box, Buy, ChooseNoble, Move, Reserve, ReserveBlind, Return, Take
from splendor.rules.payments import shortfall
from splendor.rules.pieces import ALL_CARDS, GOLD, NOBLES, lacking
from splendor.rules.position import Player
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
        outcome = turn.after(view.sample(Random(0)), move)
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
        match self._move:
            case Buy(card):
                facts = self._buying(card)
            case Take():
                facts = self._taking()
            case Reserve(card):
                facts = self._reserving(card)
            case ReserveBlind():
                facts = self._reserving_blind()
            case Box(colour) if any(self._view.bank):
                return self._boxing(colour)
            case ChooseNoble():
                points = self._after.points
                return self._words.about("reason.visit", player=self._seat, points=points)
            case Return() | Box():
                return self._giving_up()
        return paragraph(*islice(facts, _MOST_SENTENCES))

    def _buying(self, card: int) -> Iterator[Message]:
        before, after, seat, about = self._before, self._after, self._seat, self._words.about
        rules, gem = self._view.rules, ALL_CARDS[card].bonus
        if not rules.solo or rules.lacks_points(before):
            needs = (NOBLES[noble].needs for noble in self._view.nobles)
            lacks = [sum(lacking(n, after.bonuses)) for n in needs if n[gem] > before.bonuses[gem]]
            if 0 in lacks:
                yield Message("reason.completes_noble")
            if after.points > before.points:
                target = nouns.points(rules.target)
                yield about("reason.scores", player=seat, points=after.points, target=target)
            if 0 < (fewest := min(lacks, default=0)) <= _NEAR_NOBLE:
                yield about("reason.near_noble", player=seat, count=fewest)
        name, bonuses = nouns.gem(gem), after.bonuses[gem]
        if rules.needs_bonuses and bonuses <= BONUS_GOAL:
            yield about("reason.bonus_goal", player=seat, gem=name, held=bonuses, goal=BONUS_GOAL)
        if after.tokens == before.tokens:
            yield about("reason.free", player=seat)
        if cheaper := sum(other != card and before.price(other)[gem] > 0 for other in self._cards):
            yield Message("reason.discount", count=cheaper)
        else:
            yield about("reason.adds_bonus", player=seat, gem=name)

    def _taking(self) -> Iterator[Message]:
        if card := best_aim(self._closer, self._after):
            yield self._distance_to(card)
            if others := len(self._closer) - 1:
                yield self._words.about("reason.closer", player=self._seat, count=others)
        else:
            yield Message("reason.stocks_up")

    def _reserving(self, card: int) -> Iterator[Message]:
        view, level = self._view, ALL_CARDS[card].level
        buyers = (seat for seat, player in enumerate(view.players) if not shortfall(player, card))
        if rivals := [seat for seat in buyers if seat != self._seat]:
            yield self._words.about("reason.rival_can_buy", player=rivals[0])
        if self._after.tokens[GOLD] > self._before.tokens[GOLD]:
            yield self._distance_with_gold(best_aim(self._closer, self._after) or card)
        if view.decks[level - 1]:
            yield Message("reason.new_card", level=level)
        else:
            yield self._words.about("reason.keeps_card", player=self._seat)

    def _reserving_blind(self) -> Iterator[Message]:
        if self._after.tokens[GOLD] > self._before.tokens[GOLD]:
            aim = best_aim(self._closer, self._after)
            yield self._distance_with_gold(aim) if aim else Message("reason.brings_gold")
        yield self._words.about("reason.new_aim", player=self._seat)

    def _giving_up(self) -> Message:
        before, after, words = self._before, self._after, self._words
        unharmed = [
            card for card in self._cards if shortfall(after, card) == shortfall(before, card)
        ]
        if len(unharmed) == len(self._cards):
            return Message("reason.no_setback")
        if card := best_aim(unharmed, after):
            return words.about("reason.no_setback_for", player=self._seat, card=words.card(card))
        if card := best_aim(self._cards, after):
            return self._distance_to(card)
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
        name, short = self._words.card(card, self._seat), shortfall(self._after, card)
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


def best_aim(cards: Iterable[int], player: Player) -> int | None:
    """Returns the card with the best ratio of points to tokens still needed.

    Cards that would cost the player more than the ten tokens they may hold are left out.
    """
    return max(
        (card for card in cards if sum(player.price(card)) <= TOKEN_LIMIT),
        key=lambda card: (1 + ALL_CARDS[card].points) / (1 + shortfall(player, card)),
        default=None,
    )
