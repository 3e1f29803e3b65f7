"""What speaks for a move. Each phrase is checked against the position before it is said."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from splendor.analysis.explanations.visible_cards import Sight
from splendor.rules.moves import Box, Buy, ChooseNoble, Move, Reserve, ReserveBlind, Return, Take
from splendor.rules.pieces import CARDS, GOLD, NOBLES, lacking
from splendor.rules.state import Player
from splendor.rules.variant import BONUS_GOAL, HAND_LIMIT
from splendor.rules.words import PLURAL, SINGULAR, counted

MOST_FACTS = 2


def reason_for(sight: Sight, move: Move) -> str:
    view = sight.view
    # The sample's hidden cards are made up, so only what is public is read from the outcome.
    outcome = view.sample(Random(0)).play(move)
    if outcome.winners == (view.mover,):
        return "it wins the game"
    if len(view.legal_moves()) == 1:
        return "it is the only move"
    then = outcome.players[view.mover]
    match move:
        case Buy(card):
            facts = _buying(sight, card, then)
        case Take():
            facts = _taking(sight, then)
        case Reserve(card):
            facts = _reserving(sight, card, then)
        case ReserveBlind():
            facts = _reserving_blind(sight, then)
        case Box(colour) if any(view.bank):
            return _boxing(sight, colour)
        case ChooseNoble():
            return f"the visit takes you to {then.points} points"
        case Return() | Box():
            return _giving_up(sight, then)
    return ", and ".join(islice(facts, MOST_FACTS))


def _buying(sight: Sight, card: int, then: Player) -> Iterator[str]:
    """The most telling facts first, here and below."""
    me, rules, gem = sight.me, sight.view.rules, CARDS[card].bonus
    if sight.points_count:
        needs = (NOBLES[noble].needs for noble in sight.view.nobles)
        aways = [sum(lacking(n, then.bonuses)) for n in needs if n[gem] > me.bonuses[gem]]
        if 0 in aways:
            yield "it completes a noble"
        if then.points > me.points:
            yield f"it takes you to {then.points} of {rules.target} points"
        if 0 < (away := min(aways, default=0)) <= 3:
            yield f"it leaves you {counted(away, 'card')} from a noble"
    if rules.needs_bonuses and then.bonuses[gem] <= BONUS_GOAL:
        yield f"it makes {then.bonuses[gem]} of your {BONUS_GOAL} {SINGULAR[gem]} bonuses"
    if then.tokens == me.tokens:
        yield "it costs you no token"
    if cheaper := sum(other != card and me.price(other)[gem] > 0 for other in sight.cards):
        yield f"its bonus makes {counted(cheaper, 'card')} in sight cheaper"
    else:
        yield f"it adds to your {SINGULAR[gem]} bonuses"


def _taking(sight: Sight, then: Player) -> Iterator[str]:
    nearer = _nearer(sight, then)
    if card := sight.best(nearer, then):
        yield f"then you {_standing(sight, then, card)}"
        if len(nearer) > 1:
            yield f"you are closer to {counted(len(nearer) - 1, 'other card')} too"
    else:
        yield "it stocks up for later; no card in sight that ten tokens can buy gets closer"


def _reserving(sight: Sight, card: int, then: Player) -> Iterator[str]:
    view = sight.view
    if any(not rival.shortfall(card) for rival in sight.rivals):
        yield "an opponent has enough to buy it"
    if then.tokens[GOLD] > sight.me.tokens[GOLD]:
        aim = sight.best(_nearer(sight, then), then) or card
        yield f"with the gold you {_standing(sight, then, aim, it=aim == card)}"
    if view.decks[CARDS[card].level - 1]:
        yield f"a new level {CARDS[card].level} card turns up"
    else:
        yield "the card stays yours to buy"


def _reserving_blind(sight: Sight, then: Player) -> Iterator[str]:
    if then.tokens[GOLD] > sight.me.tokens[GOLD]:
        aim = sight.best(_nearer(sight, then), then)
        yield f"with the gold you {_standing(sight, then, aim)}" if aim else "you get a gold"
    yield "you gain one more card to aim at"


def _giving_up(sight: Sight, then: Player) -> str:
    unharmed = [c for c in sight.cards if then.shortfall(c) == sight.me.shortfall(c)]
    if len(unharmed) == len(sight.cards):
        return "no card in sight gets further away"
    if card := sight.best(unharmed, then):
        return f"it costs you nothing toward {sight.name(card)}"
    if card := sight.best(sight.cards, then):
        return f"then you {_standing(sight, then, card)}"
    return "something has to go, and no card in sight is within ten tokens"


def _boxing(sight: Sight, colour: int) -> str:
    me, bank = sight.me, sight.view.bank
    if colour == GOLD:
        full = ", and your hand is full" if len(me.reserved) == HAND_LIMIT else ""
        return f"it spares the gems; gold comes only with a reserve{full}"
    left = bank[colour] - 1
    lacks = {card: me.missing(card)[colour] for card in sight.cards}
    if not any(lacks.values()):
        return f"you lack no {PLURAL[colour]} for any card in sight"
    if max(lacks.values()) <= left:
        return f"the bank keeps {left}, and you lack no more than that for any card in sight"
    aim = sight.best(sight.cards, me)
    if aim and not lacks[aim]:
        return f"you lack no {PLURAL[colour]} for {sight.name(aim)}"
    if aim and lacks[aim] <= left:
        return f"the bank keeps {left}, and you lack only {lacks[aim]} for {sight.name(aim)}"
    if not any(count for gem, count in enumerate(bank) if gem not in (colour, GOLD)):
        return "it is the only gem left in the bank"
    served = sum(lack <= left for lack in lacks.values())
    return f"enough {PLURAL[colour]} remain for {served} of {counted(len(lacks), 'card')} in sight"


def _nearer(sight: Sight, then: Player) -> list[int]:
    return [card for card in sight.cards if then.shortfall(card) < sight.me.shortfall(card)]


def _standing(sight: Sight, player: Player, card: int, it: bool = False) -> str:
    short, name = player.shortfall(card), "it" if it else sight.name(card)
    return f"are {counted(short, 'token')} short of {name}" if short else f"hold enough for {name}"
