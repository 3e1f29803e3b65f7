"""Parses a bot's name: `master@2000`, `net:FILE`, `module:Class` or `exec:COMMAND`."""

import json
import os
import re
import shlex
import shutil
import sys
from typing import Any, NamedTuple

from splendor.bots.ladder import (
    NAMES,
    NET,
    Bot,
    check_name,
    make_bot,
    needs_engine,
    plays_by_the_clock,
)
from splendor.rules.words import listed, quoted

LONGEST_SECONDS = 3600
MOST_SIMULATIONS = 10**9
PYTHON_FORMS = (*NAMES, f"{NET}FILE", "file.py:Class", "module:Class")
FORMS = (*PYTHON_FORMS, "exec:COMMAND")
_LABELLED = re.compile(r"([^\W_][\w-]{0,23})=(.+)", re.DOTALL)
_OPTIONS = re.compile(r"(.+?:[\w.]+),(\w+=.*)", re.DOTALL)


class Unavailable(ValueError):
    """A bot is named correctly, but its file, program or weights are missing or cannot be used."""


class Spec(NamedTuple):
    """A parsed bot name. Only an outside bot has a `command`."""

    name: str
    command: tuple[str, ...] = ()
    seconds: float | None = None
    simulations: int | None = None

    @property
    def is_python_class(self) -> bool:
        return bool(self.command) and not self.name.startswith("exec:")

    @property
    def needs_engine(self) -> bool:
        return not self.command and needs_engine(self.name)

    @property
    def is_timed(self) -> bool:
        return not self.simulations and bool(self.command or plays_by_the_clock(self.name))

    def make(self, seed: int | None = None) -> Bot:
        """Makes the bot, which must be a built-in one."""
        return make_bot(self.name, seed=seed, seconds=self.seconds, simulations=self.simulations)

    def with_budget(self, seconds: float | None, simulations: int | None) -> "Spec":
        """Returns the spec with this budget, unless the bot was named with a budget of its own."""
        if self.seconds:
            return self
        return self._replace(seconds=seconds, simulations=self.simulations or simulations)


def parse_spec(text: str) -> Spec:
    if text.startswith("exec:"):
        return Spec(text, _command(text.removeprefix("exec:")))
    name, budget = split.groups() if (split := re.fullmatch("(.*)@([^:]*)", text)) else (text, None)
    if _is_net(text) and os.path.isfile(text.removeprefix(NET)):
        name, budget = text, None  # The @ is part of the file's name.
    if name.lower() in NAMES:
        spec = Spec(name.lower())
    elif _is_net(name):
        try:
            check_name(name)
        except ValueError as error:
            raise Unavailable(str(error)) from None
        spec = Spec(name)
    else:  # A class runs in its own process, so that a crash or a hang only forfeits a game.
        _check_class_name(split_options(name)[0])
        spec = Spec(name, (sys.executable, "-P", "-m", "splendor", "bot", "--", name))
    return spec if budget is None else _budgeted(spec, budget)


def is_outside(text: str) -> bool:
    """Says whether a name means a program or a Python class. An unknown name counts as one."""
    try:
        return bool(parse_spec(text).command)
    except ValueError:
        return not text.startswith(NET)


def files_of(text: str) -> list[str]:
    """Returns the files that a bot's name mentions: its source, its weights, or its arguments."""
    try:
        spec = parse_spec(text)
    except ValueError:
        return []
    if spec.is_python_class:
        name, options = split_options(spec.name)
        source = name.rpartition(":")[0]
        module = source.replace(".", "/")
        paths = [source] if source.endswith(".py") else [f"{module}.py", f"{module}/__init__.py"]
        paths += [value for value in options.values() if isinstance(value, str)]
    elif spec.command:
        paths = split_command(text.removeprefix("exec:"), os.name == "nt")
    else:
        paths = [spec.name.removeprefix(NET)] if spec.name.startswith(NET) else []
    return [path for path in paths if os.path.isfile(os.path.expanduser(path))]


def _is_net(name: str) -> bool:
    """Says whether the name means a file of weights. `net:Bot` is a class in the module `net`."""
    rest = name.removeprefix(NET)
    return rest != name and (os.path.isfile(rest) or not re.fullmatch(r"\w+(,\w+=.*)?", rest))


def parse_built_in(text: str) -> Spec:
    """Parses a bot's name, and refuses any bot that would need a process of its own."""
    name = text.partition("@")[0]
    if not name.startswith(NET) and name.lower() not in NAMES:
        check_name(name)
    if (spec := parse_spec(text)).command:
        check_name(spec.name)
    return spec


def split_label(text: str) -> tuple[str | None, str]:
    """Splits `new=net:best.npz` into the label, if there is one, and the bot."""
    parts = _LABELLED.fullmatch(text)
    if not parts or os.path.isfile(text.rpartition(":")[0]):
        return None, text
    return parts[1], parts[2]


def split_options(name: str) -> tuple[str, dict[str, Any]]:
    """Splits `my.py:Bot,depth=3` into a class and its options. Values are JSON, or else text."""
    if not (parts := _OPTIONS.fullmatch(name)):
        return name, {}
    options = (option.partition("=") for option in re.split(r",(?=\w+=)", parts[2]))
    return parts[1], {key: _value(text) for key, _, text in options}


def _value(text: str) -> Any:
    try:
        return json.loads(text.lower() if text in ("True", "False") else text)
    except (ValueError, RecursionError):
        return text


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
        raise Unavailable(f"there is no file {quoted(source, 200)}")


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
    if not spec.command and spec.seconds and not plays_by_the_clock(spec.name):
        raise ValueError(f"only master plays by the clock; write {spec.name}@2000 for simulations")
    return spec


def _command(line: str) -> tuple[str, ...]:
    words = [os.path.expanduser(word) for word in split_command(line, os.name == "nt")]
    if not words:
        raise ValueError('exec: needs a command, as in "exec:node bot.js"')
    if program := find_program(words[0], os.name == "nt"):
        return (program, *words[1:])
    problem = f"there is no program {quoted(words[0], 200)} to run"
    if os.path.isfile(words[0]):
        problem += "; put its interpreter first, or make it executable and give its path"
    raise Unavailable(problem)


def find_program(name: str, windows: bool) -> str | None:
    """Returns a program's path. Python 3.11 does not try .exe on a name that has a folder."""
    endings = os.environ.get("PATHEXT", ".EXE").split(";") if windows else []
    return next(filter(None, (shutil.which(name + ending) for ending in [*endings, ""])), None)


def split_command(line: str, windows: bool) -> list[str]:
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if windows:  # Windows paths may contain backslashes and apostrophes.
        lexer.escape, lexer.quotes = "", '"'
    try:
        return list(lexer)
    except ValueError as error:
        raise ValueError(f"cannot read the command {quoted(line)}: {str(error).lower()}") from None
