import ast
import json
import sys
from pathlib import Path

import engine_tasks
import pytest
from built_site import skip_without_tools
from in_pyodide import in_pyodide

import splendor
from splendor.engine import exports
from splendor.engine.compile import webassembly


def test_pyodide_finds_the_same_visits_proofs_and_deals_as_the_native_engine():
    skip_without_tools()
    found, native = in_pyodide("sample"), json.loads(json.dumps(engine_tasks.sample()))
    assert found.pop("network") == pytest.approx(native.pop("network"), abs=1e-4)
    assert found == native
    assert any(wins for wins, _ in native["proofs"])


def test_every_entry_that_a_browser_can_reach_is_exported():
    package = Path(splendor.__file__).parent
    entries = {
        node.name
        for part in ("engine", "bots", "solo", "analysis")
        for file in (package / part).rglob("*.py")
        if "@entry" in (source := file.read_text("utf-8"))
        for node in ast.parse(source).body
        if "entry" in map(ast.unparse, getattr(node, "decorator_list", ()))
    }
    only_for_environments_and_bench = {"observe", "play_out"}
    exported = {entry.__name__ for entry, *_ in exports.calls()}
    assert exported == entries - only_for_environments_and_bench


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for the linker is a shell script")
def test_a_missing_or_old_linker_is_named_before_any_work(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(webassembly, "compiled_folder", lambda: tmp_path)
    with pytest.raises(ValueError, match=r"needs wasm-ld\. Install"):
        webassembly.build()
    (tmp_path / "wasm-ld").write_text("#!/bin/sh\necho Debian LLD 11.0.1\n")
    (tmp_path / "wasm-ld").chmod(0o755)
    with pytest.raises(ValueError, match=r"needs wasm-ld 14 or later, but .* is version 11"):
        webassembly.build()
