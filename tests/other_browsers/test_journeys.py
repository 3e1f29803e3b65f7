from clicks import ME, NOVICE
from selenium.webdriver import Keys
from webdriver_page import play_out

from splendor import parse_move
from splendor.analysis.puzzles.collection import shipped
from splendor.analysis.puzzles.play import Referee

COMPILING_SECONDS = 180
PAGES = "/ /games /puzzles /progress /guide /rules /learn /club /me /editor /follow"
SIDEWAYS = "const e = document.documentElement; return e.scrollWidth - e.clientWidth"


def test_a_whole_game_and_its_review(visitor):
    page = visitor()
    table = page.request("/tables", {"seats": [ME, NOVICE], "seed": 1, "first": 0, "target": 4})
    page.open(f"/t/{table['id']}")
    page.shows("dialog[open]", play_out(page)["verdict"])
    page.press("Review the game")
    page.find(".summary", COMPILING_SECONDS)
    page.press("Worst move")
    page.shows(".remark", "Better was to")
    page.press("Show me")
    page.press("Step forward")
    page.shows(".remark", "Better line")


def test_a_game_by_link_with_a_reload(visitor):
    host = visitor()
    host.press("Play with friends")
    host.find("dialog[open] input[type=text], dialog[open] input:not([type])").send_keys("Ann")
    host.click("//summary[contains(., 'House rules')]")
    points = host.find("//label[contains(., 'Points to win')]//input")
    points.send_keys(Keys.END, Keys.BACKSPACE, Keys.BACKSPACE, "2")
    host.press("Make the table")
    link = host.find("input[readonly]").get_attribute("value")
    guest = visitor(link, narrow=True)
    guest.find("form input").send_keys("Bén")
    guest.find("form input").send_keys(Keys.ENTER)
    guest.find(".board")
    guest.open(link)
    assert guest.driver.execute_script(SIDEWAYS) == 0
    table = play_out(host, guest)
    assert table["rules"]["target"] == 2
    assert {seat["name"] for seat in table["seats"]} == {"Ann", "Bén"}
    for page in (host, guest):
        page.shows("dialog[open]", page.table()["verdict"])


def test_a_puzzle_and_every_other_page_in_a_narrow_window(visitor):
    puzzle = next(p for p in shipped().values() if p.turns == 2 and len(p.game().names) == 2)
    page, game = visitor(f"/puzzles/{puzzle.id}", narrow=True), puzzle.game()
    seat = game.to_move
    for move in Referee(game.state, puzzle.turns).solution(parse_move(puzzle.solutions[0])):
        if game.to_move == seat:
            page.play(str(move))
        game.play(move)
    page.shows("[aria-label=Task]", "Solved")

    for path in PAGES.split():
        page.open(path)
        assert page.driver.execute_script(SIDEWAYS) == 0, path
