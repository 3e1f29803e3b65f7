"""Tests linked devices, clocks, leagues and notifications."""

import json
import re
from urllib.parse import urlsplit

import pytest
from clicks import FRIEND, button, click_move, confirmed, press, region, sit_down, start
from club_client import did, named
from playwright.sync_api import expect
from table_client import eventually

pytestmark = pytest.mark.needs_server

# Tests must not call a real push service, and a headless browser grants no notifications.
WITHOUT_A_PUSH_SERVICE = """() => {
    const keys = { p256dh: "B".repeat(87), auth: "a".repeat(22) };
    const toJSON = () => ({ endpoint: "https://fcm.googleapis.com/none", keys });
    Notification.requestPermission = async () => "granted";
    PushManager.prototype.getSubscription = async () => null;
    PushManager.prototype.subscribe = async () => ({ toJSON });
}"""


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def test_a_phone_joins_a_player_and_moves_in_the_laptops_game(visitor, audit):
    laptop = visitor()
    button(laptop, "Play with friends").click()
    laptop.get_by_label("Your name").fill("Annika")
    laptop.get_by_label("Who starts").select_option("0")
    laptop.get_by_label("Rated").check()
    laptop.get_by_label("Clock").select_option(label="2 days a turn")
    laptop.get_by_label("List it").check()
    button(laptop, "Make the table").click()
    expect(laptop.get_by_text("2 days a turn · rated")).to_be_visible()
    ben = visitor("/club")
    region(ben, "Open tables").get_by_role("link", name="Annika").click()
    ben.get_by_label("Your name").fill("Benedikt")
    button(ben, "Sit down").click()

    laptop.goto("/me")
    button(laptop, "Add a device").click()
    address = laptop.get_by_label("Link for another device").input_value()
    phone = visitor(address, phone=True)
    expect(phone.get_by_role("heading", name="Are you Annika?")).to_be_visible()
    press(button(phone, "Yes"))
    expect(laptop.get_by_role("dialog")).to_contain_text("has joined you")
    button(laptop, "Close").click()
    audit(laptop)
    press(link(phone, "Home"))
    press(region(phone, "Waiting for you").get_by_role("link"))
    click_move(phone, "take WUG")
    expect(ben.locator(".prompt.due")).to_be_visible()
    ben.goto(address)
    expect(ben.get_by_role("alert")).to_contain_text("has been used already")


@pytest.mark.slow
def test_a_game_is_lost_on_time_whatever_the_devices_time(visitor, audit):
    ann = visitor(None, phone=True)
    ann.add_init_script("Date.now = () => 0")
    start(ann, {"kind": "me", "name": "Antje"}, FRIEND, clock={"seconds": 8}, rated=True)
    ben = sit_down(visitor, ann.url, "Bente")
    click_move(ann, "take WUG")
    expect(region(ann, "Your move")).to_contain_text("The clocks start when all have moved")
    expect(ann.get_by_role("timer")).to_have_text(["0:08.0", "0:08.0"])
    expect(button(ann, "Use a bot")).to_have_count(0)
    click_move(ben, "take WRK")
    expect(ann.locator(".clock.running.low")).to_contain_text(":0")
    expect(ann.get_by_role("alert")).to_have_text("Your time is low.")
    result = ann.get_by_role("dialog")
    expect(result).to_contain_text("Antje ran out of time, so the win goes to Bente.")
    expect(ann.locator(".clock")).to_have_text(["0:00.0", "0:08.0"])
    press(result.get_by_role("link", name="Your rating is now"))
    expect(region(ann, "Head to head")).to_contain_text("Bente001")
    audit(ann)
    press(link(ann, "Club"))
    standings = region(ann, "Standings")
    expect(standings).to_contain_text("?")
    expect(standings.get_by_role("rowheader", name="Bente", exact=True)).to_be_visible()  # No rank.
    audit(ann)


