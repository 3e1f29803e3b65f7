"""Analyses for a mover whose blind reserve was not seen by the person who entered the game.

The engine guesses only at cards that are hidden from the mover. So here each move is searched with
several guesses at the mover's own hand, and at any unnamed cards that trading post 4 offers them.
"""

from collections.abc import Callable
from itertools import takewhile
from statistics import fmean
from typing import Any

from splendor.analysis.best_moves import Analyser
from splendor.analysis.lines import Line, in_guess
from splendor.rules.moves import Move
from splendor.rules.payments import can_buy, shortfall
from splendor.rules.pieces import deck_of
from splendor.rules.position import replaced
from splendor.rules.state import View

HANDS = 8


def analyser_for(
    view: View, stop: Callable[[], bool] = bool, weights: Any = None, cores: int = 1
) -> Analyser:
    has_unknown = any(card < 0 for card in (*view.player.reserved, *view.offered))
    return (_AveragingAnalyser if has_unknown else Analyser)(view, stop, weights, cores)


class _AveragingAnalyser(Analyser):
    """Its chances are means over the guesses. Its lines come from a hand that is out of reach."""

    def __init__(self, view: View, stop: Callable[[], bool], weights: Any, cores: int) -> None:
        super().__init__(_guessed(view, lambda place: 1), stop, weights, cores)
        self._known, self._moves = view, view.legal_moves()
        self._guessed = set(self.view.player.reserved) - set(view.player.reserved)
        self._analysers = [Analyser(_spread(view, n), self._stop, weights) for n in range(HANDS)]

    def candidates(self, simulations: int, most: int) -> list[Move]:
        if self._known.offered:
            return [line.move for line in self._ranked(self._moves, simulations // 2)[:most]]
        found = super().candidates(simulations, most + len(self._guessed))
        known = [move for move in found if move in self._moves]
        if not known:  # The search looks no further than a guessed card that wins at once.
            lines = self._ranked(self._moves, simulations // len(self._moves))
            known = [line.move for line in lines]
        return known[:most]

    def favourite(self, simulations: int) -> Line:
        return self.evaluate_move(self.candidates(simulations, 1)[0], simulations // 2, seed=0)

    def evaluate_move(
        self, move: Move, simulations: int, seed: int = 1, with_continuation: bool = False
    ) -> Line:
        lines = [
            analyser.evaluate_move(guess, max(1, simulations // HANDS), seed + number)
            for number, analyser in enumerate(self._analysers)
            if (guess := in_guess(move, self._known, analyser.view)) in analyser.view.legal_moves()
        ]
        if in_guess(move, self._known, self.view) != move:  # What follows depends on the card.
            return _mean(move, lines, [])
        if move not in self.view.legal_moves():  # It is a pass, but any guess could be bought.
            move_instead = self.view.legal_moves()[0]
            return super().evaluate_move(move_instead, simulations, seed)._replace(move=move)
        plain = super().evaluate_move(move, max(1, simulations // 2), seed, with_continuation)
        known = takewhile(lambda later: later.named_card not in self._guessed, plain.continuation)
        return _mean(move, lines or [plain], list(known))


def _mean(move: Move, lines: list[Line], continuation: list[Move]) -> Line:
    chances = [fmean(each) for each in zip(*(line.chances for line in lines))]
    return Line(move, chances, continuation, fmean(line.value for line in lines))


def _spread(view: View, number: int) -> View:
    """Returns one of `HANDS` even guesses. Two unknown cards are not both good or both bad."""
    return _guessed(view, lambda place: ((number + 3 * place) % HANDS + 0.5) / HANDS)


def _guessed(view: View, distance: Callable[[int], float]) -> View:
    """Guesses each unknown place of the hand, from the nearest card (0) to the furthest (1)."""
    me, unseen, hand = view.player, view.unseen(), [*view.player.reserved, *view.offered]
    for place, card in enumerate(hand):
        if card < 0:
            cards = unseen[deck_of(card).row]
            cards.sort(key=lambda other: (shortfall(me, other), not can_buy(me, other), other))
            hand[place] = cards.pop(min(len(cards) - 1, int(distance(place) * len(cards))))
    reserved, offered = tuple(hand[: len(me.reserved)]), tuple(hand[len(me.reserved) :])
    players = replaced(view.players, view.mover, me._replace(reserved=reserved))
    return view._replace(players=players, offered=offered)
