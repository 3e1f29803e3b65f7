"""Converts what only the expansions have, for `game/convert.py`."""

from collections.abc import Sequence
from typing import Any

from splendor.engine.compile.jit import entry
from splendor.engine.game.counts import pack_counts
from splendor.engine.game.expansions import actions, position
from splendor.engine.game.expansions.cities import update_goal
from splendor.engine.game.expansions.orient import LOSS, halves_of
from splendor.engine.game.expansions.position import ExpandedPosition
from splendor.rules.expansions.orient import GOLD_ON_A_CARD, Copy, TakeFree, discard_prices
from splendor.rules.expansions.posts import Keep, TakeGem, TakePost
from splendor.rules.expansions.strongholds import (
    Decline,
    MoveStronghold,
    PlaceStronghold,
    RemoveStronghold,
)
from splendor.rules.moves import Buy, Move
from splendor.rules.payments import gold_for, gold_worth
from splendor.rules.pieces import ALL_CARDS, GOLD, Tokens, colours_of, minus, tokens_of
from splendor.rules.position import Player
from splendor.rules.state import State, View
from splendor.rules.variant import EXPANSIONS

_AGENDA = "keep", "copy", "free", "stronghold", "gem", "refill", "conquest"
STEPS = {name: position.KEEPING + place for place, name in enumerate((*_AGENDA, "post"))}


def pack_pieces(state: State, packed: Any) -> None:
    """Fills the fields that a position of the base game lacks."""
    packed["expansions"] = sum(1 << EXPANSIONS.index(name) for name in state.rules.expansions)
    packed["agenda"] = sum(1 << n for n, step in enumerate(_AGENDA) if step in state.pending)
    packed["cities"], packed["offered"] = state.cities or 0, state.offered or 0
    packed["pair"] = 0 if state.pair is None else 1 << state.pair
    packed["gained"] = state.player.cards[-1] if state.step in ("copy", "free") else 0
    for seat, player in enumerate(state.players):
        packed["cards"][seat] = pack_counts(player.card_counts)
        packed["posts"][seat] = sum(1 << post - 1 for post in player.posts)
        packed["owned"][2 * seat : 2 * seat + 2] = halves_of(player.cards)
        for card, gem in player.copies:
            packed["copies"][gem] |= halves_of([card])[1]
    for card, seat, towers in state.strongholds:
        slot = packed["market"].tolist().index(card)
        packed["towers"][slot] = towers
        packed["placed"][seat] += towers
        packed["fortified"][seat] |= 1 << slot
    _update_goals(packed)


@entry
def _update_goals(position: ExpandedPosition) -> None:
    for seat in range(position.players):
        update_goal(position, seat)


def actions_of(move: Move, state: State | View, cards: list[int]) -> list[int]:
    """Returns the actions of a purchase or of a new kind of move. `cards` are those by slot."""
    match move:
        case Buy(card):
            return _purchase(move, state, actions.BUY + cards.index(card))
        case TakePost(post):
            return [actions.POST + post - 1]
        case TakeGem(gem):
            return [actions.GEM + gem]
        case Copy(gem):
            return [actions.COPY + gem]
        case Keep(card):
            return [actions.KEEP_CARD + state.offered.index(card)]
        case TakeFree(card):
            return [actions.FREE + cards.index(card)]
        case PlaceStronghold(card):
            return [actions.PLACE + cards.index(card)]
        case MoveStronghold(source, card):
            return [actions.LIFT + cards.index(source), actions.PLACE + cards.index(card)]
        case RemoveStronghold(card):
            return [actions.REMOVE + cards.index(card)]
    return [actions.DECLINE]


def move_of(done: Sequence[int], state: State | View, cards: list[int]) -> Move:
    """Returns the purchase or the new kind of move that some actions make."""
    action = done[-1]
    if action == actions.DECLINE:
        return Decline()
    if action < actions.KEEP:
        return _bought(done, state, cards[action - actions.BUY])
    if action < actions.GEM:
        return TakePost(action - actions.POST + 1)
    if action < actions.COPY:
        return TakeGem(action - actions.GEM)
    if action < actions.KEEP_CARD:
        return Copy(action - actions.COPY)
    if action < actions.FREE:
        return Keep(state.offered[action - actions.KEEP_CARD])
    card = cards[(action - actions.FREE) % position.TABLE_SLOTS]
    if action < actions.PLACE:
        return TakeFree(card)
    if action >= actions.REMOVE:
        return RemoveStronghold(card)
    return (
        MoveStronghold(cards[done[0] - actions.LIFT], card) if done[1:] else PlaceStronghold(card)
    )


def _plain_purchase(state: State | View, card: int) -> Move:
    """Returns the move that a `BUY` makes alone."""
    if (gem := ALL_CARDS[card].discard) is None:
        return Buy(card)
    prices = discard_prices(state.player, gem)
    cheapest = min(prices, key=lambda pair: sorted((LOSS[each], each) for each in pair))
    return Buy(card, None, cheapest).canonical(state)


def _purchase(move: Buy, state: State | View, buy: int) -> list[int]:
    if move == _plain_purchase(state, move.card):
        return [buy]
    player = state.player
    tokens, discard = move.in_full(player)
    kept = minus(_most_gems(player, move.card), tokens)
    more_gold = tokens[GOLD] - _least_gold(player, move.card, tokens, discard)
    copies_first = sorted(discard, key=lambda card: ALL_CARDS[card].bonus is not None)
    return [
        actions.PAY_OTHERWISE,
        *[buy] * (state.step == "action"),
        *(actions.DISCARD + card - 1 for card in copies_first),
        *(actions.KEEP + gem for gem in colours_of(kept)),
        *[actions.MORE_GOLD] * more_gold,
        buy,
    ]


def _bought(done: Sequence[int], state: State | View, card: int) -> Move:
    if len(done) == 1:
        return _plain_purchase(state, card)
    discard = tuple(each - actions.DISCARD + 1 for each in done if each >= actions.DISCARD)
    kept = tokens_of(each - actions.KEEP for each in done)
    gems = minus(_most_gems(state.player, card), kept)
    gold = _least_gold(state.player, card, gems, discard) + done.count(actions.MORE_GOLD)
    return Buy(card, (*gems, gold), discard).canonical(state)


def _most_gems(player: Player, card: int) -> Tokens:
    return tuple(map(min, player.price(card), player.tokens))


def _least_gold(player: Player, card: int, gems: Tokens, discard: tuple[int, ...]) -> int:
    """Returns the fewest gold tokens that complete a payment of these gems and cards."""
    needed = gold_for(minus(player.price(card), gems), gold_worth(player))
    return max(0, needed - GOLD_ON_A_CARD * len(discard))
