"""Advice for a review that was stored without its lines: what the two moves do at once."""

from collections.abc import Iterator, Set
from itertools import islice
from random import Random

from splendor.analysis.explanations.deeds import advice_from
from splendor.analysis.explanations.visible_cards import VisibleCards
from splendor.analysis.explanations.voice import Voice
from splendor.rules.legal import eligible_nobles
from splendor.rules.moves import Buy, ChooseNoble, Move, Reserve, Take
from splendor.rules.pieces import CARDS, NOBLES, ONE, lacking, plus
from splendor.rules.position import Player
from splendor.rules.state import State, View
from splendor.rules.variant import TOKEN_LIMIT
from splendor.rules.words import counted, describe

MOST_FACTS = 2
FAR = 7
"""Tokens short of a card. From here on, being one closer convinces nobody."""


def advice_without_lines(
    view: View,
    best: Move,
    played: Move,
    ids: bool = False,
    unknown: Set[int] = frozenset(),
    voice: Voice | None = None,
) -> str:
    """`ids` names cards by their numbers."""
    visible = VisibleCards(view, ids, voice, unknown)
    reason = why_better(visible, best, played)
    return f"Better was to {advice_from(visible, best).deed}: {reason}."


def why_better(visible: VisibleCards, best: Move, played: Move) -> str:
    """Where nothing plain sets the two apart, it says what the better move does."""
    view = visible.view
    state = view.sample(Random(0))
    # The sample's hidden cards are made up, so only what is public is read from the outcomes.
    good, bad = state.play(best), state.play(played)
    if good.winners == (view.mover,):
        return "it wins the game"
    if isinstance(best, ChooseNoble) and isinstance(played, ChooseNoble):
        return _noble_choice(visible, best.noble, played.noble)
    facts = [*_denials(visible, best, bad), *_gains(visible, good, bad)]
    return ", and ".join(islice(facts, MOST_FACTS)) or advice_from(visible, best).reason


def _noble_choice(visible: VisibleCards, best: int, played: int) -> str:
    if visible.rivals:
        (ours, seat), (other, _) = (_nearest_rival(visible, noble) for noble in (best, played))
        if ours < other:
            rival = visible.who(seat).does("are", "is")
            further = _away(visible.rivals[seat], played)
            return f"{rival} {counted(ours, 'card')} from this noble, and {further} from the other"
    wish = describe(NOBLES[played].needs)
    return f"the one who asks for {wish} can still visit {visible.mover} later"


def _nearest_rival(visible: VisibleCards, noble: int) -> tuple[int, int]:
    """Returns how many cards they lack for the noble, and their seat."""
    return min((_away(rival, noble), seat) for seat, rival in visible.rivals.items())


def _denials(visible: VisibleCards, best: Move, bad: State) -> Iterator[str]:
    target = visible.view.rules.target
    if not isinstance(best, Buy | Reserve) or best.card in visible.me.reserved:
        return
    if not any(best.card in row for row in bad.market):
        return
    buyers = {seat: r for seat, r in visible.rivals.items() if not r.shortfall(best.card)}
    gains = {seat: _points_with(r, best.card, bad) - r.points for seat, r in buyers.items()}
    if seats := [s for s, r in buyers.items() if r.points < target <= r.points + gains[s]]:
        rival = visible.who(seats[0])
        them = "you" if rival.is_reader else "them"
        yield f"it denies {rival} the card that takes {them} to {target} points"
    elif any(gains.values()):
        seat = max(gains, key=gains.__getitem__)
        rival, gain = visible.who(seat), counted(gains[seat], "point")
        they = "you" if rival.is_reader else "they"
        yield f"it denies {rival} {gain} that {they} can pay for now"


