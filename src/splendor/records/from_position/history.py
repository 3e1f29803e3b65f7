"""Checks that the players have had enough turns to gather what they hold.

Only the editor asks this. Reading a record does not, because saved records and links may give a
position the wrong round, and play from it is still well defined.

Each player is granted the best luck: any card that is not in sight lies on the table whenever they
want it, and no rival takes a token. So a position of a real game is never refused.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from functools import cache

from splendor.messages import Message, Param, all_of
from splendor.records.from_position.setup import (
    Setup,
    impossible,
    points_on_cards,
    unknown_bonuses,
)
from splendor.rules import nouns
from splendor.rules.expansions.posts import eligible_posts
from splendor.rules.moves import eligible_nobles
from splendor.rules.pieces import (
    CARDS,
    GEMS,
    GOLD,
    NO_TOKENS,
    NOBLES,
    ONE,
    Card,
    Tokens,
    lacking,
    minus,
    plus,
)
from splendor.rules.position import Player
from splendor.rules.variant import TOKEN_LIMIT

_MOST_PURCHASES_TRIED = 30_000
"""After this many for one player, the search returns the bound that it has proven so far."""
_MOST_CARDS_AT_ONCE = 3
_MOST_POINTS = max(card.points for card in CARDS.values())


def check_history(setup: Setup, names: Sequence[str]) -> None:
    """Raises `ValueError` if no game can have led to a position that passes `checks.check`."""
    for name, player in zip(names, setup.players):
        _check_gold_and_nobles(setup, name, player)
    for seat, name in enumerate(names):
        _check_posts_and_strongholds(setup, seat, name)
    if setup.rules.solo:
        _check_solo_turns(setup, names[0])
    else:
        _check_turns(setup, names)


def _check_gold_and_nobles(setup: Setup, name: str, player: Player) -> None:
    cards = len(player.reserved) + _bought(player)
    if player.tokens[GOLD] > cards + len(setup.boxed):
        gold = player.tokens[GOLD]
        raise impossible("position.too_much_gold", player=name, gold=gold, count=cards)
    if not player.nobles and (due := eligible_nobles(setup.nobles, player)):
        needs = nouns.tokens(NOBLES[due[0]].needs)
        raise impossible("position.noble_due", player=name, needs=needs)


def _check_posts_and_strongholds(setup: Setup, seat: int, name: str) -> None:
    player = setup.players[seat]
    if "posts" in setup.rules.expansions and not player.posts and (due := eligible_posts(player)):
        raise impossible("position.post_due", player=name, post=nouns.post(due[0]))
    placed = sum(each.towers for each in setup.strongholds if each.seat == seat)
    if placed > _bought(player) + len(setup.boxed):
        cards = nouns.cards(_bought(player))
        raise impossible("position.strongholds_unearned", player=name, count=placed, cards=cards)


def _bought(player: Player) -> int:
    return len(player.cards) + sum(unknown_bonuses(player))


def _check_solo_turns(setup: Setup, name: str) -> None:
    [player] = setup.players
    left = sum(setup.bank) + sum(player.tokens)
    if not left:  # Play may have gone on for any number of turns since the last token was boxed.
        return
    boxed = sum(setup.rules.bank(1)) - left
    if (needed := _turns_needed(setup, name, player, boxed)) > boxed:
        facts = _turn_facts(name, player, boxed, needed)
        raise impossible("position.too_few_solo_turns", **facts)


def _check_turns(setup: Setup, names: Sequence[str]) -> None:
    """Refuses a round that is too early for some player, and says which round would do."""
    rounds, mover = divmod(setup.turn, len(names))
    had = [rounds + (seat < mover) for seat in range(len(names))]
    needed = [_turns_needed(setup, *each) for each in zip(names, setup.players, had)]
    seat = max(range(len(names)), key=lambda seat: needed[seat] - had[seat])
    if short := needed[seat] - had[seat]:
        facts = _turn_facts(names[seat], setup.players[seat], had[seat], needed[seat])
        raise impossible("position.too_few_turns", round=rounds + 1 + short, **facts)


def _turn_facts(name: str, player: Player, had: int, needed: int) -> dict[str, Param]:
    counts = {
        "position.bought_cards": _bought(player),
        "common.points": player.points,
        "position.reserved_cards": len(player.reserved),
    }
    held: list[Param] = [Message(code, count=count) for code, count in counts.items() if count]
    held += [nouns.counted_gems(colour, n) for colour, n in enumerate(player.tokens) if n]
    return {"player": name, "had": nouns.turns(had), "needed": needed, "held": all_of(held)}


def _turns_needed(setup: Setup, name: str, player: Player, had: int) -> int:
    """Returns a lower bound on the turns that the player's holdings take, but at least `had`.

    This is a best-first search over the orders in which their cards could have been bought. Paying
    more never takes fewer turns, so the first whole order that it meets is the quickest.
    """
    if set(setup.rules.expansions) - {"cities"}:
        return max(had, _turns_needed_with_expansions(setup, player))
    pile = setup.rules.gems_per_colour(len(setup.players))
    in_sight = set(setup.named_cards()) - set(player.cards)
    cards = [card for card in CARDS.values() if card.id not in in_sight]

    @cache
    def turns(spent: Tokens) -> int:
        gold = player.tokens[GOLD] + spent[GOLD]
        reserves = max(gold, len(player.reserved))
        return max(had, sum(player.bonuses) + reserves + takes(spent[:GOLD], reserves - gold))

    @cache
    def takes(spent: Tokens, spare_gold: int) -> int:
        if spare_gold and any(spent):
            return min(takes(minus(spent, ONE[g][:GOLD]), spare_gold - 1) for g in GEMS if spent[g])
        return _fewest_takes(player.tokens[:GOLD], spent, pile)

    @cache
    def purchases(bonuses: Tokens) -> set[tuple[Tokens, int, Tokens]]:
        to_gain = minus(player.bonuses, bonuses)
        wanted = (card for card in cards if not any(lacking(card.bonuses, to_gain)))
        return set(_purchases(wanted, bonuses, pile))

    owed = points_on_cards(player)
    queue = [(turns(NO_TOKENS), sum(player.bonuses), 0, owed, Player().bonuses, NO_TOKENS)]
    seen, tried = set(), 0
    while queue:
        needed, to_buy, _, owed, bonuses, spent = heapq.heappop(queue)
        if not to_buy or tried > _MOST_PURCHASES_TRIED:
            return needed
        for more_bonuses, points, payment in purchases(bonuses):
            tried += 1
            paid, still_owed = plus(spent, payment), max(0, owed - points)
            state = still_owed, more_bonuses, paid
            if state not in seen and still_owed <= _MOST_POINTS * (to_buy - 1):
                seen.add(state)
                # Of equally quick orders, one that has paid little for its points is tried first.
                heapq.heappush(queue, (turns(paid), to_buy - 1, sum(paid) + 2 * still_owed, *state))
    raise impossible("position.cannot_pay", player=name)


def _turns_needed_with_expansions(setup: Setup, player: Player) -> int:
    """Returns a rougher bound, as one turn can bring free cards, extra gems and a conquest."""
    expansions = setup.rules.expansions
    purchases = math.ceil(_bought(player) / (_MOST_CARDS_AT_ONCE if "orient" in expansions else 1))
    took_tokens = any(player.tokens) or purchases > 0
    other_actions = max(len(player.reserved), player.tokens[GOLD], int(took_tokens))
    if "strongholds" in expansions:
        return max(other_actions, math.ceil((other_actions + purchases) / 2))
    return other_actions + purchases


def _purchases(
    cards: Iterator[Card], bonuses: Tokens, pile: int
) -> Iterator[tuple[Tokens, int, Tokens]]:
    """Yields the new bonuses, the points and the payment for each card that ten tokens can buy."""
    for card in cards:
        price = lacking(card.cost, bonuses)
        if sum(price) <= TOKEN_LIMIT:
            gems = tuple(min(count, pile) for count in price)
            payment = (*gems, sum(price) - sum(gems))
            yield plus(bonuses, card.bonuses), card.points, payment


def _fewest_takes(held: Tokens, spent: Tokens, pile: int) -> int:
    """A take brings three different gems, or two alike that are not the last two of their pile."""
    wanted = list(plus(held, spent))
    singly = [max(0, count - (pile - 2)) for count in held]
    counts: list[int] = []
    while True:
        pairs = len(counts)
        counts.append(pairs + max(*wanted, math.ceil(sum(wanted) / 3)))
        in_pairs = [gem for gem in GEMS if wanted[gem] - singly[gem] >= 2]
        if not in_pairs:
            return min(counts)
        wanted[max(in_pairs, key=wanted.__getitem__)] -= 2
