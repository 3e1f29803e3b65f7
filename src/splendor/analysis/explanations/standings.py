"""Reasons for a fault whose lines show no single cause: where the players stand in each line.

`differences.py` is asked first. The reasons here only count what a player holds or lacks, at a
turn that both lines cover.
"""

from collections.abc import Iterator
from itertools import chain

from splendor.analysis.explanations.cities import distance_to, nearer_city
from splendor.analysis.explanations.differences import Comparison
from splendor.analysis.explanations.effects import best_aim, lacks_only_tokens, open_to
from splendor.messages import Message
from splendor.rules import nouns
from splendor.rules.payments import shortfall
from splendor.rules.pieces import ALL_CARDS, GEMS, GOLD
from splendor.rules.position import Player, face_up

_LONG_WAIT = 2
"""A reserved card counts as idle if it is still out of reach after this many turns."""


class Standings(Comparison):
    def reason(self) -> Message | None:
        """Returns the most telling way in which the better line stands better, if there is one."""
        found = chain(
            self._nearer_city(),
            self._scores_sooner(),
            self._rival_scores_less(),
            self._more_bonuses(),
            self._more_cards(),
            self._idle_reserve(),
            self._closer(),
            self._spared_pile(),
            self._rival_has_fewer_cards(),
            self._more_tokens(),
            self._rival_lacks_more(),
        )
        return next(found, None)

    def _nearer_city(self) -> Iterator[Message]:
        for turn in self._turns_of(self._me)[-1:]:
            better, worse = self._after(turn, self._me)
            if near := nearer_city(self._view.cities, better, than=worse):
                city, more = nouns.city(near.city), distance_to(near.city, worse).lack
                yield self._reason(
                    turn, "reason.nearer_city", self._me, lack=near.lack, city=city, more=more
                )

    def _more_bonuses(self) -> Iterator[Message]:
        """With the Orient a card gives 0, 1 or 2 bonuses, so these count before the cards."""
        for turn in (
            self._turns_of(self._me)[-1:] if "orient" in self._view.rules.expansions else ()
        ):
            better, worse = (sum(player.bonuses) for player in self._after(turn, self._me))
            if better > worse:
                held = Message("reason.bonuses", count=better)
                yield self._holding(turn, "reason.ahead", self._me, held, worse)

    def _scores_sooner(self) -> Iterator[Message]:
        """Finds the last of the mover's turns after which they have more points."""
        for turn in reversed(self._turns_of(self._me) if self._view.rules.needs_points else ()):
            better, worse = (player.points for player in self._after(turn, self._me))
            if better < worse:
                return
            if better > worse:
                ahead = nouns.points(better)
                yield self._holding(turn, "reason.ahead", self._me, ahead, worse)

    def _more_cards(self) -> Iterator[Message]:
        for turn in self._turns_of(self._me)[-1:]:
            better, worse = (len(player.cards) for player in self._after(turn, self._me))
            if better > worse:
                yield self._holding(turn, "reason.ahead", self._me, nouns.cards(better), worse)

    def _rival_scores_less(self) -> Iterator[Message]:
        for rival, turn, better, worse in self._rivals():
            if better.points < worse.points:
                held = nouns.points(better.points)
                yield self._holding(turn, "reason.held_back", rival, held, worse.points)

    def _rival_has_fewer_cards(self) -> Iterator[Message]:
        for rival, turn, better, worse in self._rivals():
            if len(better.cards) < len(worse.cards):
                held = nouns.cards(len(better.cards))
                yield self._holding(turn, "reason.held_back", rival, held, len(worse.cards))

    def _idle_reserve(self) -> Iterator[Message]:
        """Finds that the worse move reserves a card which stays out of the mover's reach."""
        rounds = self._worse.last_whole_turn // self._seats
        me = self._worse.player_after(rounds * self._seats, self._me)
        wanted = {gain.piece for gain in self._better.cards if gain.seat == self._me}
        for card in (g.piece for g in self._worse.cards if not g.turn and g.piece in me.reserved):
            if rounds >= _LONG_WAIT and card not in wanted and (short := shortfall(me, card)) > 1:
                name, tokens = self._words.card(card), nouns.token_count(short)
                turn = rounds * self._seats
                yield self._reason(turn, "reason.idle", self._me, card=name, tokens=tokens)

    def _closer(self) -> Iterator[Message]:
        """Finds a card of which the mover is less short once the turn is over."""
        for better, worse in self._after_this_turn(self._me):
            cards = [*self._still_face_up(), *set(better.reserved) & set(worse.reserved)]
            closer = [
                card
                for card in self._words.cards_in_sight
                if card in cards and shortfall(better, card) < shortfall(worse, card)
                if lacks_only_tokens(better, card)
            ]
            if card := self._aim(open_to(self._me, closer, self._view), better):
                yield self._shortfall(card, self._me, better, worse)

    def _spared_pile(self) -> Iterator[Message]:
        """Finds that the worse move boxes a gem which the mover lacks for a card."""
        me, cards = self._view.player, self._words.cards_in_sight
        better, worse = self._better.at_start_of(1), self._worse.at_start_of(1)
        if self._view.step != "box" or not (better and worse):
            return
        for gem in (gem for gem in GEMS if better.bank[gem] > worse.bank[gem]):
            if card := self._aim([card for card in cards if me.missing(card)[gem]], me):
                gems, lack = nouns.counted_gems(gem, better.bank[gem]), me.missing(card)[gem]
                name = self._words.card(card, self._me)
                yield self._reason(0, "reason.spares", self._me, gems=gems, lack=lack, card=name)

    def _more_tokens(self) -> Iterator[Message]:
        for better, worse in self._after_this_turn(self._me):
            if len(better.cards) < len(worse.cards):  # The missing tokens paid for a card.
                return
            if sum(better.tokens) > sum(worse.tokens):
                held = nouns.token_count(sum(better.tokens))
                yield self._holding(0, "reason.ahead", self._me, held, sum(worse.tokens))
            elif better.tokens[GOLD] > worse.tokens[GOLD]:
                held = nouns.counted_gems(GOLD, better.tokens[GOLD])
                yield self._holding(0, "reason.ahead", self._me, held, worse.tokens[GOLD])

    def _rival_lacks_more(self) -> Iterator[Message]:
        """Finds a scoring card of which a rival is further short after their next turn."""
        for rival in range(self._seats):
            for turn in self._turns_of(rival)[:1] if rival != self._me else ():
                better, worse = self._after(turn, rival)
                further = [
                    card
                    for card in self._still_face_up(turn + 1)
                    if ALL_CARDS[card].points and shortfall(better, card) > shortfall(worse, card)
                ]
                if card := best_aim(further, worse):
                    name, short = self._words.card(card), nouns.token_count(shortfall(better, card))
                    fewer = shortfall(worse, card)
                    yield self._reason(
                        None, "reason.rival_short", rival, card=name, tokens=short, fewer=fewer
                    )

    def _aim(self, cards: list[int], me: Player) -> int | None:
        """Returns the card that the mover gets first in the better line, or else the best one."""
        gains = (gain.piece for gain in self._better.cards if gain.seat == self._me)
        return next((card for card in gains if card in cards), None) or best_aim(cards, me)

    def _turns_of(self, seat: int) -> range:
        """Returns the seat's turns that both lines show to their end."""
        last = min(self._better.last_whole_turn, self._worse.last_whole_turn)
        return range((seat - self._me) % self._seats, last + 1, self._seats)

    def _rivals(self) -> Iterator[tuple[int, int, Player, Player]]:
        """Yields each rival with their last turn in both lines, and how they stand after it."""
        for rival in range(self._seats):
            if rival != self._me and (turns := self._turns_of(rival)):
                yield rival, turns[-1], *self._after(turns[-1], rival)

    def _after(self, turn: int, seat: int) -> tuple[Player, Player]:
        return self._better.player_after(turn, seat), self._worse.player_after(turn, seat)

    def _after_this_turn(self, seat: int) -> Iterator[tuple[Player, Player]]:
        """Yields the seat's player in both lines, unless one stops midway through the turn."""
        if self._turns_of(seat):
            yield self._after(0, seat)

    def _still_face_up(self, turn: int = 1) -> list[int]:
        """Returns the cards now on the table that neither line takes before a turn."""
        taken = {g.piece for t in (self._better, self._worse) for g in t.cards if g.turn < turn}
        return [card for card in face_up(self._view) if card not in taken]

    def _holding(self, turn: int, code: str, seat: int, held: Message, instead: int) -> Message:
        if seat != self._me:  # A rival's turns are counted from their next one, which is the first.
            turn = (turn // self._seats + 1) * self._seats
        return self._reason(turn, code, seat, held=held, instead=instead)

    def _shortfall(self, card: int, seat: int, better: Player, worse: Player) -> Message:
        name, more = self._words.card(card, seat), shortfall(worse, card)
        if short := shortfall(better, card):
            tokens = nouns.token_count(short)
            return self._reason(0, "reason.less_short", seat, card=name, tokens=tokens, more=more)
        return self._reason(0, "reason.not_short", seat, card=name, tokens=nouns.token_count(more))
