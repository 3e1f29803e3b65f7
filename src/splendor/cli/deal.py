from typing import Annotated

import typer

from splendor import Game, dumps
from splendor.cli.inputs import LEVEL_HELP, Goal, Seed, Takes, Target, rules_from
from splendor.rules.deal import shuffle_deal


def deal(
    solo: Annotated[str, typer.Option(metavar="LEVEL", help=LEVEL_HELP)],
    goal: Goal = None,
    seed: Seed = None,
    target: Target = None,
    takes: Takes = None,
) -> None:
    """Print a solo deal as a record."""
    rules = rules_from(solo, goal, target, takes)
    print(dumps(Game.from_deal(rules, ["Solo"], shuffle_deal(1, seed))), end="")
