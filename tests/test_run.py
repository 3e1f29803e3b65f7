"""`run.py`, in a folder with a name that is not ASCII, and with a stand-in for pip."""

import runpy
import shutil
import subprocess
import sys

import pytest
from helpers import ROOT

PIP = """
import pathlib, site, sys
if "install" in sys.argv:
    if (failure := pathlib.Path("failure")).exists():
        sys.exit(failure.read_text())
    link = pathlib.Path(site.getsitepackages()[-1], "_splendor.pth")
    link.write_text(str(pathlib.Path("src").resolve()), "utf-8")
"""
# A real environment, but without the seconds that installing pip takes.
RUN = """
import run, sys, venv
create = venv.create
venv.create = lambda folder, **options: create(folder, **options | {"with_pip": False})
run.PIP[1:] = ["pip.py"]
sys.exit(run.main([]))
"""
OFFLINE = "ERROR: No matching distribution found for hatchling>=1.27"


@pytest.fixture
def clone(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    folder = tmp_path / "Ángel"
    (folder / "src/splendor").mkdir(parents=True)
    (folder / "src/splendor/__main__.py").write_text("print('playing')")
    (folder / "pip.py").write_text(PIP)
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return folder


def run(clone):
    return subprocess.run([sys.executable, "-c", RUN], cwd=clone, capture_output=True, text=True)


def test_it_plays_whether_or_not_python_reads_the_pth_file(clone):
    assert run(clone).stdout == "playing\n"
    (link,) = {path.resolve() for path in clone.glob(".venv/**/_splendor.pth")}
    assert (link.parent / link.read_text("ascii")).samefile(clone / "src")
    link.unlink()
    again = run(clone)
    assert (again.stdout, again.stderr) == ("playing\n", "")


def test_a_second_try_starts_afresh_and_later_ones_keep_what_was_added(clone):
    (clone / "failure").write_text(OFFLINE)
    failed = run(clone)
    assert failed.returncode and "Check the network" in failed.stderr and OFFLINE in failed.stderr
    (left := clone / ".venv/left").touch()
    (clone / "failure").unlink()
    assert run(clone).stdout == "playing\n" and not left.exists()

    left.touch()
    (clone / "pyproject.toml").write_text("# Another release.")
    upgraded = run(clone)
    assert upgraded.stdout == "playing\n" and "Setting up" in upgraded.stderr and left.exists()


@pytest.mark.parametrize(
    ("pip_said", "advice"),
    [
        ("ERROR: No matching distribution found for numba>=0.62", "Install a 64-bit Python 3.13"),
        ("ProxyError('refused')\nERROR: No matching distribution found for numba", "the network"),
        ("OSError: [Errno 28] No space left on device", "The disk is full"),
        ("ERROR: Failed building wheel for regex", "what pip names"),
    ],
)
def test_a_failure_names_its_cause(pip_said, advice):
    assert advice in runpy.run_path(str(ROOT / "run.py"))["remedy"](pip_said)
