"""`splendor bot` runs a built-in bot or a Python class over the bot protocol."""

import os
import sys
import traceback
from typing import Annotated, TextIO

import typer

from splendor import Game, analysis
from splendor.bots import Bot, make_bot
from splendor.bots.ladder import warm_up
from splendor.bots.specs import PYTHON_FORMS, parse_spec
from splendor.cli.inputs import BadInput, as_bad_input
from splendor.cli.output import is_closed_pipe
from splendor.rules.variant import EXPANSIONS, Rules
from splendor.rules.words import listed


def bot(
    name: Annotated[str, typer.Argument(help=f"{listed(PYTHON_FORMS, 'or')}.")],
) -> None:
    """Run a bot that reads requests as lines of JSON, and prints moves."""
    from splendor.bots.protocol import BadRequest, Terms, answers
    from splendor.bots.python_class import import_bot

    if name.startswith("exec:"):
        raise BadInput("an exec: bot speaks the protocol by itself; run its command")
    with _private_stdout() as replies:
        loaded = set(sys.modules)
        with as_bad_input():
            spec = parse_spec(name)
            imported = import_bot(spec.name) if spec.is_python_class else None
        if spec.needs_engine:
            for rules in (Rules(), Rules(expansions=EXPANSIONS)):  # Any game may be asked of it.
                warm_up(spec.name, rules)
        elif imported:
            _compile_for(sys.modules.keys() - loaded)

        def new_bot(terms: Terms) -> Bot:
            own = spec.with_budget(terms.seconds, terms.simulations)
            if imported:
                return imported(terms._replace(seconds=own.seconds, simulations=own.simulations))
            return own.make(terms.seed)

        print("ready", file=replies, flush=True)
        try:
            for answer in answers(sys.stdin, new_bot):
                print(answer, file=replies, flush=True)
        except BadRequest as error:
            raise BadInput(str(error)) from None
        except Exception as error:  # Caught here, the traceback has none of Typer's frames.
            if is_closed_pipe(error):
                raise
            traceback.print_exc()
            raise typer.Exit(1) from None


def _compile_for(modules: set[str]) -> None:
    """Compiles what a Python bot's modules use of the engine, before its clock runs."""
    from splendor.bots.python_class import refers_to

    own = (name for name in modules if not name.startswith("splendor."))
    if refers_to(own, analysis, analysis.analyse, make_bot):
        warm_up("master")
    if "splendor.envs" in modules:
        from splendor.envs import PolicyBot

        PolicyBot(lambda _, mask: mask.argmax()).choose(Game(seed=0).view(0))


def _private_stdout() -> TextIO:
    """Returns a stream for the moves, and sends all other printing to standard error."""
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return replies
