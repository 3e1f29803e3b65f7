"""Winnable deals, for the commands that offer them."""

from contextlib import suppress

from splendor.analysis import solving
from splendor.cli.inputs import as_bad_input
from splendor.folders import data_folder
from splendor.rules.variant import Rules
from splendor.rules.words import counted
from splendor.solo import codes, shipped
from splendor.solo.challenge import Challenge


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
    """Each is noted, so that none comes twice."""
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
