"""The payments agree with a search that follows each gold to the gems that it covers."""

import random
from functools import cache
from itertools import combinations, product

import pytest
from expansion_positions import owner

from splendor import ALL_CARDS
from splendor.rules.payments import payments, shortfall

FOR_GEMS = [id for id, card in ALL_CARDS.items() if any(card.cost)]


@cache
def covers(due, gold, worth):
    """Says whether so many gold cover exactly these gems, each at least one and all of a colour."""
    if not gold:
        return not any(due)
    return any(
        covers((*due[:gem], count - used, *due[gem + 1 :]), gold - 1, worth)
        for gem, count in enumerate(due)
        for used in range(1, min(count, worth) + 1)
    )


def every_payment(player, card):
    price, worth = player.price(card), 2 if 3 in player.posts else 1
    gold_cards = sorted(id for id in player.cards if ALL_CARDS[id].effect == "gold")
    most = (*map(min, price, player.tokens), player.tokens[5])
    for paid in product(*(range(count + 1) for count in most)):
        due = tuple(count - given for count, given in zip(price, paid))
        for count in range(len(gold_cards) + 1):
            gold = paid[5] + 2 * count
            may_waste = count and not any(paid)
            if covers(due, gold, worth) or (may_waste and covers(due, gold - 1, worth)):
                yield from ((paid, cards) for cards in combinations(gold_cards, count))


@pytest.mark.parametrize("posts", [(), (3,)])
def test_every_payment_is_listed_once_and_the_usual_one_is_first(posts):
    rng, spending_cards = random.Random(1), 0
    for _ in range(500):
        held = "".join(rng.choices("WUGRKYY", k=rng.randint(0, 10)))
        gems = "".join(rng.choices("WUGRK", k=rng.randint(1, 9)))
        me = owner(held, gems, rng.sample(range(96, 101), rng.randint(0, 3)), posts=posts)
        card = rng.choice(FOR_GEMS)
        ways, expected = payments(me, [card]).get(card, []), sorted(every_payment(me, card))
        assert sorted(ways) == expected
        assert bool(ways) == (not shortfall(me, card))
        if ways:
            tokens, cards = ways[0]
            assert (len(cards), cards) == min((len(other), other) for _, other in ways)
            alike = [(paid[5], sum(paid)) for paid, other in ways if other == cards]
            assert tokens[5] == min(alike)[0]
            assert cards or (tokens[5], sum(tokens)) == min(alike)
            spending_cards += bool(cards)
    assert spending_cards > 50
