"""What a legal move does. A turn is action, return, noble and box; a step not due is skipped."""

from collections.abc import Iterable
from typing import TypeVar

from splendor.rules.legal import actions, eligible_nobles, usual_payment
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
from splendor.rules.pieces import CARDS, GOLD, NO_TOKENS, NOBLES, ONE, Tokens, minus, plus
from splendor.rules.position import P, Player, Position
from splendor.rules.variant import BONUS_GOAL, TOKEN_LIMIT, Rules

T = TypeVar("T")


def after(state: P, move: Move) -> P:
    """The position after a move, which must come from the legal list."""
    player = state.players[state.mover]
    match move:
        case Take(tokens):
            return _return_step(_take(state, player, tokens))
        case Buy(card, payment):
            return _noble_step(_buy(state, player, card, payment or usual_payment(player, card)))
        case Reserve(card):
            return _return_step(_reserve(_refill(state, card), player, card, blind=False))
        case ReserveBlind(level):
            card, *rest = state.decks[level - 1]
            state = state._replace(decks=_put(state.decks, level - 1, tuple(rest)))
            return _return_step(_reserve(state, player, card, blind=True))
        case Pass():
            return _noble_step(state._replace(passes=state.passes + 1))
        case Return(tokens):
            return _noble_step(_give_back(state, player, tokens))
        case ChooseNoble(noble):
            return _box_step(_visit(state, player, noble))
        case Box(colour):
            return _end_solo_turn(_box(state, player, colour))
    raise TypeError(f"not a move: {move!r}")


# Step 1: the action.


def _take(state: P, player: Player, tokens: Tokens) -> P:
    player = player._replace(tokens=plus(player.tokens, tokens))
    return state._replace(bank=minus(state.bank, tokens), players=_seat(state, player), passes=0)


def _reserve(state: P, player: Player, card: int, blind: bool) -> P:
    player = player._replace(reserved=(*player.reserved, card), blind=(*player.blind, blind))
    return _take(state, player, ONE[GOLD] if state.bank[GOLD] else NO_TOKENS)


def _buy(state: P, player: Player, card: int, payment: Tokens) -> P:
    if card in player.reserved:
        slot = player.reserved.index(card)
        player = player._replace(
            reserved=_drop(player.reserved, slot), blind=_drop(player.blind, slot)
        )
    else:
        state = _refill(state, card)
    player = player._replace(
        cards=(*player.cards, card),
        bonuses=plus(player.bonuses, ONE[CARDS[card].bonus]),
        points=player.points + CARDS[card].points,
    )
    return _give_back(state, player, payment)


def _refill(state: P, card: int) -> P:
    """A card leaves the table. The top of its deck, if there is one, takes its slot."""
    level = CARDS[card].level - 1
    row, deck = state.market[level], state.decks[level]
    row = _put(row, row.index(card), deck[0] if deck else None)
    return state._replace(
        market=_put(state.market, level, row), decks=_put(state.decks, level, deck[1:])
    )


# Step 2: down to ten tokens.


def _return_step(state: P) -> P:
    if sum(state.players[state.mover].tokens) > TOKEN_LIMIT:
        return state._replace(step="return")
    return _noble_step(state)


def _give_back(state: P, player: Player, tokens: Tokens) -> P:
    player = player._replace(tokens=minus(player.tokens, tokens))
    return state._replace(bank=plus(state.bank, tokens), players=_seat(state, player), passes=0)


# Step 3: one noble.


def _noble_step(state: P) -> P:
    player = state.players[state.mover]
    eligible = eligible_nobles(state.nobles, player)
    if len(eligible) > 1:
        return state._replace(step="noble")
    return _box_step(_visit(state, player, eligible[0]) if eligible else state)


def _visit(state: P, player: Player, noble: int) -> P:
    player = player._replace(
        nobles=(*player.nobles, noble), points=player.points + NOBLES[noble].points
    )
    waiting = _drop(state.nobles, state.nobles.index(noble))
    return state._replace(nobles=waiting, players=_seat(state, player))


# Step 4, solo only: a token leaves the game.


def _box_step(state: P) -> P:
    if not state.rules.solo:
        return _end_turn(state)
    [player] = state.players
    if solo_won(state.rules, player):
        return _end_game(state, winners=(0,))
    return state._replace(step="box") if tokens_left(state.bank, player) else _end_solo_turn(state)


def _box(state: P, player: Player, colour: int) -> P:
    if any(state.bank):
        return state._replace(bank=minus(state.bank, ONE[colour]))
    return state._replace(players=(player._replace(tokens=minus(player.tokens, ONE[colour])),))


# The end of the turn, and of the game.


def _end_turn(state: P) -> P:
    players = state.players
    round_ends = state.mover == len(players) - 1
    if (round_ends and is_last_round(state.rules, players)) or state.passes >= len(players):
        return _end_game(state, _leaders(players))
    return state._replace(turn=state.turn + 1, step="action")


def _leaders(players: tuple[Player, ...]) -> tuple[int, ...]:
    """Most points wins, then fewest bought cards. Those still level share the win."""
    ranks = [(player.points, -len(player.cards)) for player in players]
    return tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))


def _end_solo_turn(state: P) -> P:
    [player] = state.players
    out_of_tokens = not tokens_left(state.bank, player)
    if out_of_tokens and (short_of_points(state.rules, player) or not actions(state, player)):
        return _end_game(state, winners=())
    return state._replace(turn=state.turn + 1, step="action")


def _end_game(state: P, winners: tuple[int, ...]) -> P:
    return state._replace(turn=state.turn + 1, step=None, winners=winners)


# What the end depends on.


def is_last_round(rules: Rules, players: Iterable[Player]) -> bool:
    return not rules.solo and any(player.points >= rules.target for player in players)


def solo_won(rules: Rules, player: Player) -> bool:
    short_of_bonuses = rules.needs_bonuses and min(player.bonuses) < BONUS_GOAL
    return not (short_of_points(rules, player) or short_of_bonuses)


def short_of_points(rules: Rules, player: Player) -> bool:
    return rules.needs_points and player.points < rules.target


def tokens_left(bank: Tokens, player: Player) -> int:
    """The clock of a solo game."""
    return sum(bank) + sum(player.tokens)


# Changed copies of tuples.


def _seat(state: Position, player: Player) -> tuple[Player, ...]:
    return _put(state.players, state.mover, player)


def _put(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])


def _drop(items: tuple[T, ...], place: int) -> tuple[T, ...]:
    return items[:place] + items[place + 1 :]
