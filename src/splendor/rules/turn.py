"""What a legal move does. A turn is action, return, noble and box; a step not due is skipped."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, TypeVar

from splendor.rules.legal import actions, nobles_won_by, usual_payment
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
_new: Any = tuple.__new__  # Twice as fast as a named tuple's own constructor.
_POINTS = attrgetter("points")


class _Turn:
    """A copy of a position's parts, and of the mover's, for the steps to change in place."""

    def __init__(self, state: Position) -> None:
        self.rules, self.bank, self.market, self.decks, self.nobles = state[:5]
        players, self.number, self.step, self.passes, self.winners = state[5:]
        self.seats, self.seat = [*players], self.number % len(players)
        me = self.seats[self.seat]
        self.tokens, self.cards, self.reserved, self.blind = me[:4]
        self.visitors, self.bonuses, self.points = me[4:]

    def players(self) -> tuple[Player, ...]:
        hand = self.tokens, self.cards, self.reserved, self.blind
        self.seats[self.seat] = _new(Player, (*hand, self.visitors, self.bonuses, self.points))
        return tuple(self.seats)

    def position(self, kind: type[P]) -> P:
        table = self.rules, self.bank, self.market, self.decks, self.nobles, self.players()
        new: P = _new(kind, (*table, self.number, self.step, self.passes, self.winners))
        return new


def after(state: P, move: Move) -> P:
    """The position after a move, which must come from the legal list."""
    turn = _Turn(state)
    match move:
        case Take():
            _take(turn, move.tokens)
            _return_step(turn)
        case Buy():
            _buy(turn, move.card, move.payment or usual_payment(turn.seats[turn.seat], move.card))
            _noble_step(turn)
        case Return():
            _give_back(turn, move.tokens)
            _noble_step(turn)
        case Reserve():
            _refill(turn, move.card)
            _reserve(turn, move.card, blind=False)
            _return_step(turn)
        case ReserveBlind():
            _reserve(turn, _draw(turn, move.level - 1), blind=True)
            _return_step(turn)
        case Pass():
            turn.passes += 1
            _noble_step(turn)
        case ChooseNoble():
            _visit(turn, move.noble)
            _box_step(turn)
        case Box():
            _box(turn, move.colour)
            _end_solo_turn(turn)
        case _:
            raise TypeError(f"not a move: {move!r}")
    return turn.position(type(state))


# Step 1: the action.


def _take(turn: _Turn, tokens: Tokens) -> None:
    turn.tokens, turn.bank, turn.passes = plus(turn.tokens, tokens), minus(turn.bank, tokens), 0


def _reserve(turn: _Turn, card: int, blind: bool) -> None:
    turn.reserved += (card,)
    turn.blind += (blind,)
    _take(turn, ONE[GOLD] if turn.bank[GOLD] else NO_TOKENS)


def _buy(turn: _Turn, card: int, payment: Tokens) -> None:
    if card in turn.reserved:
        place = turn.reserved.index(card)
        turn.reserved, turn.blind = _drop(turn.reserved, place), _drop(turn.blind, place)
    else:
        _refill(turn, card)
    face = CARDS[card]
    turn.cards += (card,)
    turn.bonuses = _put(turn.bonuses, face.bonus, turn.bonuses[face.bonus] + 1)
    turn.points += face.points
    _give_back(turn, payment)


def _refill(turn: _Turn, card: int) -> None:
    """A card leaves the table. The top of its deck, if there is one, takes its slot."""
    deck = CARDS[card].level - 1
    row, drawn = turn.market[deck], _draw(turn, deck) if turn.decks[deck] else None
    turn.market = _put(turn.market, deck, _put(row, row.index(card), drawn))


def _draw(turn: _Turn, deck: int) -> int:
    cards = turn.decks[deck]
    turn.decks = _put(turn.decks, deck, cards[1:])
    return cards[0]


# Step 2: down to ten tokens.


def _return_step(turn: _Turn) -> None:
    if sum(turn.tokens) > TOKEN_LIMIT:
        turn.step = "return"
    else:
        _noble_step(turn)


def _give_back(turn: _Turn, tokens: Tokens) -> None:
    turn.tokens, turn.bank, turn.passes = minus(turn.tokens, tokens), plus(turn.bank, tokens), 0


# Step 3: one noble.


def _noble_step(turn: _Turn) -> None:
    eligible = nobles_won_by(turn.bonuses, turn.nobles)
    if len(eligible) > 1:
        turn.step = "noble"
        return
    if eligible:
        _visit(turn, eligible[0])
    _box_step(turn)


def _visit(turn: _Turn, noble: int) -> None:
    turn.nobles = _drop(turn.nobles, turn.nobles.index(noble))
    turn.visitors += (noble,)
    turn.points += NOBLES[noble].points


# Step 4, solo only: a token leaves the game.


def _box_step(turn: _Turn) -> None:
    if not turn.rules.solo:
        _end_turn(turn)
    elif solo_won(turn.rules, player := turn.players()[0]):
        _end_game(turn, winners=(0,))
    elif tokens_left(turn.bank, player):
        turn.step = "box"
    else:
        _end_solo_turn(turn)


def _box(turn: _Turn, colour: int) -> None:
    if any(turn.bank):
        turn.bank = minus(turn.bank, ONE[colour])
    else:
        turn.tokens = minus(turn.tokens, ONE[colour])


# The end of the turn, and of the game.


def _end_turn(turn: _Turn) -> None:
    round_ends = turn.seat == len(turn.seats) - 1
    target_met = round_ends and max(turn.points, *map(_POINTS, turn.seats)) >= turn.rules.target
    if target_met or turn.passes >= len(turn.seats):
        _end_game(turn, _leaders(turn.players()))
    else:
        turn.number, turn.step = turn.number + 1, "action"


def _leaders(players: tuple[Player, ...]) -> tuple[int, ...]:
    """Most points wins, then fewest bought cards. Those still level share the win."""
    ranks = [(player.points, -len(player.cards)) for player in players]
    return tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))


def _end_solo_turn(turn: _Turn) -> None:
    [player] = turn.players()
    if not tokens_left(turn.bank, player) and (
        short_of_points(turn.rules, player) or not actions(turn.position(Position), player)
    ):
        _end_game(turn, winners=())
    else:
        turn.number, turn.step = turn.number + 1, "action"


def _end_game(turn: _Turn, winners: tuple[int, ...]) -> None:
    turn.number, turn.step, turn.winners = turn.number + 1, None, winners


# What the end depends on.


def is_last_round(rules: Rules, players: Iterable[Player]) -> bool:
    return not rules.solo and max(map(_POINTS, players)) >= rules.target


def solo_won(rules: Rules, player: Player) -> bool:
    short_of_bonuses = rules.needs_bonuses and min(player.bonuses) < BONUS_GOAL
    return not (short_of_points(rules, player) or short_of_bonuses)


def short_of_points(rules: Rules, player: Player) -> bool:
    return rules.needs_points and player.points < rules.target


def tokens_left(bank: Tokens, player: Player) -> int:
    """The clock of a solo game."""
    return sum(bank) + sum(player.tokens)


# Changed copies of tuples.


def _put(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    changed = [*items]
    changed[place] = item
    return tuple(changed)


def _drop(items: tuple[T, ...], place: int) -> tuple[T, ...]:
    return items[:place] + items[place + 1 :]
