"""Guesses the cards that the mover has not seen: the decks, and the others' blind reserves.

Such a guess is also called a determinization. Each guess rotates the previous order by one card,
and a deck is reshuffled only after a full rotation. Every card therefore appears in every place
equally often, which is stratified sampling.
"""

from splendor.engine.compile.jit import Array, count_bits, kernel, lowest_bit, routine
from splendor.engine.game.pieces import DECK_OF, DECK_START
from splendor.engine.game.position import Position, hand_place
from splendor.engine.game.rng import Rng, below
from splendor.rules.variant import HAND_LIMIT


@routine
def guess_hidden(position: Position, number: int, orders: Array, rng: Rng) -> None:
    """Deals the hidden cards for guess `number`. `orders` carries over from the previous guess."""
    for deck in range(len(position.left)):
        order, start, left = orders[deck], DECK_START[deck], position.left[deck]
        blind = _blind_places(position, deck)
        cards = left + count_bits(blind)
        if not number:
            for depth in range(left):
                order[depth] = position.decks[start + depth]
            places = blind
            for depth in range(left, cards):
                order[depth] = position.hands[lowest_bit(places)]
                places &= places - 1
        if cards and number % cards == 0:
            for last in range(cards - 1, 0, -1):
                drawn = below(rng, last + 1)
                order[last], order[drawn] = order[drawn], order[last]
        for depth in range(cards):
            card = order[(depth + number) % cards]
            if depth < left:
                position.decks[start + depth] = card
            else:
                position.hands[lowest_bit(blind)] = card
                blind &= blind - 1


@kernel
def _blind_places(position: Position, deck: int) -> int:
    """Returns a bit for each place in the others' hands that has an unseen card of this deck."""
    places = 0
    for other in range(position.players):
        for place in range(HAND_LIMIT):
            held = hand_place(other, place)
            is_unseen = (other != position.mover) & position.blind[other] >> place
            places |= (is_unseen & (DECK_OF[position.hands[held]] == deck)) << held
    return places
