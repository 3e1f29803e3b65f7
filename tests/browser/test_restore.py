"""The page stays open while its server is stopped, or restored from a backup."""

import pytest
from clicks import FRIEND, ME, bar, button, click_move, pile, played, start, table_of
from live_server import LiveServer
from playwright.sync_api import expect
from table_client import Person

pytestmark = pytest.mark.needs_server


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return tmp_path_factory.mktemp("restored") / "games.db"


@pytest.fixture(scope="module")
def server(browser, database):
    """These tests stop their server, so they do not use the shared one."""
    with LiveServer(database, seeded=True) as running:
        yield running


@pytest.fixture
def saved(visitor, server, command, database):
    """Returns a page and its rival, Ben, who was to move when `backup.db` was made."""
    page, ben = visitor(None), Person(server.url)
    page.clock.install()
    start(page, ME, FRIEND)
    table = ben.do(table_of(page), "sit", name="Ben")
    page.locator(".prompt.due").wait_for()
    click_move(page, "take WUG")
    assert command(f"backup backup.db --db '{database}'")[0] == 0
    return page, ben, table


@pytest.fixture
def restore(command, database):
    def run():
        assert command(f"restore backup.db --db '{database}'")[0] == 0

    return run


@pytest.mark.slow
def test_the_page_goes_back_with_the_server(saved, server, restore):
    page, ben, table = saved
    ben.move(table, "take WUG")
    page.locator(".prompt.due").wait_for()
    click_move(page, "take RR")
    server.stop()
    restore()
    server.start()
    expect(page.locator(".toast")).to_contain_text("restored from a backup")
    expect(page.locator(".board")).to_have_attribute("data-steps", "1")
    ben.move(table, "take RR")
    expect(bar(page)).to_contain_text("Your turn")
    click_move(page, "take KK")
    assert played(page) == ["take WUG", "take RR", "take KK"]


@pytest.mark.slow
def test_a_waiting_move_is_not_played_when_its_version_comes_again(saved, server, restore):
    page, ben, table = saved
    lost = ben.move(table, "take WUG")
    page.locator(".prompt.due").wait_for()
    server.stop()
    expect(page.get_by_text("Connection lost")).to_be_visible()
    for control in (pile(page, "K"), pile(page, "K"), button(page, "Take")):
        control.click()

    # The page cannot fetch the table yet, but a move that it posted would arrive.
    page.route("**/api/tables/*", lambda route: route.abort())
    restore()
    server.start()
    assert ben.move(table, "take RR")["version"] == lost["version"]
    page.clock.run_for(2000)
    assert played(page) == ["take WUG", "take RR"]
    page.unroute("**/api/tables/*")

    expect(page.locator(".toast")).to_contain_text("Your move was not played")
    expect(bar(page)).to_contain_text("Your turn")
    assert played(page) == ["take WUG", "take RR"]


def test_a_move_made_while_the_server_is_down_is_played_once(visitor, server):
    page = visitor(None)
    start(page, ME, solo="easy")
    click_move(page, "take WUG")
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    server.kill()
    try:
        expect(page.get_by_text("Connection lost")).to_be_visible()
        pile(page, "K").click()
        expect(bar(page)).to_contain_text("not confirmed", timeout=5000)
        assert not sockets
    finally:
        server.start()
    expect(bar(page)).to_contain_text("Your turn")
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    assert played(page) == ["take WUG", "box K"]
