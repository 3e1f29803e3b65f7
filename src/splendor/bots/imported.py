"""A Python bot named as `module:Class` or `folder/file.py:Class`."""

import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name

from splendor.bots.ladder import Bot
from splendor.bots.protocol import Terms


def import_bot(name: str) -> Callable[[Terms], Bot]:
    """The class is given those of `seed`, `seconds` and `simulations` that it asks for by name."""
    module, _, attribute = name.rpartition(":")
    folder = Path()
    if module.endswith(".py"):
        folder, module = Path(module).parent, Path(module).stem
    sys.path.insert(0, str(folder.resolve()))
    try:
        new_bot: Callable[..., Bot] = resolve_name(f"{module}:{attribute}")
        is_class = inspect.isclass(new_bot)
        wanted = {"seed", "seconds", "simulations"} & set(inspect.signature(new_bot).parameters)
    except Exception as error:
        raise ValueError(f"cannot load {name}: {type(error).__name__}: {error}") from None
    if is_class and not hasattr(new_bot, "choose"):
        raise ValueError(f"{name} has no method choose(view)")
    return lambda terms: new_bot(
        **{key: value for key in wanted if (value := getattr(terms, key)) is not None}
    )
