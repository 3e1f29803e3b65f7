"""A game from a position whose decks lie in another order than the usual one."""

from splendor.records.from_position.game import PositionGame
from splendor.rules.deal import SplitMix64, shuffled
from splendor.rules.expansions.posts import Keep


class ShuffledGame(PositionGame):
    """A record does not hold this order, so whoever stores the game must store the seed too."""

    def __init__(self, game: PositionGame, seed: int) -> None:
        super().__init__(game.setup, game.names)
        self.become(game)
        cards = (card for deck in self.rules.decks for card in deck.cards)
        depth = {card: place for place, card in enumerate(shuffled(cards, SplitMix64(seed).below))}
        for at, move in enumerate(self.history):
            if isinstance(move, Keep):  # A card that was put under its deck stays there.
                depth |= dict.fromkeys(self._known[at].offered, max(depth.values()) + 1)
        key = depth.__getitem__
        self._known = [
            known._replace(decks=tuple(tuple(sorted(deck, key=key)) for deck in known.decks))
            for known in self._known
        ]
        self._fill_states()
        self._enter(self._states[-1])
        if self.termination:
            self.terminate(self.termination)
