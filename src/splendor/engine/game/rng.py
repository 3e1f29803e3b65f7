"""Random numbers with their state in the caller's hands, and guesses at the hidden cards."""

import numpy as np

from splendor.engine.compile.jit import Array, count_bits, kernel
from splendor.engine.game.pieces import DECK_OF, DECK_START, DECKS
from splendor.engine.game.position import Position, hand_place
from splendor.rules.variant import HAND_LIMIT

Rng = Array
_STRIDE, _MIX, _REMIX = map(np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))
_SET_BITS = np.array(
    [sorted(range(8), key=lambda bit: ~byte >> bit & 1) for byte in range(256)], np.uint8
)


def new_rng(seed: int) -> Rng:
    return np.array([seed % 2**64], np.uint64)


@kernel
def scramble(word: int | np.uint64) -> int:
    """The output function of SplitMix64."""
    mixed = np.uint64(word)
    mixed = (mixed ^ mixed >> np.uint64(30)) * _MIX
    mixed = (mixed ^ mixed >> np.uint64(27)) * _REMIX
    return int(np.int64(mixed ^ mixed >> np.uint64(31)))


@kernel
def next_word(rng: Rng) -> int:
    rng[0] += _STRIDE
    return scramble(rng[0])


@kernel
def below(rng: Rng, bound: int) -> int:
    return (next_word(rng) & 0xFFFFFFFF) * bound >> 32


@kernel
def any_bit(rng: Rng, bits: int) -> int:
    """The number of one set bit, each as likely as another: first its byte, without a branch."""
    rank, start = below(rng, count_bits(bits)), 0
    for width in range(8, 64, 8):
        start += 8 * (count_bits(bits & (1 << width) - 1) <= rank)
    rank -= count_bits(bits & (1 << start) - 1)
    return start + int(_SET_BITS[bits >> start & 0xFF, rank & 7])


@kernel
def guess_hidden(position: Position, seat: int, rng: Rng) -> None:
    """Deal anew all that a seat has not seen: the decks, and the others' blind reserves."""
    cards = position.decks
    for other in range(position.players):
        for place in range(HAND_LIMIT):
            if other != seat and position.blind[other] >> place & 1:
                _swap_blind(position, seat, hand_place(other, place), rng)
    for deck in range(DECKS):
        start = DECK_START[deck]
        for last in range(position.left[deck] - 1, 0, -1):
            drawn = start + below(rng, last + 1)
            cards[start + last], cards[drawn] = cards[drawn], cards[start + last]


@kernel
def _swap_blind(position: Position, seat: int, held: int, rng: Rng) -> None:
    """One step of a shuffle: swap with a card of the deck, an earlier blind card, or itself."""
    deck = DECK_OF[position.hands[held]]
    peers = 1 << held
    for earlier in range(held):
        owner, place = divmod(earlier, HAND_LIMIT)
        unseen = owner != seat and position.blind[owner] >> place & 1
        if unseen and DECK_OF[position.hands[earlier]] == deck:
            peers |= 1 << earlier
    drawn = below(rng, position.left[deck] + count_bits(peers))
    if drawn < position.left[deck]:
        drawn += DECK_START[deck]
        position.hands[held], position.decks[drawn] = position.decks[drawn], position.hands[held]
    else:
        peer = any_bit(rng, peers)
        position.hands[held], position.hands[peer] = position.hands[peer], position.hands[held]
