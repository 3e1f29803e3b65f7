"""Loads a Python bot that is named as `module:Class` or `folder/file.py:Class`."""

import inspect
import sys
from collections.abc import Callable, Iterable
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from types import ModuleType

from splendor.bots.ladder import Bot
from splendor.bots.protocol import Terms
from splendor.bots.specs import split_options
from splendor.rules.words import listed

_OFFERED = ("seed", "seconds", "simulations")


def import_bot(name: str) -> Callable[[Terms], Bot]:
    """Imports the class, and returns a function that makes an instance for one game.

    The constructor is passed the options after the name, and whichever of `seed`, `seconds` and
    `simulations` it has parameters for.
    """
    name, options = split_options(name)
    source, _, attribute = name.rpartition(":")
    try:
        module = _run_file(Path(source)) if source.endswith(".py") else _import(source)
        new_bot: Callable[..., Bot] = attrgetter(attribute)(module)
        is_class, signature = inspect.isclass(new_bot), inspect.signature(new_bot)
    except Exception as error:
        raise ValueError(f"cannot load {name}: {type(error).__name__}: {error}") from None
    if is_class and not hasattr(new_bot, "choose"):
        raise ValueError(f"{name} has no method choose(view)")
    wanted = [key for key in _OFFERED if key in signature.parameters and key not in options]
    try:
        signature.bind(**dict.fromkeys(wanted), **options)
    except TypeError as error:
        rule = f"a bot is a class with choose(view) that needs no more than {listed(_OFFERED)}"
        rule += f", and the options given as in {name},key=value"
        raise ValueError(f"cannot use {name}: {error}; {rule}") from None
    return lambda terms: new_bot(
        **{key: value for key in wanted if (value := getattr(terms, key)) is not None}, **options
    )


def refers_to(modules: Iterable[str], *things: object) -> bool:
    """Says whether one of these loaded modules has one of the things among its global names."""
    wanted = set(map(id, things))
    spaces = (getattr(sys.modules.get(name), "__dict__", {}) for name in modules)
    return any(id(value) in wanted for space in spaces for value in list(space.values()))


def _import(name: str) -> ModuleType:
    sys.path.insert(0, str(Path.cwd()))
    return import_module(name)


def _run_file(path: Path) -> ModuleType:
    """Imports a file by its path, since a name such as `my-bot` or `random` would not find it."""
    path = path.resolve()
    sys.path.insert(0, str(path.parent))
    spec = spec_from_file_location(f"{path.stem}_" if path.stem in sys.modules else path.stem, path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
