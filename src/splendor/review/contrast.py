"""Why one move is better than another, from facts that are checked against the position."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from splendor.advice import explain
from splendor.advice.sight import Sight, shortfall
from splendor.rules.moves import Buy, ChooseNoble, Move, Reserve, Take
from splendor.rules.pieces import CARDS, NOBLES, lacking, plus
from splendor.rules.state import Player, State
from splendor.rules.variant import TOKEN_LIMIT
from splendor.rules.view import View
from splendor.rules.words import counted, describe

MOST_FACTS = 2


def why_better(view: View, best: Move, played: Move, ids: bool = False) -> str:
    """Where nothing plain sets the two apart, it says what the better move does."""
    sight, state = Sight(view, ids), view.sample(Random(0))
    # The sample's hidden cards are made up, so only what is public is read from the outcomes.
    good, bad = state.play(best), state.play(played)
    if good.winners == (view.mover,):
        return "it wins the game"
    if isinstance(best, ChooseNoble) and isinstance(played, ChooseNoble):
        return _noble_choice(sight, best.noble, played.noble)
    facts = [*_denials(sight, best, bad), *_gains(sight, good, bad)]
    return ", and ".join(islice(facts, MOST_FACTS)) or explain(view, best, ids).reason


def _noble_choice(sight: Sight, best: int, played: int) -> str:
    rivals = [player for player in sight.view.players if player is not sight.me]
    ours, other = (min((_away(p, n) for p in rivals), default=0) for n in (best, played))
    if ours < other:
        return f"an opponent is {counted(ours, 'card')} from this noble, and {other} from the other"
    return f"the one who asks for {describe(NOBLES[played].needs)} can still visit you later"


def _denials(sight: Sight, best: Move, bad: State) -> Iterator[str]:
    view = sight.view
    if not isinstance(best, Buy | Reserve) or best.card in sight.me.reserved:
        return
    if not any(best.card in row for row in bad.market):
        return
    rivals = [player for seat, player in enumerate(view.players) if seat != view.mover]
    buyers = [rival for rival in rivals if not shortfall(rival, best.card)]
    if any(_points_with(rival, best.card, bad) >= view.rules.target for rival in buyers):
        yield f"it denies an opponent the card that takes them to {view.rules.target} points"
    elif gain := max((_points_with(r, best.card, bad) - r.points for r in buyers), default=0):
        yield f"it denies an opponent {counted(gain, 'point')} that they can pay for now"


def _gains(sight: Sight, good: State, bad: State) -> Iterator[str]:
    view, me = sight.view, sight.me
    better, worse = good.players[view.mover], bad.players[view.mover]
    if better.points >= view.rules.target > worse.points and view.rules.needs_points:
        yield f"it reaches {view.rules.target} points"
    elif len(better.nobles) > len(worse.nobles):
        noble = better.nobles[-1]
        away = min((_away(p, noble) for p in view.players if p is not me), default=None)
        race = f" that an opponent is {counted(away, 'card')} from" if away and away < 3 else " now"
        yield f"it wins a noble{race}"
    elif better.points > worse.points:
        yield f"it scores {counted(better.points - worse.points, 'point')} more this turn"

    yield from islice(_progress(sight, good, bad), 1)
    wasted = sum(worse.tokens) - TOKEN_LIMIT
    if wasted > 0 >= sum(better.tokens) - TOKEN_LIMIT:
        yield f"it does not make you give back {counted(wasted, 'token')}"
    for noble in good.nobles:
        if _away(better, noble) < min(3, _away(worse, noble)) and _away(better, noble):
            wish, distance = describe(NOBLES[noble].needs), counted(_away(better, noble), "card")
            yield f"it leaves you {distance} from the noble who asks for {wish}"


def _progress(sight: Sight, good: State, bad: State) -> Iterator[str]:
    """Toward a card that either move leaves to be bought; one that scores, if there is one."""
    view = sight.view
    better, worse = good.players[view.mover], bad.players[view.mover]
    both = [c for c in sight.cards if _open_to(good, view, c) and _open_to(bad, view, c)]
    scoring = [card for card in both if CARDS[card].points or view.rules.needs_bonuses]
    # That a cheap card comes sooner says nothing against having bought one.
    for cards in (scoring, both) if len(worse.cards) <= len(better.cards) else (scoring,):
        sooner = [c for c in cards if _turns_to(good, view, c) < _turns_to(bad, view, c)]
        if card := sight.best(sooner, better):
            now = _turns_to(good, view, card) == 0
            means = "you then hold enough" if now else "one more take could then pay"
            yield f"{means} for {sight.name(card)}, unlike after the move played"
        closer = [c for c in cards if 0 < shortfall(better, c) < shortfall(worse, c)]
        if card := sight.best(closer, better):
            short = counted(shortfall(better, card), "token")
            yield f"it leaves you {short} short of {sight.name(card)}, not {shortfall(worse, card)}"


def _open_to(state: State, view: View, card: int) -> bool:
    return card in state.players[view.mover].reserved or any(card in row for row in state.market)


def _turns_to(state: State, view: View, card: int) -> int:
    """0 if it is affordable, 1 if one take from this bank makes it so, else 2."""
    me = state.players[view.mover]
    if sum(me.price(card)) > TOKEN_LIMIT:
        return 2
    if not shortfall(me, card):
        return 0
    again = view._replace(bank=state.bank, step="action")
    takes = [move.tokens for move in again.legal_moves() if isinstance(move, Take)]
    return (
        1 if any(not shortfall(me._replace(tokens=plus(me.tokens, t)), card) for t in takes) else 2
    )


def _points_with(player: Player, card: int, state: State) -> int:
    bonuses = tuple(n + (gem == CARDS[card].bonus) for gem, n in enumerate(player.bonuses))
    richer = player._replace(bonuses=bonuses)
    visit = max((NOBLES[n].points for n in state.nobles if not _away(richer, n)), default=0)
    return player.points + CARDS[card].points + visit


def _away(player: Player, noble: int) -> int:
    return sum(lacking(NOBLES[noble].needs, player.bonuses))
