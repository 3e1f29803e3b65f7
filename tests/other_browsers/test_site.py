import json
import re

from built_site import built_site
from clicks import UNHURRIED
from site_page import BRIDGE
from static_host import StaticHost
from webdriver_page import Page, play_out

from splendor import parse_move
from splendor.analysis.puzzles.collection import shipped
from splendor.analysis.puzzles.play import Referee

SLOW_SECONDS = 300
ASK = """const [path, done] = arguments;
    askPython({ method: "GET", path, headers: [], body: "" }).then((got) => done(got.content));"""


class SitePage(Page):
    def open(self, path):
        super().open(f"?page={path}")
        self.until(lambda: self.driver.execute_script("return window.isReady"), SLOW_SECONDS)

    def request(self, path):
        return json.loads(self.driver.execute_async_script(ASK, f"/api{path}"))

    def table(self):
        return self.request(f"/tables/{re.search(r'page=/t/([^/&]+)', self.driver.current_url)[1]}")

    def choose(self, option):
        self.click(f"//dialog//label[starts-with(normalize-space(), '{option}')]")


def test_the_main_path_works_and_is_kept_after_the_host_is_gone(start_browser, tmp_path):
    with start_browser() as driver:
        driver.set_window_size(500, 900)
        with StaticHost(built_site()) as host:
            # WebDriver cannot run a script before the page's own, so the host adds it to that.
            script = next(host.site.glob("assets/main-*.js")).relative_to(host.site).as_posix()
            host.publish({script: (BRIDGE + UNHURRIED).encode() + host.read(script)})
            page = SitePage(driver, host.url, "")
            page.open("/")
        try:
            check_main_path(page)
        finally:
            driver.save_screenshot(f"{tmp_path}/last.png")  # It helps after a failure.


def check_main_path(page):
    page.open("/")
    page.press("Play solo")
    page.choose("Hard")
    page.press("Start")
    page.find(".board", SLOW_SECONDS)
    page.press("Hint")
    page.press("Show the hint")
    page.find(".shown")
    page.find("[aria-label='Close the hint']").click()
    solo = play_out(page)
    assert solo["deal"]["par"] and solo["assisted"]

    page.open("/")
    page.press("Play the computer")
    page.choose("Master")
    page.press("Start")
    duel = play_out(page)
    page.press("Review the game")
    page.find(".summary", SLOW_SECONDS)

    puzzle = next(p for p in shipped().values() if p.turns == 4 and len(p.game().names) == 2)
    page.open(f"/puzzles/{puzzle.id}")
    game = puzzle.game()
    seat = game.to_move
    for move in Referee(game.state, puzzle.turns).solution(parse_move(puzzle.solutions[0])):
        if game.to_move == seat:
            page.play(str(move))
        game.play(move)
    page.shows("[aria-label=Task]", "Solved")

    for table in (solo, duel):
        page.open(f"/t/{table['id']}")
        assert page.table()["log"] == table["log"]
    assert page.request("/progress")["puzzles"][0]["solved"]
    assert not page.faults