def _gains(visible: VisibleCards, good: State, bad: State) -> Iterator[str]:
    better, worse = (_with_noble_due(state, visible.view.mover) for state in (good, bad))
    if visible.points_count:
        yield from _scoring(visible, better, worse)
    yield from islice(_progress(visible, good, bad), 1)
    wasted = sum(worse.tokens) - TOKEN_LIMIT
    if wasted > 0 >= sum(better.tokens) - TOKEN_LIMIT:
        yield f"it does not make {visible.mover} give back {counted(wasted, 'token')}"
    for noble in good.nobles if visible.points_count else ():
        if 0 < _away(better, noble) < min(3, _away(worse, noble)):
            wish, distance = describe(NOBLES[noble].needs), counted(_away(better, noble), "card")
            yield f"it leaves {visible.mover} {distance} from the noble who asks for {wish}"


def _with_noble_due(state: State, seat: int) -> Player:
    """The player, with a visit that waits only for a return or a choice."""
    player = state.players[seat]
    due = eligible_nobles(state.nobles, player)[:1] if state.step in ("return", "noble") else []
    points = player.points + sum(NOBLES[noble].points for noble in due)
    return player._replace(nobles=(*player.nobles, *due), points=points)


def _scoring(visible: VisibleCards, better: Player, worse: Player) -> Iterator[str]:
    target = visible.view.rules.target
    if better.points >= target > worse.points:
        yield f"it reaches {target} points"
    elif len(better.nobles) > len(worse.nobles):
        away, seat = _nearest_rival(visible, better.nobles[-1]) if visible.rivals else (0, 0)
        if 0 < away < 3:
            rival = visible.who(seat).does("are", "is")
            yield f"it wins a noble that {rival} {counted(away, 'card')} from"
        else:
            yield "it wins a noble now"
    elif better.points > worse.points:
        yield f"it scores {counted(better.points - worse.points, 'point')} more this turn"


def _progress(visible: VisibleCards, good: State, bad: State) -> Iterator[str]:
    """Toward a card that either move leaves to be bought; one that scores, if there is one."""
    view = visible.view
    better, worse = good.players[view.mover], bad.players[view.mover]
    both = [c for c in visible.cards if _open_to(good, view, c) and _open_to(bad, view, c)]
    scoring = [card for card in both if CARDS[card].points or view.rules.needs_bonuses]
    # That a cheap card comes sooner says nothing against having bought one.
    for cards in (scoring, both) if len(worse.cards) <= len(better.cards) else (scoring,):
        sooner = [c for c in cards if _turns_to(good, view, c) < _turns_to(bad, view, c)]
        if card := visible.best(sooner, better):
            now = _turns_to(good, view, card) == 0
            holds = visible.mover.does("then hold", "then holds")
            means = f"{holds} enough" if now else "one more take could then pay"
            yield f"{means} for {visible.name(card)}, unlike after the move played"
        closer = [c for c in cards if 0 < better.shortfall(c) < min(FAR, worse.shortfall(c))]
        if card := visible.best(closer, better):
            short = counted(better.shortfall(card), "token")
            name = visible.name(card)
            yield f"it leaves {visible.mover} {short} short of {name}, not {worse.shortfall(card)}"


def _open_to(state: State, view: View, card: int) -> bool:
    return card in state.players[view.mover].reserved or any(card in row for row in state.market)


def _turns_to(state: State, view: View, card: int) -> int:
    """0 if it is affordable, 1 if one take from this bank makes it so, else 2."""
    me = state.players[view.mover]
    if sum(me.price(card)) > TOKEN_LIMIT:
        return 2
    if not me.shortfall(card):
        return 0
    again = view._replace(bank=state.bank, step="action")
    takes = [move.tokens for move in again.legal_moves() if isinstance(move, Take)]
    richer = (me._replace(tokens=plus(me.tokens, tokens)) for tokens in takes)
    return 2 if all(player.shortfall(card) for player in richer) else 1


def _points_with(player: Player, card: int, state: State) -> int:
    richer = player._replace(bonuses=plus(player.bonuses, ONE[CARDS[card].bonus]))
    visit = max((NOBLES[n].points for n in eligible_nobles(state.nobles, richer)), default=0)
    return player.points + CARDS[card].points + visit


def _away(player: Player, noble: int) -> int:
    return sum(lacking(NOBLES[noble].needs, player.bonuses))