@pytest.mark.slow
def test_five_finish_a_league_with_byes_and_a_no_show(visitor, audit):
    organiser = visitor("/club")
    button(organiser, "New league").click()
    organiser.get_by_label("Name").fill("<b>Mondays</b>")
    organiser.get_by_role("radio", name="Swiss").check()
    button(organiser, "Make the league").click()
    address = organiser.get_by_label("Link to the league").input_value()
    pages = {"Ada": organiser} | {
        name: visitor(address, phone=True) for name in ("Bo", "Cem", "Dag", "Eli")
    }
    for name, page in pages.items():
        page.get_by_label("Your name").fill(name)
        press(button(page, "Join"))
        expect(region(page, "Players")).to_contain_text(name)
    expect(organiser.get_by_text("5 players so far")).to_be_visible()
    confirmed(organiser, "Start the league", "Start")
    expect(region(organiser, "Round 1")).to_be_visible()
    playing = next(page for page in pages.values() if page.request.get("/api/turns").json())
    playing.goto("/")
    expect(region(playing, "Waiting for you")).to_contain_text("<b>Mondays</b>")
    playing.go_back()

    def play_out(table, first, second):
        """The first round is played on the page. Whoever starts wins."""
        for page, move in ((first, "take WUG"), (second, "take WRK")):
            if round == 0:
                press(link(page, "Play"))
                click_move(page, move)
            else:
                version = page.request.get(table).json()["version"]
                assert page.request.post(
                    f"{table}/moves", data={"move": move, "version": version}
                ).ok
        if round == 0:
            confirmed(second, "Resign")
            for page in (first, second):
                press(link(page, "Back to the league"))
        else:
            assert second.request.post(f"{table}/resign", data={"seat": 1}).ok

    for round in range(3):
        expect(region(organiser, f"Round {round + 1}")).to_contain_text("has a bye")
        league = organiser.request.get(address.replace("/leagues", "/api/leagues")).json()
        for number, game in enumerate(league["rounds"][round][:2]):
            names = [
                league["entrants"][game[seat]]["player"]["name"] for seat in ("first", "second")
            ]
            if (round, number) == (0, 1):
                expect(button(organiser, "Settle")).to_have_count(1)
                button(organiser, "Settle").click()
                button(organiser, f"{names[0]} wins").click()
            else:
                play_out(f"/api/tables/{game['table']}", *map(pages.get, names))
    expect(pages["Eli"].get_by_role("status")).to_contain_text("The league is over.")
    expect(region(pages["Eli"], "Round 1")).to_contain_text("Not played")
    expect(pages["Eli"].get_by_role("heading", level=1)).to_have_text("<b>Mondays</b>")
    assert pages["Eli"].evaluate("document.documentElement.scrollWidth") == 390
    audit(pages["Eli"])


@pytest.mark.slow
def test_a_phone_runs_a_cardboard_league_at_tables_of_three(visitor, server, audit):
    page = visitor("/club", phone=True)
    button(page, "New league").click()
    page.get_by_label("Name").fill("Pub")
    for choice in "Swiss", "3", "On cardboard":
        page.get_by_role("radio", name=re.compile(f"^{choice}")).first.check()
    page.get_by_label("How many rounds").select_option("3")
    button(page, "Make the league").click()
    path = urlsplit(page.get_by_label("Link to the league").input_value()).path
    for name in "Pia", "Quin", "Rex":
        did(named(server.url, name), f"{path}/join", name="")
    expect(page.get_by_text("3 players so far")).to_be_visible()
    confirmed(page, "Start the league", "Start")
    button(page, "Enter result").click()
    for name, points in ("Pia", "15"), ("Quin", "9"), ("Rex", "15"):
        page.get_by_label(f"Points of {name}").fill(points)
    page.get_by_label("Place of Pia").select_option("2nd")
    audit(page)
    button(page, "Save the result").click()
    expect(region(page, "Round 1")).to_contain_text("Pia15 points2nd0.5")
    did(named(server.url, "Sol"), f"{path}/join", name="")
    expect(region(page, "Round 2")).to_contain_text("Sol has no game")
    confirmed(page, "Pair this round again", "Pair again")
    expect(region(page, "Round 2").locator(".league-seats li")).to_have_count(4)
    audit(page)


def test_the_page_has_a_manifest_and_its_worker_shows_a_push_as_text(visitor, server):
    page = visitor("/me")
    chrome, registrations = page.context.new_cdp_session(page), []
    manifest = chrome.send("Page.getAppManifest")
    icons = [page.request.get(icon["src"]) for icon in json.loads(manifest["data"])["icons"]]
    assert not manifest["errors"] and {i.headers["content-type"] for i in icons} == {"image/png"}
    chrome.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    chrome.send("ServiceWorker.enable")
    page.evaluate(WITHOUT_A_PUSH_SERVICE)
    with page.context.expect_event("serviceworker") as started:
        button(page, "Tell me when").click()
    button(page, "Stop notifications").click()
    expect(button(page, "Tell me when")).to_be_visible()

    worker = started.value
    worker.evaluate("void (registration.showNotification = async (_, what) => (self.shown = what))")
    push = {"origin": server.url, "registrationId": registrations[-1]["registrationId"]}
    data = json.dumps({"table": "abc", "rivals": ["<b>Ben</b>", "Cy"]})
    chrome.send("ServiceWorker.deliverPushMessage", push | {"data": data})
    shown = eventually(lambda: worker.evaluate("self.shown"))
    assert (shown["tag"], shown["body"]) == ("abc", "Against <b>Ben</b> and Cy")
