"""Measures the luck of a draw: the chances with the card that came, less their mean over all cards.

Each card of the deck gets the same short search, whichever of them came. So luck averages exactly
zero over the cards that could have come, however wrong those searches are. If a step draws several
cards, each is measured in turn, with those before it as they came, and their luck is added up.
"""

from itertools import islice
from statistics import fmean

from splendor.analysis.chances import calibrated
from splendor.analysis.reviews.proofs import sure_winner
from splendor.engine.game import convert
from splendor.engine.game.layouts import layout_in
from splendor.engine.search.configs import default_config
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.rules.facts import Drew
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.pieces import DECKS
from splendor.rules.position import replaced
from splendor.rules.state import State
from splendor.rules.turn import after

CARD_SEARCH = 12
"""Each card that could have come is searched with this many simulations."""


def luck_at(game: Game, at: int) -> list[float]:
    """Returns each seat's luck in a step. An unnamed card brings none, nor any in a won game."""
    before, move, then = next(game.steps(at))
    draws = [fact for fact in game.facts(at) if isinstance(fact, Drew) and fact.card > 0]
    luck = [0.0] * len(before.players)
    if not draws or then.over or sure_winner(game, at + 1) is not None:
        return luck
    decks, under = tuple(tuple(sorted(deck)) for deck in before.decks), _put_under(game, at)
    for place, draw in enumerate(draws):
        row = DECKS[draw.deck].row
        earlier = [each.card for each in draws[:place] if each.deck == draw.deck]
        cards = sorted({*decks[row], draw.card}.difference(earlier))
        ways = {card: replaced(decks, row, (*earlier, *_on_top(card, cards))) for card in cards}
        decks = ways[draw.card]
        if draw.card not in under:  # Once a deck is down to such cards, their order is fixed.
            chances = {
                card: _chances_after(before._replace(decks=way), move)
                for card, way in ways.items()
                if card not in under
            }
            means = map(fmean, zip(*chances.values()))
            luck = [old + (came - mean) for old, came, mean in zip(luck, chances[draw.card], means)]
    return luck


def _on_top(card: int, cards: list[int]) -> list[int]:
    """Swaps a card with the top one, so that later draws differ as little as can be."""
    return [card, *(cards[0] if other == card else other for other in cards[1:])]


def _put_under(game: Game, steps: int) -> set[int]:
    """Returns the cards that went under their decks in the first steps, by trading post 4."""
    return {
        card
        for before, _, then in islice(game.steps(), steps)
        if before.step == "keep"
        for card in before.offered
        if card not in then.players[before.mover].reserved
    }


def _chances_after(state: State, move: Move) -> list[float]:
    """Searches with all reserves face up, so that a blind one counts when it is drawn."""
    packed, seats = convert.pack(after(state, move)), len(state.players)
    packed["blind"] = 0
    search = SearchRun(
        packed, Budget(CARD_SEARCH), default_config(seats, layout_in(packed)), seed=0
    )
    search.simulate(CARD_SEARCH)
    return calibrated(search.chances()[:seats], packed, CARD_SEARCH)
