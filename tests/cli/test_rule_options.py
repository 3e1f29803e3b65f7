import pytest
import typer
from typer.testing import CliRunner

from splendor.cli.inputs import BadInput
from splendor.cli.rule_options import RuleFlags, with_rule_flags
from splendor.rules.variant import EXPANSIONS, HOUSE_RULES, OPTIONS, Rules


def typed(arguments, options=None):
    app, seen = typer.Typer(), []

    @app.command()
    @with_rule_flags(options or OPTIONS.values())
    def command(flags: RuleFlags, seed: int = 0):
        seen.append(flags)

    CliRunner().invoke(app, arguments.split(), catch_exceptions=False)
    return seen[0] if seen else None


@pytest.mark.parametrize("option", HOUSE_RULES, ids=lambda option: option.name)
def test_every_house_rule_has_a_flag(option):
    value = next(choice for choice in option.choices if choice != option.default)
    flags = typed(option.flag if value is True else f"{option.flag} {value}")
    assert flags.rules().house_rules == {option.name: (value,) if option.is_list else value}


@pytest.mark.parametrize(
    ("arguments", "expansions"),
    [
        ("--expansions Orient,cities", ("cities", "orient")),
        ("--expansions orient --expansions cities", ("cities", "orient")),
        ("--expansions all", EXPANSIONS),
    ],
)
def test_expansions_are_a_list(arguments, expansions):
    assert typed(arguments).rules().expansions == expansions


def test_flags_hold_only_what_was_typed():
    assert typed("--seed 1") == {} and typed("--target 15") == {"target": 15}
    assert typed("--solo HARD").rules() == Rules("hard", "points")
    assert typed("--solo hard", HOUSE_RULES) is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--goal cards", "add --solo"),
        ("--target 0", "1 to 99"),
        ("--expansions cities,moon", "moon"),
        ("--solo easy --expansions posts", "2 to 4 players"),
    ],
)
def test_a_bad_value_is_bad_input(arguments, cause):
    with pytest.raises(BadInput, match=cause):
        typed(arguments).rules()
