"""Set up and run Splendor with nothing but Python 3.11 or later.

    python3 run.py             play
    python3 run.py test        run the tests; further arguments go to pytest
    python3 run.py COMMAND     any `splendor` command

On Windows, write `py` for `python3`.
Everything is installed into the folder `.venv` beside this file.
"""

from __future__ import annotations  # An older Python must get as far as the message for it.

import hashlib
import os
import platform
import re
import signal
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PACKAGES = "Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"
PIP = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
# Building these would need LLVM, and fail only after minutes.
INSTALL = ["install", "--quiet", "--prefer-binary", "--only-binary=numba,llvmlite", "--editable"]


class SetUpFailed(Exception):
    pass


def install(extra: str) -> None:
    """Installs the project once, and again whenever its dependencies, folder or Python change."""
    stamp = VENV / f"installed-{extra or 'play'}"
    # A plain `pip install ".[rl]"` leaves a copy there, which would not follow the clone.
    copied = any(VENV.glob(f"{PACKAGES}/splendor/__init__.py"))
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint() and not copied:
        return
    print(f"Setting up in {VENV}; this happens once and takes a minute or two.", file=sys.stderr)
    make_paths_relative()
    if not is_usable():
        create_environment()
    pip = subprocess.run(
        [*PIP, *INSTALL, f".[{extra}]" if extra else "."],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if pip.returncode:
        raise SetUpFailed(f"{remedy(pip.stdout)}\n\npip said:\n{pip.stdout[-2000:].strip()}")
    make_paths_relative()
    stamp.write_text(fingerprint())
    (VENV / "unfinished").unlink(missing_ok=True)


def fingerprint() -> str:
    facts = (ROOT / "pyproject.toml").read_bytes(), bytes(ROOT), bytes(PYTHON.resolve())
    return hashlib.sha256(b"".join(facts)).hexdigest()


def is_usable() -> bool:
    """Says whether `.venv` works. One that was never finished may be for the wrong Python."""
    if not PYTHON.exists() or (VENV / "unfinished").exists():
        return False
    return subprocess.run([*PIP, "--version"], capture_output=True).returncode == 0


def create_environment() -> None:
    if not find_spec("ensurepip"):
        package = "python{}.{}-venv".format(*sys.version_info)
        raise SetUpFailed(f"This Python has no pip. On Debian or Ubuntu: apt install {package}")
    venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    (VENV / "unfinished").touch()


def make_paths_relative() -> None:
    """Makes the .pth file relative, as Python 3.11 may fail to decode a path that is not ASCII."""
    for file in VENV.glob(f"{PACKAGES}/*splendor.pth"):
        file.write_text(os.path.relpath(ROOT / "src", file.parent))


def remedy(pip_said: str) -> str:
    if re.search("No space left|not enough space", pip_said):
        return "The disk is full. Free 1 GB, and run this again."
    if re.search("ConnectionError|ProxyError|SSLError|timed out|found for hatchling", pip_said):
        return "The packages cannot be reached. Check the network or proxy, and run this again."
    if re.search(r"(?i)ERROR: .*\b(numba|llvmlite)\b", pip_said):
        return (
            f"Numba has no build for Python {platform.python_version()} on {platform.platform()}. "
            "Install a 64-bit Python 3.13, and run this with it. "
            "On Alpine no Python will do: use Debian, in a container if need be."
        )
    return "Mend what pip names below, and run this again."


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this file is what an older Python would run)
        sys.exit(f"Splendor needs Python 3.11 or later, and this is {platform.python_version()}.")
    testing = arguments[:1] == ["test"]
    try:
        install("test" if testing else "")
    except (SetUpFailed, subprocess.CalledProcessError) as error:
        sys.exit(f"Set-up failed. {error}")
    except OSError as error:
        sys.exit(f"Set-up failed. It must be able to write to {VENV}: {error}")
    # iCloud marks the .pth file as hidden, and Python then skips it.
    paths = str(ROOT / "src"), os.environ.get("PYTHONPATH")
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    if testing:
        os.chdir(ROOT)
        arguments = ["--numprocesses=auto", "--dist=worksteal", *arguments[1:]]
    command = [str(PYTHON), "-m", "pytest" if testing else "splendor", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the child's to handle.
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
