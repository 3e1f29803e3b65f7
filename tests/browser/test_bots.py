import sys

import pytest
from clicks import ME, bar, button, start
from live_server import LiveServer
from playwright.sync_api import expect

SLOW_STARTER = """
import json, pathlib, sys, time
while not pathlib.Path(__file__).with_name("go").exists():
    time.sleep(0.02)
print("ready", flush=True)
for line in sys.stdin:
    print(json.loads(line)["legal"][0], flush=True)
"""


@pytest.fixture
def server(browser, tmp_path):
    (tmp_path / "slow.py").write_text(SLOW_STARTER)
    offer = f'sleepy=exec:"{sys.executable}" "{tmp_path / "slow.py"}"'
    with LiveServer(tmp_path / "games.db", "--bot", offer) as running:
        yield running


def test_an_offered_bot_can_be_picked_and_says_that_it_is_warming_up(visitor, tmp_path):
    page = visitor()
    button(page, "Play the computer").click()
    expect(page.get_by_role("radio", name="Novice For first games")).to_be_checked()
    page.get_by_role("radio", name="Sleepy Guest bot").check()
    button(page, "Start").click()
    expect(page.locator(".board")).to_contain_text("Sleepy")
    start(page, {"kind": "bot", "bot": "sleepy"}, ME)
    expect(bar(page)).to_contain_text("Sleepy is warming up")
    (tmp_path / "go").touch()
    expect(bar(page)).to_contain_text("Your turn")
