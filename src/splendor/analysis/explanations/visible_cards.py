"""The cards that a seat could aim at, and what to call them and the players."""

from collections.abc import Iterable, Set

from splendor.analysis.explanations.voice import YOU, Subject, Voice
from splendor.rules.pieces import CARDS
from splendor.rules.position import Player
from splendor.rules.state import View
from splendor.rules.turn import short_of_points
from splendor.rules.variant import TOKEN_LIMIT
from splendor.rules.words import SINGULAR, describe


class VisibleCards:
    def __init__(
        self, view: View, ids: bool, voice: Voice | None = None, unknown: Set[int] = frozenset()
    ) -> None:
        """Without a `voice`, the reader is the mover and their opponents have no names.

        The `unknown` reserves are placeholders, of which no reason may speak.
        """
        self.view, self._ids, self._voice = view, ids, voice
        self.mover = self.who(view.mover)
        self.me = view.players[view.mover]
        self.rivals = {seat: rival for seat, rival in enumerate(view.players) if seat != view.mover}
        hand = (card for card in self.me.reserved if card not in unknown)
        self.cards = [*(card for row in view.market for card in row if card), *hand]
        self._holders = {
            card: seat
            for seat, held in enumerate(view.players)
            for card in held.reserved
            if card > 0 and card not in unknown
        }
        self.points_count = not view.rules.solo or short_of_points(view.rules, self.me)
        """False in a solo game that only bonuses can still advance."""

    def who(self, seat: int) -> Subject:
        if self._voice:
            return self._voice.subject(seat)
        rival = "the opponent" if len(self.view.players) == 2 else "an opponent"
        return YOU if seat == self.view.mover else Subject(rival, f"{rival}'s")

    def best(self, cards: Iterable[int], player: Player) -> int | None:
        """The one with most to offer for the way still to go, of those that ten tokens can buy."""
        return max(
            (card for card in cards if sum(player.price(card)) <= TOKEN_LIMIT),
            key=lambda card: (1 + CARDS[card].points) / (1 + player.shortfall(card)),
            default=None,
        )

    def name(self, card: int, subject: int | None = None) -> str:
        """`subject` is the seat that the sentence has just named, if any."""
        if self._ids:
            return f"card {card}"
        name = self._short_name(card, subject)
        alike = sum(self._short_name(c, subject) == name for c in {*self.cards, *self._holders}) > 1
        return f"{name} that costs {describe(CARDS[card].cost)}" if alike else name

    def _short_name(self, id: int, subject: int | None) -> str:
        card, seat = CARDS[id], self._holders.get(id)
        if seat is None:
            whose = "the"
        elif seat == subject and not self.who(seat).is_reader:
            whose = "their reserved"
        else:
            whose = f"{self.who(seat).possessive} reserved"
        kind = f"{card.points}-point" if card.points else f"level {card.level}"
        return f"{whose} {kind} {SINGULAR[card.bonus]} card"
