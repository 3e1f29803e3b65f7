"""Turns a record into the tree that the analysis board holds, which has one node for each step."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from splendor import Game, dumps
from splendor.records import tree
from splendor.rules.game import Turn, Variation
from splendor.server.boards import move_json
from splendor.server.infra.errors import as_invalid
from splendor.server.schemas import Move
from splendor.server.studies.study import LARGEST_STUDY

ROOT = 0


class Node(TypedDict):
    """Holds one step. The start is node 0, and the nodes of the list are numbered from 1."""

    parent: int
    continues: bool
    """This is true if the step continues its parent's line, and false if it begins a variation."""
    step: str
    """This is the step as a record spells it, without its mark."""
    turn: int
    """This is the number of its turn in the record."""
    move: Move
    mark: str
    comment: str


class Tree(TypedDict):
    record: str
    """This is the whole record, as the program writes it."""
    comment: str
    """This is the comment on the whole game."""
    nodes: list[Node]
    deepest_nesting: int
    largest_record: int
    """A study's record may have this many bytes, and its variations may be nested so deep."""


def tree_of(game: Game) -> Tree:
    """Returns the tree. Lines that begin with the same steps share their nodes."""
    with as_invalid():
        record = dumps(game)
    nodes = _Nodes()
    start = tree.branch(game, 1)
    nodes.add(start.copy(), tree.turns(game), ROOT, continues=True)
    for line in tree.early_variations(game):
        nodes.add(start.copy(), line, ROOT)
    return {
        "record": record,
        "comment": game.comments.get(0, ""),
        "nodes": nodes.listed,
        "deepest_nesting": tree.DEEPEST_NESTING,
        "largest_record": LARGEST_STUDY,
    }


class _Nodes:
    def __init__(self) -> None:
        self.listed: list[Node] = []
        self._numbers: dict[tuple[int, str], int] = {}

    def add(self, game: Game, line: Sequence[Turn], at: int, continues: bool = False) -> None:
        """Plays a line from the node `at`, and adds its nodes before those of its variations."""
        forks: list[tuple[Game, tuple[Variation, ...], int]] = []
        for turn in line:
            if turn.variations:
                forks.append((game.copy(), turn.variations, at))
            for step in turn.steps:
                before, text = game.state, str(step._replace(mark=""))
                tree.play_step(game, step.move, step.drawn)
                if (at, text) not in self._numbers:
                    self.listed.append(
                        {
                            "parent": at,
                            "continues": continues,
                            "step": text,
                            "turn": turn.number,
                            "move": move_json(before, step.move),
                            "mark": "",
                            "comment": "",
                        }
                    )
                    self._numbers[at, text], continues = len(self.listed), True
                at = self._numbers[at, text]
                node = self.listed[at - 1]
                node["mark"] = node["mark"] or step.mark
            node["comment"] = "\n".join(filter(None, [node["comment"], turn.comment]))
        for position, variations, start in forks:
            for variation in variations:
                self.add(position.copy(), variation, start)
