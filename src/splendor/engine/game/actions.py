"""Numbers the actions. `TAKE`, `RESERVE` and so on are each the first action of that kind.

A return is one action for each token. An unusual payment is `PAY_OTHERWISE`, then `KEEP` for each
gem that gold is to replace, then the `BUY`. Every other move is one action.
"""

from itertools import accumulate, combinations

from splendor.engine.compile.jit import table
from splendor.engine.game.counts import pack_counts
from splendor.engine.game.pieces import DECKS
from splendor.engine.game.position import CARD_SLOTS, NOBLE_SLOTS, TABLE_SLOTS
from splendor.rules.pieces import COLOURS, GEMS, tokens_of

TAKES = [
    *(tokens_of(gems) for size in (3, 2, 1) for gems in combinations(GEMS, size)),
    *(tokens_of([gem, gem]) for gem in GEMS),
]
TAKEN = table(map(pack_counts, TAKES))

_SIZES = {
    "take": len(TAKES),
    "reserve": TABLE_SLOTS,
    "reserve blind": DECKS,
    "pass": 1,
    "pay otherwise": 1,
    "buy": CARD_SLOTS,
    "keep": len(GEMS),
    "return": len(COLOURS),
    "noble": NOBLE_SLOTS,
    "box": len(COLOURS),
}
TAKE, RESERVE, RESERVE_BLIND, PASS, PAY_OTHERWISE, BUY, KEEP, RETURN, NOBLE, BOX, ACTIONS = (
    accumulate(_SIZES.values(), initial=0)
)
TAKE_TWO = RESERVE - len(GEMS)
