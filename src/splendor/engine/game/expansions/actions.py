"""Numbers the actions of a game with expansions. Each name is the first action of that kind.

A return is one action for each token. A stronghold is moved by `LIFT` and then `PLACE`. An unusual
payment is `PAY_OTHERWISE`, the card's `BUY` (except in a conquest), any of `DISCARD`, `KEEP` and
`MORE_GOLD` in that order, and the `BUY` again. Every other move is one action.
"""

from itertools import accumulate

from splendor.engine.game.actions import TAKES
from splendor.engine.game.expansions.position import CARD_SLOTS, TABLE_SLOTS
from splendor.engine.game.position import NOBLE_SLOTS
from splendor.rules.expansions.posts import POSTS
from splendor.rules.pieces import ALL_CARDS, COLOURS, DECKS, GEMS

_SIZES = {
    "take": len(TAKES),
    "reserve": TABLE_SLOTS,
    "reserve blind": len(DECKS),
    "pass": 1,
    "pay otherwise": 1,
    "decline": 1,
    "buy": CARD_SLOTS,
    "keep": len(GEMS),
    "more gold": 1,
    "return": len(COLOURS),
    "noble": NOBLE_SLOTS,
    "post": len(POSTS),
    "gem": len(GEMS),
    "copy": len(GEMS),
    "keep card": 2,
    "free": TABLE_SLOTS,
    "place": TABLE_SLOTS,
    "lift": TABLE_SLOTS,
    "remove": TABLE_SLOTS,
    "discard": len(ALL_CARDS),
}
_FIRST = list(accumulate(_SIZES.values(), initial=0))
TAKE, RESERVE, RESERVE_BLIND, PASS, PAY_OTHERWISE, DECLINE, BUY, KEEP, MORE_GOLD = _FIRST[:9]
RETURN, NOBLE, POST, GEM, COPY, KEEP_CARD, FREE, PLACE, LIFT, REMOVE, DISCARD, ACTIONS = _FIRST[9:]
