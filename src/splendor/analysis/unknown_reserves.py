"""Analyses for a mover whose blind reserve was not seen by the person who entered the game.

The position holds a placeholder for it. The search guesses only at cards hidden from the mover, so
here each move is searched with several cards in the placeholder's place.
"""

from collections.abc import Callable, Set
from itertools import takewhile
from statistics import fmean
from typing import Any

from splendor.analysis.best_moves import Analyser
from splendor.analysis.lines import Line
from splendor.rules.moves import Move
from splendor.rules.pieces import CARDS
from splendor.rules.state import View

HANDS = 8


class AveragingAnalyser(Analyser):
    """Its chances are means over the cards that the `unknown` reserves might be."""

    def __init__(
        self, view: View, unknown: Set[int], stop: Callable[[], bool] = bool, weights: Any = None
    ) -> None:
        super().__init__(view, stop, weights)
        self._unknown = unknown
        guesses = (_guessed(view, unknown, number) for number in range(HANDS))
        self._guesses = [(guess, Analyser(guess, stop, weights)) for guess in guesses]

    def candidates(self, simulations: int, most: int) -> list[Line]:
        """Buying an unknown card is left out, unless there is no other move."""
        found = super().candidates(simulations, most + len(self._unknown))
        known = [line for line in found if not _takes(line.move, self._unknown)]
        if not known:  # The search looks no further than a placeholder that wins at once.
            moves = [move for move in self._view.legal_moves() if not _takes(move, self._unknown)]
            lines = (self.evaluate_move(move, simulations // len(moves)) for move in moves)
            known = sorted(lines, key=lambda line: -line.value)
        return (known or found)[:most]

    def evaluate_move(
        self, move: Move, simulations: int, seed: int = 1, with_continuation: bool = False
    ) -> Line:
        lines = [
            analyser.evaluate_move(move, max(1, simulations // HANDS), seed + number)
            for number, (guess, analyser) in enumerate(self._guesses)
            if move in guess.legal_moves()
        ]
        # The continuation is searched with the placeholder, so it is cut where that card is bought.
        plain = super().evaluate_move(move, max(1, simulations // 2), seed, with_continuation)
        lines = lines or [plain]
        known = takewhile(lambda later: not _takes(later, self._unknown), plain.continuation)
        chances = [fmean(each) for each in zip(*(line.chances for line in lines))]
        return Line(move, chances, list(known), fmean(line.value for line in lines))


def _takes(move: Move, cards: Set[int]) -> bool:
    return move.named_card in cards


def _guessed(view: View, unknown: Set[int], number: int) -> View:
    """Returns one of `HANDS` views, whose guesses are spread evenly from near to out of reach."""
    me, unseen = view.players[view.mover], view.unseen()
    for card in unknown:
        unseen[CARDS[card].level - 1].append(card)
    hand = list(me.reserved)
    for place, card in enumerate(hand):
        if card in unknown:
            cards = unseen[CARDS[card].level - 1]
            cards.sort(key=lambda other: (me.shortfall(other), other))
            rank = (number + 3 * place) % HANDS  # Two unknown cards are not both good or both bad.
            hand[place] = cards.pop(int((rank + 0.5) * len(cards) / HANDS))
    players = list(view.players)
    players[view.mover] = me._replace(reserved=tuple(hand))
    return view._replace(players=tuple(players))
