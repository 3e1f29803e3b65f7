"""Parts that need more than the plain install."""

import sys
from importlib.util import find_spec


class MissingExtra(ImportError):
    """The message holds the command that installs it."""


def require_extra(extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        install = f'{sys.executable} -m pip install ".[{extra}]"'
        raise MissingExtra(
            f"this needs the extra '{extra}'; in a clone of the project, run: {install} "
            f'(with no clone, install "splendor[{extra}] @ git+URL")'
        )
