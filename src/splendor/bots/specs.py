"""How a command line names a bot: `master@2000`, `module:Class` or `exec:COMMAND`."""

import os
import re
import shlex
import shutil
import sys
from typing import NamedTuple

from splendor.bots.ladder import NAMES, needs_engine
from splendor.rules.words import listed, quoted

LONGEST_SECONDS = 3600
MOST_SIMULATIONS = 10**9
PYTHON_FORMS = (*NAMES, "file.py:Class", "module:Class")
FORMS = (*PYTHON_FORMS, "exec:COMMAND")


class Spec(NamedTuple):
    """A built-in bot has no `command`. A budget is set only if this bot was given its own."""

    name: str
    command: tuple[str, ...] = ()
    seconds: float | None = None
    simulations: int | None = None

    @property
    def is_python_class(self) -> bool:
        return bool(self.command) and not self.name.startswith("exec:")

    def with_budget(self, seconds: float | None, simulations: int | None) -> "Spec":
        """A budget of the bot's own comes first."""
        if self.seconds:
            return self
        return self._replace(seconds=seconds, simulations=self.simulations or simulations)


def parse_spec(text: str) -> Spec:
    if text.startswith("exec:"):
        return Spec(text, _command(text.removeprefix("exec:")))
    name, budget = split.groups() if (split := re.fullmatch("(.*)@([^:]*)", text)) else (text, None)
    if name.lower() in NAMES:
        spec = Spec(name.lower())
    else:  # In a process of its own, a class can crash or hang like any other program.
        _check_class_name(name)
        spec = Spec(name, (sys.executable, "-P", "-m", "splendor", "bot", "--", name))
    return spec if budget is None else _budgeted(spec, budget)


def check_budget(seconds: float | None, simulations: int | None) -> None:
    if seconds is not None and not 0 < seconds <= LONGEST_SECONDS:
        raise ValueError(f"a move takes above 0 and up to {LONGEST_SECONDS} seconds, not {seconds}")
    if simulations is not None and not 1 <= simulations <= MOST_SIMULATIONS:
        raise ValueError(f"a search has 1 to {MOST_SIMULATIONS:,} simulations, not {simulations}")


def _check_class_name(name: str) -> None:
    source, _, attribute = name.rpartition(":")
    if name.endswith(".py"):
        raise ValueError(f"name the bot's class too, as in {name}:MyBot")
    if os.path.isfile(name):
        raise ValueError(f'a program is named by its whole command, as in "exec:node {name}"')
    if not (source and attribute):
        raise ValueError(f"there is no bot {quoted(name)}; choose {listed(FORMS, 'or')}")
    if source.endswith(".py") and not os.path.isfile(source):
        raise ValueError(f"there is no file {quoted(source, 200)}")


def _budgeted(spec: Spec, budget: str) -> Spec:
    if re.fullmatch("[0-9]{1,18}", budget):
        spec = spec._replace(simulations=int(budget))
    elif re.fullmatch(r"[0-9]*\.?[0-9]+s", budget):
        spec = spec._replace(seconds=float(budget[:-1]))
    else:
        raise ValueError(f"a budget is @2000 (simulations) or @0.05s, not {quoted('@' + budget)}")
    check_budget(spec.seconds, spec.simulations)
    if not spec.command and not needs_engine(spec.name):
        raise ValueError(f"{spec.name} does not search, so it takes no budget")
    if not spec.command and spec.seconds and spec.name != "master":
        raise ValueError(f"only master plays by the clock; write {spec.name}@2000 for simulations")
    return spec


def _command(line: str) -> tuple[str, ...]:
    words = [os.path.expanduser(word) for word in split_command(line, os.name == "nt")]
    if not words:
        raise ValueError('exec: needs a command, as in "exec:node bot.js"')
    if program := shutil.which(words[0]):
        return (program, *words[1:])
    problem = f"there is no program {quoted(words[0], 200)} to run"
    if os.path.isfile(words[0]):
        problem += "; put its interpreter first, or make it executable and give its path"
    raise ValueError(problem)


def split_command(line: str, windows: bool) -> list[str]:
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if windows:  # Backslashes and apostrophes are parts of paths there.
        lexer.escape, lexer.quotes = "", '"'
    try:
        return list(lexer)
    except ValueError as error:
        raise ValueError(f"cannot read the command {quoted(line)}: {str(error).lower()}") from None
