"""Winnable deals, for the commands that offer them."""

from splendor.cli.inputs import as_bad_input
from splendor.rules.variant import Rules
from splendor.rules.words import counted
from splendor.solo.challenge import Challenge


def winnable_challenge(rules: Rules, seed: int | None) -> Challenge:
    from rich.console import Console

    waiting = "Finding a deal that can be won; the first time takes a while"
    with Console(stderr=True).status(waiting, spinner="line"):
        from splendor.solo.deals import winnable_deal

        with as_bad_input():
            return Challenge(rules, *winnable_deal(rules, seed))


def announcement(challenge: Challenge) -> str:
    how = "The decks were arranged so that this" if challenge.arranged else "This shuffled"
    return f"{how} deal can be won. Par is {counted(challenge.par or 0, 'turn')}."
