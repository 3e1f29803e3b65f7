"""The examples in the README and the docs are true."""

import doctest
import re
import shlex
import subprocess
import sys
from importlib import import_module

import pytest
from helpers import ROOT

import splendor

PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}
RECORDS = [
    pytest.param(block, id=name)
    for name, text in PAGES.items()
    for block in re.findall(r"(?ms)^```\w*\n(.*?)^```$", text)
    if re.search(r"(?m)^Format:", block)
]


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if ">>>" in text])
def test_python_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = re.sub(r"(?m)^```.*$", "", PAGES[name])  # A fence is not expected output.
    examples = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    result = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(examples)
    assert result.attempted and not result.failed


@pytest.mark.slow
def test_the_tutorial_ends_as_it_says(tmp_path):
    for language, block in re.findall(r"(?ms)^```(\w+)\n(.*?)^```$", PAGES["tutorial.md"]):
        if language == "python":
            (tmp_path / block.split()[1]).write_text(block)
            continue
        for program, *arguments in map(shlex.split, block.splitlines()):
            command = [sys.executable, *["-m", program] * (program != "python"), *arguments]
            printed = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert re.findall(r"(?m)^\d\. (\w+)", printed)[:3] == ["novice", "mine", "random"]


@pytest.mark.parametrize("record", RECORDS)
def test_records_open(record):
    game = splendor.loads(record)
    turns = {before.turn for before, _, _ in game.steps()}
    assert len(turns) == len(re.findall(r"(?m)^\d+\.", record))


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    folder = ROOT if name == "README.md" else ROOT / "docs"
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[name]):
        target = folder / (path or name)
        assert target.exists()
        headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(target.name, ""))
        anchors = [re.sub(r"[^\w ]", "", text.lower()).replace(" ", "-") for text in headings]
        assert not anchor or anchor in anchors, path


def test_the_docs_show_a_record():
    assert RECORDS


@pytest.mark.parametrize(
    ("module", "page"),
    [
        ("splendor", "python.md"),
        ("splendor.analysis", "python.md"),
        ("splendor.bots", "python.md"),
        ("splendor.envs", "environments.md"),
    ],
)
def test_every_public_name_is_documented(module, page):
    for name in import_module(module).__all__:
        assert re.search(rf"`({module}\.)?{name}[`(]", PAGES[page]), name
