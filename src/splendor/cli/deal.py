import sys
from typing import Annotated

import typer

from splendor.cli.dealing import announcement, winnable_challenge
from splendor.cli.inputs import LEVEL_HELP, BadInput, Goal, Seed, Takes, Target, rules_from
from splendor.cli.output import print_record
from splendor.rules.deal import shuffle_deal
from splendor.solo.challenge import Challenge


def deal(
    solo: Annotated[str, typer.Option(metavar="LEVEL", help=LEVEL_HELP)],
    goal: Goal = None,
    seed: Seed = None,
    winnable: Annotated[
        bool, typer.Option("--winnable", help="A deal that is proven winnable, with its par.")
    ] = False,
    solution: Annotated[
        bool, typer.Option("--solution", help="With --winnable: play the winning line too.")
    ] = False,
    target: Target = None,
    takes: Takes = None,
) -> None:
    """Print a solo deal as a record."""
    rules = rules_from(solo, goal, target, takes)
    if solution and not winnable:
        raise BadInput("only a winnable deal comes with a solution; add --winnable")
    if winnable:
        challenge = winnable_challenge(rules, seed)
        print(announcement(challenge), file=sys.stderr)
    else:
        challenge = Challenge(rules, shuffle_deal(1, seed))
    print_record(challenge.solved("Solo") if solution else challenge.new_game("Solo"))
