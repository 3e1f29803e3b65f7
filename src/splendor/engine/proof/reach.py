"""Decides whether a seat could reach a number of points in time, if nobody hindered it.

The answer is an admissible bound: it may wrongly be yes, but never wrongly no. It tries sequences
of purchases, and supposes that the bank has whatever gems they need and that no hand is too full.
"""

from splendor.engine.compile.jit import kernel, routine
from splendor.engine.game.counts import EACH_GEM, Counts, gold_in, lacking, one, total
from splendor.engine.game.pieces import (
    BONUS,
    COST,
    DECK_START,
    DECKS,
    NEEDS,
    NOBLE_POINTS,
    POINTS,
)
from splendor.engine.game.position import ACTING, CARD_SLOTS, NOBLE_SLOTS, Position, card_in
from splendor.engine.proof.workspace import Workspace, is_stand_in

_MOST_TRIES = 20_000
"""After this many purchases have been tried, the answer is yes."""
_TRIES_IN_A_NODE = 16
"""This many tries take about as long as one node of the search, and are charged as one."""


@kernel
def last_turn(position: Position, seat: int, end: int) -> int:
    return end - position.players + seat


@kernel
def actions_left(position: Position, seat: int, end: int) -> int:
    """Returns how many actions the seat has before `end`, which is the end of a round."""
    first = position.turn + (position.step != ACTING)
    return (last_turn(position, seat, end) - first + position.players) // position.players


@kernel
def nobles_within(position: Position, bonuses: Counts, cards: int) -> int:
    """Counts the nobles that need no more than this many further cards."""
    found = 0
    for slot in range(NOBLE_SLOTS):
        found += total(lacking(NEEDS[position.nobles[slot]], bonuses)) <= cards
    return found


@routine
def can_reach(work: Workspace, position: Position, seat: int, goal: int, end: int) -> bool:
    turns, tokens = actions_left(position, seat, end), position.tokens[seat]
    bonuses, short = position.bonuses[seat], goal - position.points[seat]
    if _might_do(position, bonuses, short, 0, 0):
        return True
    count, best = _list_cards(work, position, seat, turns, end)
    if not _might_do(position, bonuses, short, turns, best):
        return False
    bought, choice, tries, spent = 0, 0, 0, 0
    while bought or choice < count:
        if choice == count:  # Take back the last purchase.
            bought -= 1
            choice, spent = work.chosen[bought], work.spent[bought]
            work.is_bought[choice] = False
            bonuses -= one(BONUS[work.cards[choice]])
            short += POINTS[work.cards[choice]]
        elif not work.is_bought[choice]:
            tries += 1
            card = work.cards[choice]
            paid = spent + lacking(COST[card], bonuses)
            spare = turns - bought - 1 - _takes_needed(paid, tokens)
            grown, still_short = bonuses + one(BONUS[card]), short - POINTS[card]
            if spare >= 0 and _might_do(position, grown, still_short, spare, best):
                if tries > _MOST_TRIES or _might_do(position, grown, still_short, 0, 0):
                    break
                work.chosen[bought], work.spent[bought] = choice, spent
                work.is_bought[choice] = True
                bought, choice, spent, bonuses, short = bought + 1, -1, paid, grown, still_short
        choice += 1
    work.nodes_left -= tries // _TRIES_IN_A_NODE
    return choice < count


@routine
def _might_do(position: Position, bonuses: Counts, short: int, cards: int, points: int) -> bool:
    """Says whether the goal might be met with this many more cards, each of this many points."""
    gain = cards * points + NOBLE_POINTS * nobles_within(position, bonuses, cards)
    return gain >= short and total(lacking(position.bonus_goal * EACH_GEM, bonuses)) <= cards


@routine
def _takes_needed(price: Counts, tokens: Counts) -> int:
    """Returns the fewest turns in which someone with these tokens could collect this price."""
    missing, gold = lacking(price, tokens), gold_in(tokens)
    takes = max(0, total(missing) - gold + 2) // 3
    while True:
        # To get more of a gem than one a turn takes a pair, which is one token less than three.
        pairs = max(0, total(lacking(missing, takes * EACH_GEM)) - gold)
        if pairs <= takes and total(missing) - gold <= 3 * takes - pairs:
            return takes
        takes += 1


@kernel
def _list_cards(
    work: Workspace, position: Position, seat: int, turns: int, end: int
) -> tuple[int, int]:
    """Lists the cards that the seat might buy. Returns their number, and the most points of any."""
    found = 0
    for slot in range(CARD_SLOTS):
        card = card_in(position, seat, slot)
        if card and not is_stand_in(work, card):
            work.cards[found] = card
            found += 1
    if work.decks_are_known:
        draws = last_turn(position, seat, end) - position.turn
        for deck in range(DECKS):
            for depth in range(max(0, position.left[deck] - draws), position.left[deck]):
                work.cards[found] = position.decks[DECK_START[deck] + depth]
                found += 1
    elif seat != work.seat:
        for index in range(work.unseen_count):
            work.cards[found] = work.unseen[index]
            found += 1
    count, best = 0, 0
    for index in range(found):
        price = lacking(COST[work.cards[index]], position.bonuses[seat])
        # An earlier purchase brings one bonus, which is no more help than a take.
        if _takes_needed(price, position.tokens[seat]) < turns:
            work.cards[count], work.is_bought[count] = work.cards[index], False
            best = max(best, POINTS[work.cards[count]])
            count += 1
    return count, best
