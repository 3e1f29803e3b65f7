"""Seats that change hands in mid-game, and who played which step."""

from itertools import count

from splendor.rules.game import BotSeat, Cause, Game, Handover

LEAVING: tuple[Cause, ...] = ("resigned", "timeout", "replaced")
"""Whoever leaves has lost, whatever the bot in their seat goes on to do."""


def hand_over(game: Game, seat: int, cause: Cause, name: str, bot: str | None) -> None:
    """From now on `name` plays the seat: that bot, or else a person."""
    game.handovers.append(Handover(seat, game.step_count, cause, *_player(game, seat)))
    game.names[seat] = name
    game.bots.pop(seat, None)
    if bot:
        game.bots[seat] = BotSeat(bot, game.state.turn + 1)


def give_to_bot(game: Game, seat: int, cause: Cause, bot: str) -> None:
    hand_over(game, seat, cause, free_name(game, bot.title()), bot)


def free_name(game: Game, name: str) -> str:
    """Novice, or Novice 2 if there is or was a Novice."""
    people = [handover.name for handover in game.handovers if not handover.was_bot]
    taken = {other.casefold() for other in game.names + people}
    numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(candidate for candidate in numbered if candidate.casefold() not in taken)


def departure(game: Game, seat: int) -> Handover | None:
    """That of the person who has left this seat to a bot."""
    people = [h for h in game.handovers if h.seat == seat and not h.was_bot]
    return people[-1] if people and seat in game.bots and people[-1].cause in LEAVING else None


def player_of(game: Game, seat: int, step: int) -> tuple[str, bool]:
    """The name of whoever had the seat after so many steps, and whether that is a bot."""
    for handover in game.handovers:
        if handover.seat == seat and handover.step > step:
            return handover.name, handover.was_bot
    return _player(game, seat)


def revert_after(game: Game, steps: int) -> None:
    """Give each seat back to whoever had it after so many steps."""
    while game.handovers and game.handovers[-1].step > steps:
        seat, _, _, name, was_bot = game.handovers.pop()
        game.names[seat] = name
        game.bots.pop(seat, None)
        if was_bot:
            game.bots[seat] = BotSeat(bot_named(name))


def bot_named(name: str) -> str:
    """The bot that sits under a name such as Novice 2."""
    first, _, last = name.rpartition(" ")
    return (first if last.isdigit() and first else name).lower()


def _player(game: Game, seat: int) -> tuple[str, bool]:
    return game.names[seat], seat in game.bots
