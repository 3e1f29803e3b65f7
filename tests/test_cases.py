"""Whole games with expected results. They run when SPLENDOR_CASES names their file."""

import json
import os
from pathlib import Path

import pytest
from helpers import assert_subset, cases

import splendor


@pytest.mark.parametrize("case", cases())
def test_every_legal_list_and_the_final_position_agree(case):
    game = splendor.loads(case["record"])
    for step in case["steps"]:
        if "legal" in step:
            assert sorted(map(str, game.legal_moves())) == step["legal"]
        game.play(step["play"])
    assert_subset(case["final"], game.view(0).to_json())


def cases_in(*names):
    """Returns the cases of the files with these names, which lie beside that of the games."""
    if not (games := os.environ.get("SPLENDOR_CASES")):
        return [pytest.param(None, marks=pytest.mark.skip("SPLENDOR_CASES names no file of games"))]
    files = [Path(games).with_name(name) for name in names]
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    return [pytest.param(case, id=case["name"]) for case in map(json.loads, lines)]


@pytest.mark.parametrize("case", cases_in("expansions.jsonl"))
def test_games_with_expansions_agree(case):
    game = splendor.loads(case["record"])
    for step in case["steps"]:
        if "legal" in step:  # These lists name each card that can be bought once.
            legal = {f"buy {m.card}" if m.kind == "buy" else str(m) for m in game.legal_moves()}
            assert sorted(legal) == step["legal"]
        game.play(step["play"])
    assert_subset(case["final"], game.view(0).to_json())


@pytest.mark.parametrize("case", cases_in("typed.jsonl", "misread.jsonl"))
def test_a_typed_record_reads_as_it_means_or_is_refused_with_its_line(case):
    try:
        game = splendor.loads(case["text"])
    except splendor.RecordError as error:
        assert case["may_refuse"] and error.line, error
        return
    read = {"names": game.names, "target": game.rules.target, "moves": [*map(str, game.history)]}
    assert read == {key: case[key] for key in read}
