"""Decides whether a seat can force a win in up to three turns, by a search through `rules/`.

It is far slower than `engine/proof/`, but lets short puzzles be played without the compiled engine.
With `any_draw`, the seat may not use newly drawn cards, while its rival may treat each as any card
that it could be. Otherwise the decks are in their actual order.
"""

import math
from collections.abc import Iterator
from itertools import chain
from typing import Any

from splendor.rules.moves import Buy, Move, Pass, Reserve, eligible_nobles
from splendor.rules.payments import shortfall
from splendor.rules.pieces import CARDS, NOBLES
from splendor.rules.state import State
from splendor.rules.turn import after

_VISIT = NOBLES[1].points


class TooHard(Exception):
    """The search has met its limit of positions."""


class PlainProver:
    """Searches for an unshared win of the seat to move, by the round of its `turns`-th turn.

    The game must be for points, in solo or against one rival who holds no blind reserve. With
    `any_draw` the win must hold whatever cards are drawn.
    """

    def __init__(self, root: State, turns: int, any_draw: bool, limit: float = math.inf) -> None:
        self._seat, self._seats, self._limit = root.mover, len(root.players), limit
        self._end = root.turn - root.mover + turns * self._seats
        self._last_turn = root.turn + (turns - 1) * self._seats
        self._undrawn = frozenset(chain(*root.decks) if any_draw else ())
        self._known: dict[State, bool] = {}
        self._killers: dict[tuple[int, str | None], Move] = {}

    def wins_with(self, state: State, move: Move) -> bool:
        return self.wins(after(state, move))

    def wins(self, state: State) -> bool:
        if state.over or state.turn >= self._end:
            return state.winners == (self._seat,)
        if (known := self._known.get(state)) is None:
            if len(self._known) >= self._limit:
                raise TooHard
            known = self._known[state] = self._search(state)
        return known

    def winning_moves(self, state: State) -> Iterator[Move]:
        moves = sorted(self._known_moves(state), key=priority, reverse=True)
        return (move for move in moves if self.wins_with(state, move))

    def _search(self, state: State) -> bool:
        is_ours, moves = state.mover == self._seat, self._known_moves(state)
        if self._undrawn and moves in ([], [Pass()]):
            return False  # Whether a pass is legal depends on the cards drawn.
        if state.step == "action" and state.turn >= self._last_turn:
            moves = self._last_moves(state, moves)
        killer = self._killers.get((state.turn, state.step))
        for move in sorted(moves, key=lambda move: (move != killer, -priority(move))):
            if self.wins_with(state, move) == is_ours:
                self._killers[state.turn, state.step] = move
                return is_ours
        return not is_ours and all(map(self.wins, self._lucky_purchases(state)))

    def _known_moves(self, state: State) -> list[Move]:
        """Returns the legal moves that use no drawn card. The rival may still reserve one."""
        taking = (Buy, Reserve) if state.mover == self._seat else (Buy,)
        return [
            move
            for move in state.legal_moves()
            if not (isinstance(move, taking) and move.card in self._undrawn)
        ]

    def _last_moves(self, state: State, moves: list[Move]) -> list[Move]:
        """Keeps only the moves that matter in the last round: those that score, or else block."""
        player = state.players[state.mover]
        buys: list[Move] = [m for m in moves if isinstance(m, Buy) and m.payment is None]
        if state.mover != self._seat:
            return buys + [move for move in moves if not isinstance(move, Buy)][-1:]
        wanted = state.rules.target - player.points
        if wanted <= 0 or eligible_nobles(state.nobles, player) or moves == [Pass()]:
            return moves
        return [move for move in buys if _points(move) + _VISIT >= wanted]

    def _lucky_purchases(self, state: State) -> Iterator[State]:
        """Yields the positions after the rival buys a drawn card, for each card it could be."""
        if state.step != "action":
            return
        rival = state.players[state.mover]
        drawn = [card for card in chain(rival.reserved, *state.market) if card in self._undrawn]
        for card in self._undrawn.difference(rival.cards) if drawn else ():
            places = [other for other in drawn if other and CARDS[other].level == CARDS[card].level]
            for other in places if places and not shortfall(rival, card) else ():
                world = _swapped(state, card, other)
                buys = (m for m in world.legal_moves() if isinstance(m, Buy) and m.card == card)
                yield from (after(world, move) for move in buys)


def priority(move: Move) -> float:
    """Scores a move for ordering, so that the moves that most often decide are tried first."""
    return _points(move) + 0.5 * isinstance(move, Buy) - 0.25 * isinstance(move, Reserve)


def _points(move: Move) -> int:
    return CARDS[move.card].points if isinstance(move, Buy | Reserve) else 0


def _swapped(state: State, one: int, other: int) -> State:
    swaps: dict[Any, Any] = {one: other, other: one}

    def swap(cards: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(map(swaps.get, cards, cards))

    return state._replace(
        market=tuple(map(swap, state.market)),
        decks=tuple(map(swap, state.decks)),
        players=tuple(player._replace(reserved=swap(player.reserved)) for player in state.players),
    )
