"""The cards that a seat could aim at, and what to call them."""

from collections.abc import Iterable, Set

from splendor.rules.pieces import CARDS
from splendor.rules.position import Player
from splendor.rules.state import View
from splendor.rules.turn import short_of_points
from splendor.rules.variant import TOKEN_LIMIT
from splendor.rules.words import SINGULAR, describe


class VisibleCards:
    def __init__(self, view: View, ids: bool) -> None:
        self.view, self._ids = view, ids
        self.me = view.players[view.mover]
        self.rivals = [player for seat, player in enumerate(view.players) if seat != view.mover]
        self.cards = [*(card for row in view.market for card in row if card), *self.me.reserved]
        self._held = [card for rival in self.rivals for card in rival.reserved if card > 0]
        self.points_count = not view.rules.solo or short_of_points(view.rules, self.me)
        """False in a solo game that only bonuses can still advance."""

    def best(self, cards: Iterable[int], player: Player) -> int | None:
        """The one with most to offer for the way still to go, of those that ten tokens can buy."""
        return max(
            (card for card in cards if sum(player.price(card)) <= TOKEN_LIMIT),
            key=lambda card: (1 + CARDS[card].points) / (1 + player.shortfall(card)),
            default=None,
        )

    def name(self, card: int) -> str:
        if self._ids:
            return f"card {card}"
        name = self._short_name(card)
        alike = sum(self._short_name(other) == name for other in self.cards + self._held) > 1
        return f"{name} that costs {describe(CARDS[card].cost)}" if alike else name

    def _short_name(self, id: int) -> str:
        card = CARDS[id]
        whose = "their reserved" if id in self._held else "the"
        whose = "your reserved" if id in self.me.reserved else whose
        kind = f"{card.points}-point" if card.points else f"level {card.level}"
        return f"{whose} {kind} {SINGULAR[card.bonus]} card"


def without_reserves(view: View, unknown: Set[int]) -> View:
    """For putting a move into words, which must not speak of a card that was made up."""
    me, players = view.players[view.mover], [*view.players]
    places = [place for place, card in enumerate(me.reserved) if card not in unknown]
    reserved, blind = (tuple(parts[place] for place in places) for parts in (me.reserved, me.blind))
    players[view.mover] = me._replace(reserved=reserved, blind=tuple(map(bool, blind)))
    return view._replace(players=tuple(players))
