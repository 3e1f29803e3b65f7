"""Runs a function of `engine_tasks.py` in the static site's Python, under Node."""

import json
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import Any

from splendor.engine.compile import webassembly
from splendor.site.downloads import downloads
from splendor.site.runtime import runtime

_SCRIPT = """
const [module, packages, tests, code] = process.argv.slice(1);
const { loadPyodide } = await import(module);
const pyodide = await loadPyodide({ stdLibURL: `${packages}/python_stdlib.zip` });
pyodide.mountNodeFS("/packages", packages);
pyodide.mountNodeFS("/tests", tests);
globalThis.cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
try {
  pyodide.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
"""
_SET_UP = """
import js, sys, time
sys.path += "/packages", "/tests"
sys.dont_write_bytecode = True
time.process_time = js.cpuSeconds
"""


def code_of(task: str, *arguments: object) -> str:
    """Returns a program that prints the task's result as JSON."""
    return f"import engine_tasks, json; print(json.dumps(engine_tasks.{task}(*{arguments!r})))"


def in_pyodide(task: str, *arguments: object) -> Any:
    python = runtime(webassembly.build())
    module = (downloads() / "node_modules/pyodide/pyodide.mjs").as_uri()
    with tempfile.TemporaryDirectory() as packages:
        with tarfile.open(python / "packages.bin") as archive:
            archive.extractall(packages, filter="data")
        words = module, packages, str(Path(__file__).parent), _SET_UP + code_of(task, *arguments)
        command = ["node", "--input-type=module", "--eval", _SCRIPT, *words]
        return json.loads(subprocess.check_output(command))
