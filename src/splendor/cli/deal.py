"""The command `splendor deal`, and the winnable deals that `splendor play` also offers."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from splendor.analysis import solving
from splendor.cli.inputs import BadInput, Seed, as_bad_input
from splendor.cli.output import print_record
from splendor.cli.rule_options import RuleFlags, with_rule_flags
from splendor.folders import data_folder
from splendor.rules.deal import shuffle_deal
from splendor.rules.variant import OPTIONS, SOLO_LEVELS, Rules
from splendor.rules.words import counted
from splendor.solo import codes, shipped
from splendor.solo.challenge import Challenge


@with_rule_flags(option for option in OPTIONS.values() if option.in_solo)
def deal(
    solo: Annotated[str, typer.Option(metavar="|".join(SOLO_LEVELS), help=OPTIONS["solo"].help)],
    flags: RuleFlags,
    seed: Seed = None,
    winnable: Annotated[
        bool, typer.Option("--winnable", help="A deal that is proven winnable, with its par.")
    ] = False,
    solution: Annotated[
        bool, typer.Option("--solution", help="With --winnable: play the winning line too.")
    ] = False,
) -> None:
    """Print a solo deal as a record."""
    rules = flags.rules(solo=solo)
    if solution and not winnable:
        raise BadInput("only a winnable deal comes with a solution; add --winnable")
    if winnable:
        challenge = winnable_challenge(rules, seed)
        print(announcement(challenge), file=sys.stderr)
    else:
        challenge = Challenge(rules, shuffle_deal(1, seed))
    print_record(challenge.solved("Solo") if solution else challenge.new_game("Solo"))


def winnable_challenge(rules: Rules, seed: int | None) -> Challenge:
    if seed is None and not dealer_is_compiled() and (challenge := _from_stock(rules)):
        return challenge

    from rich.console import Console

    waiting = "Finding a deal that can be won; the first time takes a while"
    with Console(stderr=True).status(waiting, spinner="line"), as_bad_input():
        return solving.winnable_challenge(rules, seed)


def dealer_is_compiled() -> bool:
    from splendor.engine.precompile import solver_is_compiled

    return solver_is_compiled()


def _from_stock(rules: Rules) -> Challenge | None:
    """Returns a shipped deal that this user has not had yet, and notes that they now have."""
    notes, dealt = data_folder() / "dealt-from-stock.txt", ""
    with suppress(OSError):
        dealt = notes.read_text("ascii", "ignore")
    for challenge in shipped.stock(rules):
        if (code := codes.encode(challenge)) not in dealt:
            with suppress(OSError):
                notes.parent.mkdir(parents=True, exist_ok=True)
                with notes.open("a", encoding="ascii") as file:
                    print(code, file=file)
            return challenge
    return None


def announcement(challenge: Challenge) -> str:
    how = "The decks were arranged so that this" if challenge.arranged else "This shuffled"
    return f"{how} deal can be won. Par is {counted(challenge.par or 0, 'turn')}."
