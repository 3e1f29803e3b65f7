"""Checks that an optional extra is installed, and says how to install it if not."""

import os
import shlex
import subprocess
import sys
from importlib.util import find_spec

_NEWEST_PYTHON = {"ray": (3, 14), "pettingzoo": (3, 14)}
"""These modules cannot be installed on a later Python."""


class MissingExtra(ImportError):
    """An extra is not installed. The message says how to install it."""


def require_extra(extra: str, *modules: str) -> None:
    missing = [module for module in modules if not find_spec(module)]
    for module in missing:
        if (newest := _NEWEST_PYTHON.get(module)) and sys.version_info[:2] > newest:
            raise MissingExtra(
                f"this needs {module}, which installs only on Python {newest[0]}.{newest[1]} or "
                f"older; install this project with the extra '{extra}' on such a Python"
            )
    if missing:
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        install = f'{join([sys.executable])} -m pip install ".[{extra}]"'
        raise MissingExtra(
            f"this needs the extra '{extra}'; in a clone of the project, run: {install} "
            f'(with no clone, install "splendor[{extra}] @ git+URL")'
        )
