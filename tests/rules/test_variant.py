"""`Rules` has one serialised form, and every option takes part in it."""

import pytest

from splendor import Game
from splendor.rules.variant import HOUSE_RULES, OPTIONS, Rules

VARIANTS = [Rules(), Rules("hard", "both", 21)]
VARIANTS += [Rules(**{option.name: option.choices[-1]}) for option in HOUSE_RULES]


@pytest.mark.parametrize("rules", VARIANTS, ids=str)
def test_rules_come_back_from_json_and_from_a_records_headers(rules):
    assert list(rules.to_json()) == [name for name in OPTIONS if getattr(rules, name) != ()]
    assert Rules.from_json(rules.to_json()) == rules
    read = Rules()
    for header, text in rules.to_headers().items():
        read = read.with_header(header, text)
    assert read == rules


def test_absent_options_have_their_defaults():
    assert Rules.from_json({"solo": "easy", "target": None, "seats": []}) == Rules("easy", "points")
    assert Rules("easy", "points", takes="up-to-three").house_rules == {"takes": "up-to-three"}


def test_a_switch_may_be_a_number_but_not_a_word():
    assert Rules.from_json({"extra_nobles": 1}).to_json()["extra_nobles"] is True
    with pytest.raises(ValueError, match="'no' is no extra nobles rule"):
        Game(extra_nobles="no")


def test_a_misspelt_house_rule_is_refused():
    with pytest.raises(TypeError, match="'taget'"):
        Game(taget=21)
