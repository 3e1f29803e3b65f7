"""Measures the luck of a draw: the chances with the card that came, less their mean over all cards.

Each card of the deck gets the same short search, whichever of them came. So luck averages exactly
zero over the cards that could have come, however wrong those searches are.
"""

from statistics import fmean

from splendor.analysis.chances import calibrated
from splendor.analysis.reviews.proofs import sure_winner
from splendor.engine.game import convert
from splendor.engine.layouts import layout_in
from splendor.engine.search.configs import default_config
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.rules.facts import card_drawn
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.pieces import deck_of
from splendor.rules.position import replaced
from splendor.rules.state import State
from splendor.rules.turn import after

CARD_SEARCH = 12
"""Each card that could have come is searched with this many simulations."""


def luck_at(game: Game, at: int) -> list[float]:
    """Returns each seat's luck in a step. An unnamed card brings none, nor any in a won game."""
    before, move, then = next(game.steps(at))
    drawn = card_drawn(game.facts(at))
    if drawn is None or drawn < 0 or then.over or sure_winner(game, at + 1) is not None:
        return [0.0] * len(before.players)
    row = deck_of(drawn).row
    decks = tuple(tuple(sorted(deck)) for deck in before.decks)
    cards = sorted({*decks[row], drawn})
    chances = {}
    for card in cards:
        # The card changes places with the top one, so that later draws differ as little as can be.
        deck = (card, *(cards[0] if other == card else other for other in cards[1:]))
        chances[card] = _chances_after(before._replace(decks=replaced(decks, row, deck)), move)
    return [came - fmean(each) for came, each in zip(chances[drawn], zip(*chances.values()))]


def _chances_after(state: State, move: Move) -> list[float]:
    """Searches with all reserves face up, so that a blind one counts when it is drawn."""
    packed, seats = convert.pack(after(state, move)), len(state.players)
    packed["blind"] = 0
    search = SearchRun(
        packed, Budget(CARD_SEARCH), default_config(seats, layout_in(packed)), seed=0
    )
    search.simulate(CARD_SEARCH)
    return calibrated(search.chances()[:seats], packed, CARD_SEARCH)
