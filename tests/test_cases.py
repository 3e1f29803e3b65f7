"""Whole games with expected results. SPLENDOR_CASES names a larger file to run as well."""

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
