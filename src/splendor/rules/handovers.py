"""Seats that change hands in mid-game, and who played which step."""

from itertools import count

from splendor.rules.game import BotSeat, Cause, Game, Handover

LEAVING: tuple[Cause, ...] = ("resigned", "timeout", "replaced")
"""A person who leaves for one of these causes has lost, whatever their bot goes on to do."""


def hand_over(game: Game, seat: int, cause: Cause, name: str, bot: str | None) -> None:
    """Gives a seat to the player called `name`, who is a person if `bot` is None."""
    game.handovers.append(Handover(seat, game.step_count, cause, *_player(game, seat)))
    game.names[seat] = name
    game.bots.pop(seat, None)
    if bot:
        game.bots[seat] = BotSeat(bot, game.state.turn + 1)


def give_to_bot(game: Game, seat: int, cause: Cause, bot: str) -> None:
    hand_over(game, seat, cause, free_name(game, bot.title()), bot)


def free_name(game: Game, name: str) -> str:
    """Returns the name, with a number added ("Novice 2") if it is or was in use in the game."""
    people = [handover.name for handover in game.handovers if not handover.was_bot]
    taken = {other.casefold() for other in game.names + people}
    numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(candidate for candidate in numbered if candidate.casefold() not in taken)


def departure(game: Game, seat: int) -> Handover | None:
    """Returns the handover in which a person left this seat to the bot that now plays it."""
    people = [h for h in game.handovers if h.seat == seat and not h.was_bot]
    return people[-1] if people and seat in game.bots and people[-1].cause in LEAVING else None


def player_of(game: Game, seat: int, step: int) -> tuple[str, bool]:
    """Returns the name of whoever had the seat after `step` steps, and whether that is a bot."""
    for handover in game.handovers:
        if handover.seat == seat and handover.step > step:
            return handover.name, handover.was_bot
    return _player(game, seat)


def revert_after(game: Game, steps: int) -> None:
    """Gives each seat back to whoever had it after the first `steps` steps."""
    while game.handovers and game.handovers[-1].step > steps:
        seat, _, _, name, was_bot = game.handovers.pop()
        game.names[seat] = name
        game.bots.pop(seat, None)
        if was_bot:
            game.bots[seat] = BotSeat(bot_named(name))


def bot_named(name: str) -> str:
    """Returns the bot that a seat's name stands for: "novice" for "Novice 2"."""
    first, _, last = name.rpartition(" ")
    return (first if last.isdigit() and first else name).lower()


def _player(game: Game, seat: int) -> tuple[str, bool]:
    return game.names[seat], seat in game.bots
