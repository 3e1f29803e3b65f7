"""Made-up positions with expansions.

The market is 1-4, 41-44 and 71-74, and with the Orient also 91, 92, 101, 102, 111 and 112. Level 1
has the diamond cards 1-8, sapphires 9-16, emeralds 17-24, rubies 25-32 and onyx 33-40.
"""

from functools import reduce

from helpers import tokens

from splendor import ALL_CARDS, Game
from splendor.rules.deal import Deal
from splendor.rules.pieces import LETTERS, plus
from splendor.rules.position import Player, Stronghold
from splendor.rules.variant import EXPANSIONS, Rules

ALL = " ".join(EXPANSIONS)
_CARDS_OF = {"W": (5, 6, 7, 45, 46), "U": range(9, 16), "G": range(17, 24), "R": range(25, 32)}
_CARDS_OF["K"] = range(33, 40)


def owner(held="", gems="", cards=(), *, copies=None, reserved=(), posts=(), points=None):
    """Returns a player with a plain card for each letter of `gems`, and also these `cards`."""
    copies = tuple(sorted((card, LETTERS.index(gem)) for card, gem in (copies or {}).items()))
    plain = [card for gem, ids in _CARDS_OF.items() for card in ids[: gems.count(gem)]]
    cards = (*plain, *cards, *dict(copies))
    player = Player(tokens(held), cards, tuple(reserved), (False,) * len(reserved))
    player = player._replace(copies=copies, posts=tuple(posts))
    return player._replace(
        bonuses=reduce(plus, map(player.bonuses_of, cards), player.bonuses),
        points=sum(ALL_CARDS[card].points for card in cards) if points is None else points,
    )


def table(expansions, *players, towers=(), bank=None, target=15, **fields):
    """Returns a game in which the first player is to move. `towers` are (card, seat, count)."""
    rules = Rules(expansions=expansions, target=target)
    players = (*players, *[owner()] * (2 - len(players)))
    has_cities = "cities" in rules.expansions
    deal = Deal(
        tuple(deck.cards for deck in rules.decks), *([(), (1, 5, 9)] if has_cities else [()])
    )
    game = Game.from_deal(rules, ["Ann", "Ben", "Cy", "Di"][: len(players)], deal)
    held = {card for player in players for card in player.cards + player.reserved}
    decks = tuple(tuple(card for card in deck if card not in held) for deck in game.state.decks)
    made_up = {"players": players, "decks": decks}
    made_up["strongholds"] = tuple(sorted(Stronghold(*each) for each in towers))
    if bank is not None:
        made_up["bank"] = tokens(bank)
    game._states[0] = game.state._replace(**made_up | fields)
    game._enter(game._states[0])
    return game


def played(game, *moves):
    for move in moves:
        game.play(move)
    return game
