"""Converts positions and moves from the objects of `rules/` to the engine's, and back."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from splendor.engine.compile.jit import entry, records
from splendor.engine.game import legal, turn
from splendor.engine.game.actions import TAKES
from splendor.engine.game.counts import pack_counts
from splendor.engine.game.expansions import convert as expanded
from splendor.engine.game.layouts import BASE, EXPANDED, layout_for, layout_in
from splendor.engine.game.pieces import DECK_START, NOTHING
from splendor.engine.game.position import (
    ACTING,
    BOXING,
    CHOOSING_NOBLE,
    NOBLE_SLOTS,
    OVER,
    PAYING,
    RETURNING,
    Position,
)
from splendor.rules.moves import (
    Box,
    Buy,
    ChooseNoble,
    Move,
    Pass,
    Reserve,
    ReserveBlind,
    Return,
    Take,
)
from splendor.rules.payments import usual_payment
from splendor.rules.pieces import DECKS, GOLD, colours_of, minus, tokens_of
from splendor.rules.state import State, View
from splendor.rules.variant import BONUS_GOAL, HAND_LIMIT

STEPS = {"action": ACTING, "return": RETURNING, "noble": CHOOSING_NOBLE, "box": BOXING, None: OVER}
_ALL_STEPS = STEPS | expanded.STEPS
_TURNS_COUNTED = 12_000  # This fits the field, and is a multiple of every number of players.


def pack(state: State) -> Any:
    """Returns a state as a NumPy record, whose fields Python reads by name: `packed["bank"]`."""
    rules = state.rules
    packed = records(layout_for(rules).position, 1)[0]
    packed["players"] = len(state.players)
    packed["points_goal"] = rules.target * rules.needs_points
    packed["bonus_goal"] = BONUS_GOAL * rules.needs_bonuses
    packed["up_to_three"] = rules.takes == "up-to-three"
    packed["bank"] = pack_counts(state.bank)
    _fill(packed["market"], 0, [card or NOTHING for row in state.market for card in row])
    _fill(packed["nobles"], 0, state.nobles)
    for row, cards in enumerate(state.decks):
        packed["left"][row] = len(cards)
        _fill(packed["decks"], DECK_START[row], cards[::-1])
    for seat, player in enumerate(state.players):
        packed["tokens"][seat] = pack_counts(player.tokens)
        packed["bonuses"][seat] = pack_counts(player.bonuses)
        packed["points"][seat] = player.points
        packed["blind"][seat] = _bits(place for place, blind in enumerate(player.blind) if blind)
        _fill(packed["hands"], seat * HAND_LIMIT, player.reserved)
    packed["turn"] = state.turn % _TURNS_COUNTED
    packed["mover"] = state.mover
    packed["step"] = _ALL_STEPS[state.step]
    packed["passes"] = state.passes
    packed["winners"] = _bits(state.winners)
    if rules.expansions:
        expanded.pack_pieces(state, packed)
    return packed


def pack_view(view: View) -> Any:
    """Packs a view, with the hidden cards in an order that depends on nothing but the view."""
    return pack(view.sample(Random(0)))


def _fill(field: Any, start: int, values: Sequence[int]) -> None:
    field[start : start + len(values)] = values


def _bits(places: Iterable[int]) -> int:
    return sum(1 << place for place in places)


@entry
def play(position: Position, action: int) -> None:
    turn.play(position, action)


@entry
def _legal(position: Position) -> legal.Actions:
    return legal.legal_actions(position)


def legal_actions(packed: Any) -> list[int]:
    first, bits, second, more = _legal(packed)
    every = bits << first | more << second
    return [action for action in range(every.bit_length()) if every >> action & 1]


def is_midway(start: Any, now: Any) -> bool:
    """Says whether the actions played from `start` to `now` are less than a whole move."""
    is_lifted = layout_in(now) is EXPANDED and now["lifted"]
    return bool(is_lifted or now["step"] == PAYING or now["step"] == start["step"] == RETURNING)


def actions_of(move: Move, state: State | View, packed: Any) -> list[int]:
    """Returns the actions that make a legal move. `state` and `packed` are the same position."""
    layout = layout_for(state.rules)
    actions = layout.actions
    match move:
        case Take(tokens):
            return [actions.TAKE + TAKES.index(tokens)]
        case Reserve(card):
            return [actions.RESERVE + _cards(packed).index(card)]
        case ReserveBlind(deck):
            return [actions.RESERVE_BLIND + DECKS[deck].row]
        case Buy(card, payment) if layout is BASE:
            buy = actions.BUY + _cards(packed).index(card)
            if payment is None:
                return [buy]
            kept = minus(usual_payment(state.players[state.mover], card), payment)[:GOLD]
            return [actions.PAY_OTHERWISE, *(actions.KEEP + gem for gem in colours_of(kept)), buy]
        case Return(tokens):
            return [actions.RETURN + colour for colour in colours_of(tokens)]
        case ChooseNoble(noble):
            return [actions.NOBLE + packed["nobles"].tolist().index(noble)]
        case Box(colour):
            return [actions.BOX + colour]
        case Pass():
            return [actions.PASS]
    return expanded.actions_of(move, state, _cards(packed))


def move_of(done: Sequence[int], state: State | View, packed: Any) -> Move:
    """Returns the move that some actions make. `state` and `packed` are the position before."""
    *before, action = done
    layout = layout_for(state.rules)
    actions = layout.actions
    if action < actions.RESERVE:
        return Take(TAKES[action])
    if action < actions.RESERVE_BLIND:
        return Reserve(_cards(packed)[action - actions.RESERVE])
    if action < actions.PASS:
        return ReserveBlind(state.rules.decks[action - actions.RESERVE_BLIND].id)
    if action == actions.PASS:
        return Pass()
    if actions.RETURN <= action < actions.NOBLE:
        return Return(tokens_of(given - actions.RETURN for given in done))
    if actions.NOBLE <= action < actions.NOBLE + NOBLE_SLOTS:
        return ChooseNoble(int(packed["nobles"][action - actions.NOBLE]))
    if layout is EXPANDED:
        return expanded.move_of(done, state, _cards(packed))
    if action < actions.KEEP:
        card = _cards(packed)[action - actions.BUY]
        kept = tokens_of(keep - actions.KEEP for keep in before[1:])
        *gems, gold = minus(usual_payment(state.players[state.mover], card), kept)
        return Buy(card, (*gems, gold + sum(kept)) if before else None)
    return Box(action - actions.BOX)


def _cards(packed: Any) -> list[int]:
    """Returns the cards in the order in which actions number them: the market, then the hand."""
    hand = packed["hands"][packed["mover"] * HAND_LIMIT :][:HAND_LIMIT]
    return [*packed["market"].tolist(), *hand.tolist()]
