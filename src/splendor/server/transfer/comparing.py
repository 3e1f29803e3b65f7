"""Compares a game or a study in a file with the one of the same key that the player has here."""

from typing import Literal

from splendor.records.from_position.game import PositionGame
from splendor.rules.game import Game
from splendor.server.studies.nodes import ROOT, tree_of

Relation = Literal["same", "behind", "ahead", "diverged"]
"""Says how the file's version stands to the one here. If it is ahead, it holds all of that one."""


def compare_games(incoming: Game, here: Game) -> Relation:
    return _relation(_continues(incoming, here), _continues(here, incoming))


def compare_studies(incoming: Game, here: Game) -> Relation:
    theirs, ours = _contents(incoming), _contents(here)
    return _relation(theirs >= ours, ours >= theirs)


def _relation(file_holds_all: bool, here_holds_all: bool) -> Relation:
    if here_holds_all:
        return "same" if file_holds_all else "behind"
    return "ahead" if file_holds_all else "diverged"


def _continues(later: Game, earlier: Game) -> bool:
    if (later.rules, later.deal) != (earlier.rules, earlier.deal):
        return False
    if earlier.over:
        return (later.history, later.termination) == (earlier.history, earlier.termination)
    return later.history[: earlier.step_count] == earlier.history


def _contents(study: Game) -> set[object]:
    """Returns everything that a study says: its start, and each line, mark and comment."""
    tree = tree_of(study)
    setup = study.setup if isinstance(study, PositionGame) else None
    facts: set[object] = {repr((study.rules, study.deal, setup, study.names)), *study.headers}
    lines: dict[int, tuple[str, ...]] = {ROOT: ()}
    notes = [(lines[ROOT], tree["comment"])]
    for number, node in enumerate(tree["nodes"], 1):
        line = lines[number] = (*lines[node["parent"]], node["step"])
        facts.add(line)
        notes += [(line, node["mark"]), (line, node["comment"])]
    return facts | {(line, text) for line, note in notes for text in note.splitlines()}
