"""A game from a position whose decks lie in another order than the usual one."""

from splendor.records.from_position.game import PositionGame
from splendor.rules.deal import SplitMix64, shuffled
from splendor.rules.pieces import CARDS


class ShuffledGame(PositionGame):
    """A record does not hold this order, so whoever stores the game must store the seed too."""

    def __init__(self, game: PositionGame, seed: int) -> None:
        super().__init__(game.setup, game.names)
        self.become(game)
        depth = shuffled(CARDS, SplitMix64(seed).below).index
        self._known = [
            known._replace(decks=tuple(tuple(sorted(deck, key=depth)) for deck in known.decks))
            for known in self._known
        ]
        self._states = [self._stand_ins.fill(known) for known in self._known]
        self._enter(self._states[-1])
