"""Helpers that play on the page as a person does, by what is on the screen."""

import json
import re

from playwright.sync_api import expect

from splendor import View, dumps, parse_move
from splendor.analysis.puzzles.collection import shipped
from splendor.analysis.puzzles.play import Referee
from splendor.bots import make_bot
from splendor.rules.pieces import LETTERS
from splendor.rules.words import PLURAL, SINGULAR

ME, FRIEND = {"kind": "me", "name": "Player"}, {"kind": "friend"}
NOVICE = {"kind": "bot", "bot": "novice"}
ANN, BEN = {"kind": "me", "name": "Ann"}, {"kind": "me", "name": "Ben"}
EXPANSION_VERBS = {
    "keep": "Keep",
    "copy": "Copy",
    "free": "Take for free",
    "place": "Place here",
    "move": "Move from",
    "remove": "Remove",
    "gem": "Take",
    "decline": "Decline",
    "post": "Take it",
}
"""The name of the button that confirms each of these moves starts like this."""
# A test presses faster than a person could mean to, so the page is told that each press comes a
# second after the last. To hurry the next one, set `gap` to its milliseconds.
UNHURRIED = """{
    let time = 0;
    const stamp = (event) => {
        Object.defineProperty(event, "timeStamp", { value: (time += window.gap ?? 1000) });
        delete window.gap;
    };
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, stamp, true);
}"""


def button(page, name):
    """Finds the button whose name starts like this, within the open dialog if there is one."""
    within = page.locator("dialog[open], body:not(:has(dialog[open]))")
    return within.get_by_role("button", name=re.compile(f"^{name}"))


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def bar(page):
    return page.locator(".action-bar")  # Finding it by its role would look at the whole board.


def pile(page, letter):
    return page.locator(f"[data-spot=bank-{letter}]")


def press(control):
    control.tap() if control.page.viewport_size["width"] < 900 else control.click()


def go_to(page, address):
    """Opens an address afresh through the page's router, which is quicker than loading it."""
    follow = """(href) => {
        const link = document.body.appendChild(document.createElement("a"));
        link.href = href;
        link.click();
        link.remove();
    }"""
    href_of = getattr(page, "href_of", str)  # The static site has its addresses in the query.
    page.evaluate(follow, href_of("/nowhere"))
    page.locator("h1", has_text="There is no such page").wait_for()
    page.evaluate(follow, href_of(address))


def storage_key(page, name):
    return getattr(page, "storage_prefix", "") + name


def recall(page, name):
    """Returns what the page keeps in `localStorage` under this name."""
    return json.loads(page.evaluate("(key) => localStorage[key]", storage_key(page, name)))


def remember(page, name, value):
    pair = [storage_key(page, name), json.dumps(value)]
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", pair)


def start(page, *seats, **options):
    """Makes a table through the API, and opens it."""
    answer = page.request.post("/api/tables", data={"seats": seats, "first": 0, **options})
    assert answer.ok, answer.text()
    page.goto(f"/t/{answer.json()['id']}")
    page.locator(".board, .lobby-seats").wait_for()


def open_game(page, game):
    """Opens a game as a record, and goes to its table."""
    table = page.request.post("/api/records", data=dumps(game).encode()).json()
    page.goto(f"/t/{table['id']}")
    page.locator(".board").wait_for()


def table_of(page):
    page.wait_for_url("**/t/*")
    return page.request.get(f"/api/tables/{page.url.split('/')[4]}").json()


def played(page):
    return [entry["move"] for entry in table_of(page)["log"]]


def controls_for(page, move):
    """Yields the controls to press for a move, in order."""
    verb, _, what = move.partition(" ")
    if verb in EXPANSION_VERBS:
        yield from expansion_controls(page, verb, what)
        return
    if verb == "take" or (verb == "box" and page.locator(".pile.boxing").count()):
        yield from (pile(page, letter) for letter in what)
    elif verb in ("return", "box"):
        for colour in map(LETTERS.index, what):
            name = re.compile(f"one of your . ({SINGULAR[colour]}|{PLURAL[colour]})")
            yield bar(page).get_by_role("button", name=name)
    elif what.startswith("deck"):
        yield page.locator(f"[data-spot=deck-{what[-1]}]").get_by_role("button")
    elif what.startswith("orient"):
        yield page.locator(f"[data-spot=deck-{3 + int(what[-1])}]").get_by_role("button")
    elif what:
        yield page.locator(f'[data-{"noble" if verb == "noble" else "card"}="{what}"]')
    if verb not in ("box", "noble"):
        yield bar(page).get_by_role("button", name=re.compile(f"^{verb.title()}(?! one of)"))


