"""What speaks for a move. Each phrase is checked against the position before it is said."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from splendor.analysis.explanations.visible_cards import VisibleCards
from splendor.rules.moves import Box, Buy, ChooseNoble, Move, Reserve, ReserveBlind, Return, Take
from splendor.rules.pieces import CARDS, GOLD, NOBLES, lacking
from splendor.rules.position import Player
from splendor.rules.variant import BONUS_GOAL, HAND_LIMIT
from splendor.rules.words import PLURAL, SINGULAR, counted

MOST_FACTS = 2


def reason_for(visible: VisibleCards, move: Move) -> str:
    view = visible.view
    # The sample's hidden cards are made up, so only what is public is read from the outcome.
    outcome = view.sample(Random(0)).play(move)
    if outcome.winners == (view.mover,):
        return "it wins the game"
    if len(view.legal_moves()) == 1:
        return "it is the only move"
    then = outcome.players[view.mover]
    match move:
        case Buy(card):
            facts = _buying(visible, card, then)
        case Take():
            facts = _taking(visible, then)
        case Reserve(card):
            facts = _reserving(visible, card, then)
        case ReserveBlind():
            facts = _reserving_blind(visible, then)
        case Box(colour) if any(view.bank):
            return _boxing(visible, colour)
        case ChooseNoble():
            return f"the visit takes {visible.mover} to {then.points} points"
        case Return() | Box():
            return _giving_up(visible, then)
    return ", and ".join(islice(facts, MOST_FACTS))


def _buying(visible: VisibleCards, card: int, then: Player) -> Iterator[str]:
    """The most telling facts first, here and below."""
    me, rules, gem = visible.me, visible.view.rules, CARDS[card].bonus
    if visible.points_count:
        needs = (NOBLES[noble].needs for noble in visible.view.nobles)
        aways = [sum(lacking(n, then.bonuses)) for n in needs if n[gem] > me.bonuses[gem]]
        if 0 in aways:
            yield "it completes a noble"
        if then.points > me.points:
            yield f"it takes {visible.mover} to {then.points} of {rules.target} points"
        if 0 < (away := min(aways, default=0)) <= 3:
            yield f"it leaves {visible.mover} {counted(away, 'card')} from a noble"
    if rules.needs_bonuses and then.bonuses[gem] <= BONUS_GOAL:
        goal = f"{visible.mover.possessive} {BONUS_GOAL} {SINGULAR[gem]} bonuses"
        yield f"it makes {then.bonuses[gem]} of {goal}"
    if then.tokens == me.tokens:
        yield f"it costs {visible.mover} no token"
    if cheaper := sum(other != card and me.price(other)[gem] > 0 for other in visible.cards):
        yield f"its bonus makes {counted(cheaper, 'card')} in sight cheaper"
    else:
        yield f"it adds to {visible.mover.possessive} {SINGULAR[gem]} bonuses"


def _taking(visible: VisibleCards, then: Player) -> Iterator[str]:
    nearer = _nearer(visible, then)
    if card := visible.best(nearer, then):
        yield f"then {_standing(visible, then, card)}"
        if len(nearer) > 1:
            others = counted(len(nearer) - 1, "other card")
            yield f"{visible.mover.does('are', 'is')} closer to {others} too"
    else:
        yield "it stocks up for later; no card in sight that ten tokens can buy gets closer"


def _reserving(visible: VisibleCards, card: int, then: Player) -> Iterator[str]:
    view = visible.view
    if buyers := [seat for seat, rival in visible.rivals.items() if not rival.shortfall(card)]:
        yield f"{visible.who(buyers[0]).does('have', 'has')} enough to buy it"
    if then.tokens[GOLD] > visible.me.tokens[GOLD]:
        aim = visible.best(_nearer(visible, then), then) or card
        yield f"with the gold {_standing(visible, then, aim, it=aim == card)}"
    if view.decks[CARDS[card].level - 1]:
        yield f"a new level {CARDS[card].level} card turns up"
    else:
        yield f"then only {visible.mover} can buy the card"


def _reserving_blind(visible: VisibleCards, then: Player) -> Iterator[str]:
    if then.tokens[GOLD] > visible.me.tokens[GOLD]:
        aim = visible.best(_nearer(visible, then), then)
        yield f"with the gold {_standing(visible, then, aim)}" if aim else "it brings a gold"
    yield f"it gives {visible.mover} one more card to aim at"


def _giving_up(visible: VisibleCards, then: Player) -> str:
    unharmed = [c for c in visible.cards if then.shortfall(c) == visible.me.shortfall(c)]
    if len(unharmed) == len(visible.cards):
        return "no card in sight gets further away"
    if card := visible.best(unharmed, then):
        return f"it costs {visible.mover} nothing toward {visible.name(card)}"
    if card := visible.best(visible.cards, then):
        return f"then {_standing(visible, then, card)}"
    return "something has to go, and no card in sight is within ten tokens"


def _boxing(visible: VisibleCards, colour: int) -> str:
    me, bank = visible.me, visible.view.bank
    whose, lack = visible.mover.possessive, visible.mover.does("lack", "lacks")
    if colour == GOLD:
        full = f", and {whose} hand is full" if len(me.reserved) == HAND_LIMIT else ""
        return f"it spares the gems; gold comes only with a reserve{full}"
    left = bank[colour] - 1
    lacks = {card: me.missing(card)[colour] for card in visible.cards}
    if not any(lacks.values()):
        return f"{lack} no {PLURAL[colour]} for any card in sight"
    if max(lacks.values()) <= left:
        return f"the bank keeps {left}, and {lack} no more than that for any card in sight"
    aim = visible.best(visible.cards, me)
    if aim and not lacks[aim]:
        return f"{lack} no {PLURAL[colour]} for {visible.name(aim)}"
    if aim and lacks[aim] <= left:
        return f"the bank keeps {left}, and {lack} only {lacks[aim]} for {visible.name(aim)}"
    if not any(count for gem, count in enumerate(bank) if gem not in (colour, GOLD)):
        return "it is the only gem left in the bank"
    served = sum(count <= left for count in lacks.values())
    return f"enough {PLURAL[colour]} remain for {served} of {counted(len(lacks), 'card')} in sight"


def _nearer(visible: VisibleCards, then: Player) -> list[int]:
    return [card for card in visible.cards if then.shortfall(card) < visible.me.shortfall(card)]


def _standing(visible: VisibleCards, player: Player, card: int, it: bool = False) -> str:
    short, name = player.shortfall(card), "it" if it else visible.name(card, visible.view.mover)
    if short:
        return f"{visible.mover.does('are', 'is')} {counted(short, 'token')} short of {name}"
    return f"{visible.mover.does('hold', 'holds')} enough for {name}"
