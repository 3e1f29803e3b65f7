import base64
import gzip
import hashlib
import json
import re
import shutil

import pytest
from built_site import built_site

from splendor.site.build import write_site
from splendor.site.tools import CannotBuild, cached_folder


def test_a_missing_tool_is_named_before_any_work(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CannotBuild, match=r"needs Node\.js .* wasm-ld, from the package lld"):
        write_site(tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("Mine")
    with pytest.raises(CannotBuild, match="holds other files"):
        write_site(tmp_path)
    assert (tmp_path / "index.html").read_text() == "Mine"


def test_a_failed_step_leaves_nothing_to_be_reused(tmp_path, monkeypatch):
    monkeypatch.setenv("SPLENDOR_CACHE", str(tmp_path))
    with pytest.raises(ZeroDivisionError):
        cached_folder("step-1", lambda folder: (folder / "half").touch() or 1 / 0)
    made = cached_folder("step-1", lambda folder: (folder / "whole").touch())
    assert [file.name for file in made.iterdir()] == ["whole"]


def test_a_new_site_replaces_the_old_and_keeps_the_hosts_own_files(tmp_path):
    site = shutil.copytree(built_site(), tmp_path / "site")
    (site / "CNAME").write_text("splendor.example.org")
    (site / "assets/logo.png").touch()
    python, script = next(site.glob("python-*")), site / "site-worker.js"
    python.rename(site / "python-older")
    script.write_text(script.read_text().replace(python.name, "python-older"))
    write_site(site)
    names = {path.name for path in built_site().iterdir()}
    assert {path.name for path in site.iterdir()} == names | {"CNAME"}
    assert (site / "assets/logo.png").exists()


def test_the_service_worker_lists_every_file_and_they_are_under_15_mb():
    site = built_site()
    script = (site / "site-worker.js").read_text()
    listed = {
        one["path"]: one["sha256"] for one in map(json.loads, re.findall(r'\{"path".*?\}', script))
    }
    files = {p.relative_to(site).as_posix(): p.read_bytes() for p in site.rglob("*") if p.is_file()}
    assert sum(len(gzip.compress(content, 6)) for content in files.values()) < 15_000_000
    del files["site-worker.js"]
    assert listed == {
        path: base64.b64encode(hashlib.sha256(content).digest()).decode()
        for path, content in files.items()
    }
