"""What a puzzle is about, read from its solution."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from splendor.analysis.puzzles.collection import Theme
from splendor.rules.moves import Buy, Move, Reserve, ReserveBlind, Take
from splendor.rules.pieces import CARDS
from splendor.rules.state import State
from splendor.rules.turn import after, tokens_left


def themes_of(root: State, line: Sequence[Move]) -> Iterator[Theme]:
    seat, first, states = root.mover, line[0], list(accumulate(line, after, initial=root))
    start, end = root.players[seat], states[-1].players[seat]
    purchases = [
        (move.card, before.players[seat])
        for move, before in zip(line, states)
        if isinstance(move, Buy) and before.mover == seat
    ]
    if end.nobles != start.nobles:
        yield "noble"
    if not root.rules.solo and isinstance(first, Buy | Reserve):
        is_open = first.card not in start.reserved and CARDS[first.card].points
        if is_open and not root.players[1 - seat].shortfall(first.card):
            yield "block"
    if isinstance(first, Reserve | ReserveBlind):
        yield "reserve"
    if isinstance(first, Take) and any(isinstance(move, Buy) for move in root.legal_moves()):
        yield "patience"
    if any(buyer._replace(bonuses=start.bonuses).shortfall(card) for card, buyer in purchases):
        yield "discount"
    if not root.rules.solo and end.points == states[-1].players[1 - seat].points:
        yield "tiebreak"
    if root.rules.solo and tokens_left(states[-1].bank, end) == 1:
        yield "last token"
