import errno
import json
import os
import subprocess
import sys
import tempfile

import pytest
from typer.testing import CliRunner

from splendor.cli.app import app
from splendor.engine import bench
from splendor.engine.compile import cache, numba_internals
from splendor.engine.compile.jit import entry, is_stored
from splendor.engine.precompile import solver_is_compiled, warm_up_solver
from splendor.rules.variant import EXPANSIONS

TINY = """
from splendor.engine.compile.jit import entry
double = entry(lambda number: 2 * number)
print(double(15), sum(double.stats.cache_hits.values()))
"""


def start(tmp_path, cache_folder):
    if not (program := tmp_path / "tiny.py").exists():
        program.write_text(TINY)
    environment = os.environ | {"SPLENDOR_CACHE": str(tmp_path / cache_folder)}
    return subprocess.Popen([sys.executable, program], env=environment, stdout=subprocess.PIPE)


def test_processes_that_start_together_leave_a_cache_that_loads(tmp_path):
    together = [start(tmp_path, "cache"), start(tmp_path, "cache")]
    assert [process.communicate()[0].split()[0] for process in together] == [b"30", b"30"]
    assert start(tmp_path, "cache").communicate()[0].split() == [b"30", b"1"]


def test_it_runs_when_the_cache_cannot_be_written(tmp_path):
    (tmp_path / "file").write_text("in the way")
    assert start(tmp_path, "file/cache").communicate()[0].split() == [b"30", b"0"]


def _double(number):
    return 2 * number


@pytest.fixture
def fresh_start(tmp_path, monkeypatch):
    """Runs a tiny entry as a new process would, and says whether it came from the cache."""
    monkeypatch.setattr(numba_internals, "compiled_folder", lambda: tmp_path / "cache")

    def run(number=21):
        double = entry(_double)
        assert double(number) == 2 * number
        return bool(double.stats.cache_hits)

    return run


def no_space(*_, **__):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("share", [0, 0.5])
@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
def test_a_file_cut_short_heals(fresh_start, tmp_path, files, share):
    fresh_start()
    (file,) = tmp_path.rglob(files)
    os.truncate(file, int(file.stat().st_size * share))
    assert [fresh_start(), fresh_start()] == [False, True]


def test_a_disk_that_fills_up_stops_nothing_and_leaves_no_wrong_code(
    fresh_start, tmp_path, monkeypatch
):
    fresh_start(0.25)
    next(tmp_path.rglob("*.nbi")).unlink()  # So its code for floats is left over.
    with monkeypatch.context() as full:
        full.setattr("numba.core.caching.IndexDataCacheFile._save_data", no_space)
        assert not fresh_start()
    assert [fresh_start(), fresh_start()] == [False, True]


def test_it_runs_with_no_room_for_any_folder(fresh_start, tmp_path, monkeypatch):
    monkeypatch.setenv("SPLENDOR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(numba_internals, "compiled_folder", cache.compiled_folder.__wrapped__)
    monkeypatch.setattr(cache, "compiled_folder", numba_internals.compiled_folder)
    monkeypatch.setattr(tempfile, "mkdtemp", no_space)
    monkeypatch.setattr(os, "mkdir", no_space)
    with cache.taking_turns("search"):
        assert not fresh_start()
    assert not is_stored(entry(_double))


@pytest.mark.parametrize("change", ["Numba", "processor", "deleted", "cut short"])
def test_code_counts_as_compiled_only_while_numba_would_load_it(
    fresh_start, tmp_path, monkeypatch, change
):
    assert not is_stored(entry(_double))
    fresh_start()
    assert is_stored(entry(_double))
    (code,) = tmp_path.rglob("*.nbc")
    if change == "Numba":
        monkeypatch.setattr("numba.__version__", "0.99")
    elif change == "processor":
        monkeypatch.setattr("numba.core.codegen.CPUCodegen.magic_tuple", lambda _: ("other",))
    elif change == "deleted":
        code.unlink()
    else:
        os.truncate(code, 100)
    assert not is_stored(entry(_double))
    assert not fresh_start()


def test_the_solver_counts_as_compiled_once_it_is_warm():
    warm_up_solver()
    assert solver_is_compiled()


def test_an_upgrade_of_any_source_gets_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SPLENDOR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path)
    expansions = (f"rules/expansions/{name}.py" for name in EXPANSIONS)
    for name in ("engine/game/counts.py", "rules/pieces.py", "rules/variant.py", *expansions):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("old")
    before = cache.compiled_folder.__wrapped__()
    assert cache.compiled_folder.__wrapped__() == before
    (tmp_path / "engine/game/counts.py").write_text("new")
    assert cache.compiled_folder.__wrapped__() != before


def test_bench_prints_its_figures(monkeypatch):
    monkeypatch.setattr(bench, "_ROUNDS", 5)
    monkeypatch.setattr(bench, "_SIMULATIONS", 100)
    monkeypatch.setattr(bench, "_DEALS", 10)
    figures = json.loads(CliRunner().invoke(app, ["bench", "--json"]).stdout)
    assert set(figures) >= {"playout_turns_per_second", "search_simulations_per_second"}
    assert all(figure > 0 for figure in figures.values())