def expansion_controls(page, verb, what):
    """Yields the controls to press for a move that only the expansions have."""
    *source, last = what.split(" ")
    name = EXPANSION_VERBS[verb]
    if verb in ("copy", "gem"):
        name += f".*{SINGULAR[LETTERS.index(last)]}"
    elif verb == "post":
        yield page.locator(f"[data-spot=post-{last}]")
    elif last:
        yield page.locator(f'[data-card="{last}"]')
    buttons = bar(page).get_by_role("button", name=re.compile(f"^{name}"))
    if source:  # The card has a button for each other card with the mover's strongholds.
        sources = [
            m["source"]
            for m in table_of(page)["position"]["legal"]
            if m["card"] == int(last) and "source" in m
        ]
        buttons = buttons.nth(sources.index(int(source[0])))
    yield buttons


def click_move(page, move):
    """Makes the clicks for a move, and returns once the board shows that it was played."""
    board = page.locator(".board")
    steps = board.get_attribute("data-steps")
    for control in controls_for(page, move):
        press(control)
    expect(board).not_to_have_attribute("data-steps", steps)


def confirmed(page, name, action=None):
    """Presses a button, and agrees to what it asks."""
    press(button(page, name))
    press(page.get_by_role("dialog").get_by_role("button", name=action or name))


def sit_down(visitor, link, name, **device):
    guest = visitor(link, **device)
    guest.get_by_label("Your name").fill(name)
    button(guest, "Sit down").click()
    expect(guest.get_by_label("Your name")).to_be_hidden()
    return guest


def take_turns(*turns):
    for page, move in turns:
        page.locator(".prompt.due").wait_for()
        click_move(page, move)


def play_until(page, done=lambda table: False):
    """Clicks a novice's moves until the game is over, or `done` says so on one of our turns."""
    bot = make_bot("novice", seed=1)
    page.locator(".board").wait_for()  # Until then, an open dialog is the one that starts the game.
    while True:
        page.locator(".prompt.due, .winner, dialog[open]").first.wait_for()
        table = table_of(page)
        if table["status"] == "over" or done(table):
            return table
        click_move(page, str(bot.choose(View.from_json(table["position"]["view"]))))


def await_turn(page, table):
    """Returns the table once the bots have moved, without using the page."""
    while True:
        table = page.request.get(f"/api/tables/{table['id']}").json()
        if table["position"]["legal"] or table["status"] == "over":
            return table
        page.wait_for_timeout(getattr(page, "bots_pause_ms", 10))


def post_moves(page, *moves):
    """Plays moves through the API, for a test that is about what comes after them."""
    table = table_of(page)
    for move in moves:
        step = {"move": move, "version": await_turn(page, table)["version"]}
        answer = page.request.post(f"/api/tables/{table['id']}/moves", data=step)
        assert answer.ok, answer.text()
    page.locator(f'.board[data-steps="{len(await_turn(page, table)["log"])}"]').wait_for()


def skip_to_turn(page, turn):
    """Plays a novice's moves through the API, which is far quicker than clicking them."""
    table, address, bot = table_of(page), page.url, make_bot("novice", seed=1)
    page.goto("about:blank")
    while (view := (table := await_turn(page, table))["position"]["view"])["turn"] < turn:
        assert not view["over"], f"the game ended after {view['turn']} turns"
        step = {"move": str(bot.choose(View.from_json(view))), "version": table["version"]}
        assert page.request.post(f"/api/tables/{table['id']}/moves", data=step).ok
    page.goto(address)


def solve_puzzle(page):
    expect(region(page, "Task")).to_contain_text("Win in")
    puzzle = shipped()[page.url.split("/")[-1].split("?")[0]]
    game = puzzle.game()
    seat = game.to_move
    for move in Referee(game.state, puzzle.turns).solution(parse_move(puzzle.solutions[0])):
        if game.to_move == seat:
            take_turns((page, str(move)))
        game.play(move)
    expect(region(page, "Task")).to_contain_text("Solved")
