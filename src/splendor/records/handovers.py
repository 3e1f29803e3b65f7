"""The `Handover:` header, which says who had a seat before the player that `Player:` names."""

import re
from collections.abc import Container
from typing import cast, get_args

from splendor.records.text import read_value, write_value
from splendor.rules.game import Cause, Game, Handover
from splendor.rules.handovers import bot_named, free_name

_CAUSE = "|".join(get_args(Cause))
_LINE = re.compile(
    rf"player ([1-4]) after step ([0-9]{{1,9}}), ({_CAUSE}), was (person|bot) (.+)",
    re.DOTALL,
)
_UNKNOWN = "Earlier player"


def handover_text(handover: Handover) -> str:
    seat, step, cause, name, was_bot = handover
    who = f"{'bot' if was_bot else 'person'} {write_value(name)}"
    return f"player {seat + 1} after step {step}, {cause}, was {who}"


def read_handover(text: str) -> Handover | None:
    """Returns None if the text is not in the form that `handover_text` writes."""
    if not (found := _LINE.fullmatch(text)):
        return None
    seat, step, cause, kind, who = found.groups()
    return Handover(int(seat) - 1, int(step), cast(Cause, cause), read_value(who), kind == "bot")


def infer_handovers(game: Game, held: Container[int] = ()) -> None:
    """For a record that says only from which turn a bot plays, and may still name the person.

    `held` are the seats known to have been a person's.
    """
    stated = {handover.seat for handover in game.handovers}
    for seat, bot in sorted(game.bots.items()):
        if seat in stated or (bot.from_turn == 1 and seat not in held):
            continue
        step = sum(before.turn + 1 < bot.from_turn for before, _, _ in game.steps())
        if seat not in held and bot_named(game.names[seat]) == bot.name:
            if step:
                game.handovers.append(Handover(seat, step, "played on", _UNKNOWN, False))
            continue
        cause = _cause_of_leaving(bot.name, len(game.names))
        game.handovers.append(Handover(seat, step, cause, game.names[seat], False))
        game.names[seat] = free_name(game, bot.name.title())
    game.handovers.sort(key=lambda handover: handover.step)


def _cause_of_leaving(bot: str, players: int) -> Cause:
    """Only novice follows a resignation, and only in a game of three or four."""
    return "resigned" if bot == "novice" and players > 2 else "replaced"
