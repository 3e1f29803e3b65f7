"""A short game whose grades no change of the weights can move."""

from splendor import Game, dumps

MOVES = [
    *("take UGK", "take WW", "take URK", "take WGR", "take UGK", "take WUR", "reserve deck3"),
    *("reserve deck3", "buy 24", "reserve deck2"),
]
MISSED_AT, WINNING_MOVE = 7, "buy 32"
"""After this many steps Ben could win at once. He does not, and Ann wins."""


def record():
    game = Game(["Ann", "Ben"], seed=4, target=1)
    for move in MOVES:
        game.play(move)
    return dumps(game)
