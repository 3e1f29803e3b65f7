"""Play master, review the game and solve a puzzle, as a newcomer with an installed `splendor`.

    python tests/play_installed.py path/to/bin/splendor

The command runs in an empty home folder. It shares only the compiled engine with the tests, so that
CI compiles that once.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from clicks import button, play_until, region, solve_puzzle
from playwright.sync_api import expect, sync_playwright

from splendor.folders import cache_folder

SOURCES = Path(__file__).resolve().parents[1] / "src/splendor"
PATIENCE_MS = 240_000


def newcomer(home):
    """Options for `subprocess` that leave nothing of this account or this checkout in reach."""
    ours = ("PYTHON", "SPLENDOR_", "XDG_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    # Windows finds its folders without HOME.
    folders = {"SPLENDOR_HOME": home} if os.name == "nt" else {}
    folders["SPLENDOR_CACHE"] = str(cache_folder())
    return {"cwd": home, "env": kept | folders | {"HOME": home}, "text": True}


def check_files(command, home):
    version = subprocess.check_output([command, "--version"], **newcomer(home))
    print(version, end="")
    package = Path(version.strip().partition(" from ")[2]).resolve()
    assert not package.is_relative_to(SOURCES.parents[1]), "it runs from the checkout"
    tracked = subprocess.check_output(["git", "ls-files"], cwd=SOURCES, text=True).splitlines()
    missing = [name for name in tracked if not (package / name).is_file()]
    assert tracked and not missing, f"not installed: {missing}"


def play(url):
    with sync_playwright() as playwright:
        chromium = shutil.which(os.environ.get("SPLENDOR_BROWSER", "chromium"))
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(base_url=url, reduced_motion="reduce")
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("response", lambda answer: answer.status < 400 or faults.append(answer.url))
        page.goto("/")
        button(page, "Play the computer").click()
        page.get_by_role("radio", name="Master").check()
        page.get_by_text("House rules").click()
        page.get_by_label("Points to win").fill("3")
        button(page, "Start").click()
        page.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        table = play_until(page)
        expect(page.get_by_role("dialog")).to_contain_text(table["verdict"])
        page.get_by_role("link", name="Review the game").click()
        expect(region(page, "Summary")).to_contain_text("Accuracy")
        page.goto("/puzzles")
        page.get_by_role("link", name="Next puzzle").click()
        solve_puzzle(page)
    assert not faults, faults
    assert "master" in [seat["bot"] for seat in table["seats"]]
    print(f"{len(table['log'])} moves. {table['verdict']} Reviewed, and a puzzle solved.")


def main(command):
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as errors:
        check_files(command, home)
        serve = [command, "serve", "--no-browser", "--port", "0", "--pace", "0"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=errors, **newcomer(home)) as up:
            try:
                play(up.stdout.readline().split()[-1])
            finally:
                up.terminate()
                errors.seek(0)
                # The server plays on for a bot that fails, and says so only here.
                assert not (said := errors.read()), said.decode(errors="replace")


if __name__ == "__main__":
    if len(sys.argv) != 2 or not (found := shutil.which(sys.argv[1])):
        sys.exit(__doc__)
    main(os.path.abspath(found))
