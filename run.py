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
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PACKAGES = "Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"


def install(extra: str) -> None:
    """Install the project once, and again whenever its dependencies or its folder change."""
    stamp = VENV / f"installed-{extra or 'play'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    # A plain `pip install ".[rl]"` leaves a copy there, which would not follow the clone.
    copied = any(VENV.glob(f"{PACKAGES}/splendor/__init__.py"))
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted and not copied:
        return
    print(f"Setting up in {VENV}; this happens once and takes a minute.", file=sys.stderr)
    try:
        if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        project = f".[{extra}]" if extra else "."
        subprocess.run([*pip, "--editable", project], cwd=ROOT, check=True, stdout=sys.stderr)
        stamp.write_text(wanted)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Set-up failed: {error}\nIt needs the network, a folder it may write to, and "
            "Python's venv module (on Debian and Ubuntu, the package python3-venv)."
        )


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this file is what an older Python would run)
        sys.exit("Splendor needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    install("test" if testing else "")
    if testing:
        os.chdir(ROOT)
        command = [
            str(PYTHON),
            "-m",
            "pytest",
            "--numprocesses=auto",
            "--dist=worksteal",
            *arguments[1:],
        ]
    else:
        command = [str(PYTHON), "-m", "splendor", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the child's to handle.
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
