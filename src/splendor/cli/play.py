"""The command `splendor play`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from splendor.bots.ladder import NAMES, NET
from splendor.cli.deal import announcement, dealer_is_compiled, winnable_challenge
from splendor.cli.inputs import BadInput, Seed, read_record
from splendor.cli.rule_options import RuleFlags, warn_of_unused, with_rule_flags
from splendor.rules.words import listed

BOTS = listed([*NAMES, f"{NET}FILE"], "or")


@with_rule_flags()
def play(
    flags: RuleFlags,
    file: Annotated[Path | None, typer.Argument(help="A record to go on with.")] = None,
    player: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Seat a person; repeat for more.")
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="LEVEL", help=f"Seat a bot: {BOTS}; repeat for more."),
    ] = None,
    first: Annotated[
        str | None, typer.Option(metavar="WHO", help="Who starts: a name, a number or 'random'.")
    ] = None,
    seed: Seed = None,
    shuffle: Annotated[
        bool, typer.Option("--shuffle", help="In solo, a plain shuffle, which may not be winnable.")
    ] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the latest unfinished game.")
    ] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the game in this new file.")
    ] = None,
) -> None:
    """Play in the terminal. Without options it asks what to play."""
    from splendor.cli.terminal import saving, setup
    from splendor.cli.terminal.game_loop import TerminalGame
    from splendor.cli.terminal.screen import Screen
    from splendor.engine.background import compiling

    screen = Screen()
    people, bots = player or [], [n if n.startswith(NET) else n.lower() for n in bot or []]
    if save:
        saving.check_new(save)
    if file or resume:
        if flags or people or bots or shuffle or first is not None:
            raise BadInput("a saved game has its own seats and rules; leave out those options")
        file = file or saving.latest_unfinished()
        if file is None:
            raise BadInput("there is no unfinished game to resume; start one with 'splendor play'")
        game = read_record(file)
    else:
        rules = flags.rules()
        if not (rules.solo or people or bots):
            answers, people, bots = setup.ask(screen, has_expansions=bool(rules.expansions))
            rules = flags.rules(**answers)
        warn_of_unused(rules)
        game = setup.new_game(rules, people, bots, first, seed)
        if game.rules.solo and seed is None and not shuffle:
            challenge = winnable_challenge(game.rules, None)
            game = challenge.new_game(game.names[0])
            screen.say(announcement(challenge))
    # The engine compiles while the player thinks, so that hints and the next deal come sooner.
    with compiling() if game.rules.solo and not dealer_is_compiled() else nullcontext():
        TerminalGame(game, screen, saving.Autosave(game, save, source=file), seed).run()
