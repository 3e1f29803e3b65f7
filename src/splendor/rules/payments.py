"""The ways to pay for a card.

Gold may stand in for any gem, also for one that the player holds. In the expansions it may also
come from the Orient's gold cards, and a trading post lets each gold cover two of one gem.
"""

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from splendor.rules.expansions import orient
from splendor.rules.expansions.orient import GOLD_ON_A_CARD
from splendor.rules.expansions.posts import DOUBLE_GOLD
from splendor.rules.pieces import (
    ALL_CARDS,
    GEMS,
    GOLD,
    NO_TOKENS,
    Tokens,
    lacking,
    minus,
    plus,
    selections,
)
from splendor.rules.position import Player

_GEMS_NEEDED = {
    id: [(gem, needed) for gem, needed in enumerate(card.cost) if needed]
    for id, card in ALL_CARDS.items()
}


class Payment(NamedTuple):
    tokens: Tokens
    discard: tuple[int, ...] = ()
    """These cards are given up, in rising order: gold cards, or the price of a `discard` card."""


def payments(player: Player, cards: Iterable[int]) -> dict[int, list[Payment]]:
    """Returns every way to pay for each of these cards that can be bought, the usual one first."""
    ways = ((card, list(_payments(player, card))) for card in spare_gold(player, cards))
    return {card: found for card, found in ways if found}


def spare_gold(player: Player, cards: Iterable[int]) -> dict[int, int]:
    """Returns the cards whose price in gems the player can meet, each with the gold left over."""
    means, worth = plus(player.bonuses, player.tokens), gold_worth(player)
    gold, found = all_gold(player), {}
    for card in cards:
        spare = gold
        for gem, needed in _GEMS_NEEDED[card]:
            if needed > means[gem]:
                spare += (means[gem] - needed) // worth  # This rounds the gold spent up.
                if spare < 0:
                    break
        else:
            found[card] = spare
    return found


def has_plain_gold(player: Player) -> bool:
    """Says whether the player's gold is as in the base game: only tokens, each worth one gem."""
    return DOUBLE_GOLD not in player.posts and orient.GOLD_CARDS.isdisjoint(player.cards)


def plain_payment(player: Player, card: int) -> Tokens:
    """Returns the usual payment of a player with plain gold: gems first, and gold for the rest."""
    price = player.price(card)
    gems = tuple(map(min, price, player.tokens))
    return (*gems, sum(price) - sum(gems))


def can_buy(player: Player, card: int) -> bool:
    """Says whether the player can pay for a card, wherever it lies."""
    return bool(payments(player, [card]))


def shortfall(player: Player, card: int) -> int:
    """Returns how many more gems the player needs for a card, after using all their gold.

    Gems are not all that an Orient card may need, so only `can_buy` says whether it can be bought.
    """
    missing, gold = player.missing(card), all_gold(player)
    doubled = min(gold, sum(count // 2 for count in missing)) if gold_worth(player) > 1 else 0
    return max(0, sum(missing) - gold - doubled)


def gold_worth(player: Player) -> int:
    """Returns how many of one gem each of the player's gold can stand in for."""
    return 2 if DOUBLE_GOLD in player.posts else 1


def all_gold(player: Player) -> int:
    return player.tokens[GOLD] + GOLD_ON_A_CARD * len(orient.GOLD_CARDS.intersection(player.cards))


def usual_discard(player: Player, card: int) -> tuple[int, ...]:
    """Returns the cards that a plain `buy` gives up: as few as will do, with the lowest ids."""
    if (gem := ALL_CARDS[card].discard) is not None:
        return next(iter(orient.discard_prices(player, gem)), ())
    if not (cards := orient.gold_cards(player)):
        return ()
    lack = max(0, gold_for(player.missing(card), gold_worth(player)) - player.tokens[GOLD])
    return tuple(cards[: -(-lack // GOLD_ON_A_CARD)])


def usual_payment(player: Player, card: int, discard: tuple[int, ...] | None = None) -> Tokens:
    """Returns the tokens that a `buy` without `pay` gives: the fewest gold, then the fewest gems.

    Gold cards cover first what the player's gems cannot, and then other gems, in the usual order.
    """
    if not discard and has_plain_gold(player):
        return plain_payment(player, card)
    discard = usual_discard(player, card) if discard is None else discard
    due, worth = list(player.price(card)), gold_worth(player)
    if card_gold := GOLD_ON_A_CARD * len(discard):
        for left_over in (player.tokens, NO_TOKENS):
            for gem in GEMS:
                while card_gold and due[gem] > left_over[gem]:
                    due[gem], card_gold = max(0, due[gem] - worth), card_gold - 1
    gold = [-(-count // worth) for count in lacking(tuple(due), player.tokens)]
    return (*lacking(tuple(due), tuple([worth * count for count in gold])), sum(gold))


def payment_worth(player: Player, payment: Payment) -> Hashable:
    """Returns a value that is the same for payments that differ only in the ids of their cards."""
    cards = (
        (ALL_CARDS[card].points, player.bonuses_of(card), card in orient.COPY_CARDS)
        for card in payment.discard
    )
    return payment.tokens, tuple(sorted(cards))


def _payments(player: Player, card: int) -> Iterator[Payment]:
    """Yields the payments for a card whose price in gems the player can meet."""
    if (gem := ALL_CARDS[card].discard) is not None:
        yield from (Payment(NO_TOKENS, pair) for pair in orient.discard_prices(player, gem))
    elif orient.may_gain(player, card):
        price, cards = player.price(card), orient.gold_cards(player)
        for count in range(len(usual_discard(player, card)), len(cards) + 1):
            ways = _token_payments(price, player.tokens, GOLD_ON_A_CARD * count, gold_worth(player))
            for discard in combinations(cards, count) if ways else ():
                yield Payment(usual := usual_payment(player, card, discard), discard)
                yield from (Payment(tokens, discard) for tokens in ways if tokens != usual)


@lru_cache(maxsize=4096)
def _token_payments(price: Tokens, held: Tokens, card_gold: int, worth: int) -> tuple[Tokens, ...]:
    """Returns the tokens that complete a payment of this much gold from cards.

    Every gold must cover a gem, except that one from a card may go unused if no token is paid.
    """
    if card_gold == sum(price) + 1:
        return (NO_TOKENS,)
    most_gems, ways = tuple(map(min, price, held)), list[Tokens]()
    for count in range(min(sum(most_gems), worth * (held[GOLD] + card_gold)) + 1):
        for kept in selections(most_gems, count):
            gems = minus(most_gems, kept)
            rest = minus(price, gems)
            least = max(0, gold_for(rest, worth) - card_gold)
            most = min(held[GOLD], sum(rest) - card_gold)
            ways += ((*gems, gold) for gold in range(least, most + 1))
    return tuple(ways)


def gold_for(gems: Tokens, worth: int) -> int:
    """Returns the least gold that covers these gems. No gold is split between two colours."""
    return sum(-(-count // worth) for count in gems)
