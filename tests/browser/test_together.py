from clicks import FRIEND, ME, bar, button, click_move, pile, played, start, table_of
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=f()>"


def sit_down(visitor, link, name, **device):
    guest = visitor(link, **device)
    guest.get_by_label("Your name").fill(name)
    button(guest, "Sit down").click()
    guest.locator(".board").wait_for()
    return guest


def take_turns(*turns):
    for page, move in turns:
        page.locator(".prompt.due").wait_for()
        click_move(page, move)


def test_friends_by_link_with_a_reload_in_mid_return(visitor):
    host = visitor()
    button(host, "Play with friends").click()
    host.get_by_label("Your name").fill("Ann")
    host.get_by_label("Who starts").select_option(label="Ann")
    button(host, "Make the table").click()
    expect(host.get_by_text("This link works only on this computer")).to_be_visible()
    link = host.get_by_label("Link to the table").input_value()
    guest = sit_down(visitor, link, "Ben", phone=True)
    watcher = visitor(link)

    for mine in ("take WUG", "take WRK", "take UGR"):
        take_turns((host, mine), (guest, "reserve deck1"))
    take_turns((host, "take WUK"))
    expect(bar(host)).to_contain_text("Return 2 tokens")
    host.reload()
    expect(bar(host)).to_contain_text("Return 2 tokens")
    expect(bar(guest)).to_contain_text("Waiting for Ann")
    click_move(host, "return WW")

    expect(guest).to_have_title("● Your turn · Splendor")
    expect(watcher.locator(".log li")).to_have_count(7)
    expect(bar(watcher)).to_contain_text("You are watching")
    expect(guest.locator(".hand [data-card]")).to_have_count(3)
    expect(host.locator(".player .card-tag.back")).to_have_count(4)  # Three, and the last move.

    button(guest, "Resign").click()
    button(guest, "Resign").click()
    expect(host.get_by_role("dialog")).to_contain_text("Ben resigned")
    guest.get_by_role("dialog", name="Ann won").wait_for()
    button(host, "Rematch").click()
    button(guest, "Join the rematch").click()
    expect(bar(guest)).to_contain_text("Your turn")
    assert guest.url == host.url


def test_a_name_full_of_html_stays_text(visitor):
    host = visitor()
    start(host, ME, FRIEND)
    guest = sit_down(visitor, host.url, MARKUP)
    take_turns((host, "take WUG"))
    expect(host).to_have_title(f"{MARKUP} to move · Splendor")
    take_turns((guest, "take WUG"))
    expect(host.locator(".log")).to_contain_text(MARKUP)
    expect(host.locator("main img")).to_have_count(0)
    host.goto("/games")
    expect(host.locator(".game-row")).to_contain_text(MARKUP)


def test_a_private_link_moves_the_seat(visitor):
    laptop = visitor()
    start(laptop, ME, solo="easy")
    button(laptop, "Share").click()
    button(laptop, "Get a private link").click()
    phone = visitor(laptop.get_by_label("Private link").input_value(), phone=True)
    take_turns((phone, "take WUG"))
    assert "#" not in phone.url
    expect(bar(laptop)).to_contain_text("You are watching")


def test_the_host_hands_an_absent_seat_to_a_bot(visitor):
    host = visitor()
    start(host, ME, FRIEND)
    sit_down(visitor, host.url, "Ben").close()
    take_turns((host, "take WUG"))
    button(host, "Hand the seat of Ben").click()
    button(host, "Seat the bot").click()
    expect(bar(host)).to_contain_text("Your turn")
    assert len(played(host)) == 2


def test_one_device_hides_a_blind_reserve_between_turns(visitor):
    page = visitor()
    start(page, {"kind": "me", "name": "Ann"}, {"kind": "me", "name": "Ben"})
    take_turns((page, "reserve deck3"))
    expect(page.locator(".hand [data-card]")).to_have_count(0)
    take_turns((page, "take WUG"))
    expect(bar(page)).to_contain_text("Pass the device to Ann")
    expect(page.locator(".hand [data-card], .player-hand button")).to_have_count(0)
    button(page, "Show my cards").click()
    [card] = table_of(page)["position"]["view"]["players"][0]["reserved"]
    expect(page.locator(f'.hand [data-card="{card}"]')).to_be_visible()


def test_a_lost_server_shows_and_the_game_goes_on_after_it(visitor, server):
    page = visitor()
    start(page, ME, solo="easy")
    click_move(page, "take WUG")
    server.kill()
    try:
        expect(page.get_by_text("Connection lost")).to_be_visible()
        pile(page, "K").click()
        expect(page.get_by_text("cannot be reached")).to_be_visible()
    finally:
        server.start()
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    click_move(page, "box R")
    assert played(page) == ["take WUG", "box R"]


def test_a_silent_connection_shows_within_five_seconds(visitor):
    page = visitor()
    start(page, ME, solo="easy")
    page.clock.install()
    page.route_web_socket("**/live?*", lambda socket: None)  # It opens, and then says nothing.
    page.reload()
    page.get_by_text("Laying the table").wait_for()
    page.wait_for_timeout(200)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    expect(page.get_by_text("Connection lost")).to_be_visible()


def test_an_unknown_table_says_so(visitor):
    expect(visitor("/t/nothing").get_by_role("heading")).to_have_text("There is no such table")
