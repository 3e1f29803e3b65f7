"""Runs the proof search from Python, within a budget of nodes, so that its results repeat.

To try every card that could be drawn would multiply the work by about 25 at each draw. So hidden
cards stay undecided: the proving seat may not buy them, while a rival may buy each as any card that
it could be. A win under that handicap holds whatever is drawn.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from splendor.engine.compile.jit import records
from splendor.engine.game import convert
from splendor.engine.game.position import POSITION
from splendor.engine.proof.search import UNDECIDED, WINS, prove
from splendor.engine.proof.workspace import MOST_STEPS, MOST_TURNS, WORKSPACE
from splendor.rules.moves import Move
from splendor.rules.pieces import CARDS
from splendor.rules.state import State, View
from splendor.rules.variant import BONUS_GOAL

_LARGEST_TABLE = 1 << 20
"""The transposition table has at most this many entries, of 8 bytes each."""
_FIRST_SHARE = 200
"""Each move first gets this many nodes. Those still undecided then get twice as many, and so on."""
_NEAR = 8
"""A win is looked for once a seat's points and cards together are within this of the target."""


def win_is_near(view: View) -> bool:
    """Says whether a proof is worth trying. Early in a game this spares compiling the search."""
    player, rules = view.player, view.rules
    if rules.expansions:  # The proof search knows only the base game.
        return False
    if rules.needs_bonuses and sum(max(0, BONUS_GOAL - n) for n in player.bonuses) > MOST_TURNS:
        return False
    return not rules.needs_points or player.points + len(player.cards) + _NEAR >= rules.target


class Prover:
    """Searches for an unshared win of one seat, by the end of the round of its `turns`-th turn.

    A turn of that seat which is under way counts as the first. Given a `View`, a win holds against
    every reply and every draw, but a failure means only that no proof was found. Given a `State`,
    everyone sees all cards, and a failure with one or two players means that there is no win.
    """

    def __init__(self, root: View | State, nodes: int, seat: int | None = None) -> None:
        self.nodes_left = nodes
        self._root, self._seat = root, root.mover if seat is None else seat
        self._line = records(POSITION, MOST_STEPS)
        self._words = self._line.view(np.int64).reshape(MOST_STEPS, -1)
        self._table = np.zeros(min(_LARGEST_TABLE, 1 << nodes.bit_length()), np.int64)
        self._work = records(WORKSPACE, 1)[0]
        self._work["seat"], self._work["decks_are_known"] = self._seat, isinstance(root, State)
        self._packed = convert.pack(root) if isinstance(root, State) else self._hiding(root)
        self._children: dict[Move, Any] = {}

    def wins(self, turns: int, move: Move | None = None) -> bool | None:
        """Says whether the seat wins, after `move` if given. Returns None if the nodes run out."""
        return self._search(turns, move, self.nodes_left)

    def winning_moves(self, turns: int, moves: Sequence[Move]) -> Iterator[Move]:
        """Yields those of the moves that are proven to win, the easiest proofs first."""
        share = _FIRST_SHARE
        if self._search(turns, None, share) is False:
            return
        while moves and self.nodes_left > 0:
            undecided = []
            for move in moves:
                if wins := self._search(turns, move, share):
                    yield move
                elif wins is None:
                    undecided.append(move)
            moves, share = undecided, 2 * share

    def shortest_wins(self, moves: Sequence[Move]) -> Iterator[tuple[int, Move]]:
        """Yields the fewest turns in which any of the moves wins, with each move that does so."""
        for turns in range(1, MOST_TURNS + 1):
            move = None
            for move in self.winning_moves(turns, moves):
                yield turns, move
            if move:
                return

    def _search(self, turns: int, move: Move | None, nodes: int) -> bool | None:
        if not 0 <= turns <= MOST_TURNS:
            raise ValueError(f"a proof looks up to {MOST_TURNS} turns ahead, not {turns}")
        if (nodes := min(nodes, self.nodes_left)) <= 0:
            return None
        mover, rounds = self._root.mover, turns + (self._root.mover > self._seat)
        self._work["end"] = int(self._packed["turn"]) - mover + rounds * len(self._root.players)
        self._work["nodes_left"] = nodes
        self._line[0] = self._after(move) if move else self._packed
        result = prove(self._work, self._line, self._words, self._table)
        self.nodes_left -= nodes - int(self._work["nodes_left"])
        return None if result == UNDECIDED else result == WINS

    def _after(self, move: Move) -> Any:
        if move not in self._children:
            child = self._children[move] = self._packed.copy()
            for action in convert.actions_of(move, self._root, self._packed):
                convert.play(child, action)
        return self._children[move]

    def _hiding(self, view: View) -> Any:
        """Packs a view, with one stand-in for all the hidden cards of each deck."""
        packed, shown_as = convert.pack_view(view), np.arange(len(CARDS) + 1)
        unseen: list[int] = []
        for deck, cards in enumerate(view.unseen()):
            shown_as[cards] = self._work["stand_ins"][deck] = min(cards, default=0)
            unseen += cards
        self._work["unseen"][: len(unseen)], self._work["unseen_count"] = unseen, len(unseen)
        for field in ("decks", "hands"):
            packed[field] = shown_as[packed[field]]
        return packed
