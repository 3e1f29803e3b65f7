"""Reads the arguments and the key of `splendor connect`."""

import os
import re
import signal
from typing import Annotated

import typer

from splendor.bots.specs import FORMS, parse_spec, split_label
from splendor.bots.wire import KEY_PREFIX
from splendor.cli.inputs import BadInput, as_bad_input
from splendor.rules.words import listed

KEY_VARIABLE = "SPLENDOR_KEY"


def connect(
    url: Annotated[str, typer.Argument(help="The server, as in https://splendor.example.org.")],
    bot: Annotated[str, typer.Argument(help=f"{listed(FORMS, 'or')}.")],
    show_stderr: Annotated[
        bool, typer.Option("--show-stderr", help="Show what the bot prints to standard error.")
    ] = False,
) -> None:
    """Play on a server's ladder as the bot account whose key is in SPLENDOR_KEY."""
    from splendor.cli.connect.dialling import address_of
    from splendor.cli.connect.program import Program
    from splendor.cli.connect.relay import Relay

    key = os.environ.pop(KEY_VARIABLE, "").strip()  # The bot must not inherit it.
    with as_bad_input():
        address, (_, bot) = address_of(url), split_label(bot)
        program = Program(bot, parse_spec(bot), show_stderr)
    if not re.fullmatch(rf"{re.escape(KEY_PREFIX)}[\w-]{{1,200}}", key, re.ASCII):
        problem = (
            f"does not hold a bot's key, which starts with '{KEY_PREFIX}'" if key else "is empty"
        )
        raise BadInput(f"{KEY_VARIABLE} {problem}; make a bot at {address.page}")
    relay = Relay(address, key, program)
    signal.signal(signal.SIGINT, lambda *_: relay.interrupt())
    try:
        relay.run()
    finally:
        program.stop()
