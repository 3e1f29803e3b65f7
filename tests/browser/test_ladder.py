import pytest
from clicks import button
from ladder_client import Client, greedy
from playwright.sync_api import expect

pytestmark = pytest.mark.needs_server


def test_a_bot_is_made_watched_challenged_and_deleted(visitor, server):
    page = visitor("/ladder", phone=True)
    page.get_by_label("A new bot’s name").fill("<i>Deep")  # noqa: RUF001
    button(page, "Add").click()
    key = page.get_by_label("The key of <i>Deep").input_value()
    with Client(server.url, {"key": key}) as client:
        asked = client.next("request")
        page.get_by_role("link", name="Watch it").click()
        expect(page.locator(".top-status")).to_contain_text("live")
        client.send("move", id=asked["id"], move=greedy(asked["request"]))
        client.send("move", id=client.next("request")["id"], move="buy everything")
        expect(page.get_by_label("Result")).to_contain_text("<i>Deep forfeited")

        client.next("result")
        client.send("ready")
        asked = client.next("request")
        page.get_by_role("link", name="Ladder").click()
        button(page, "Play <i>Deep").click()
        expect(page.get_by_label("Or a bot from the ladder")).to_have_value("<i>Deep")
        button(page, "Start").click()
        expect(page.locator(".board")).to_contain_text("<i>Deep (bot)")
        client.send("fault", id=asked["id"], reason="<b>It broke.")

    page.go_back()
    page.get_by_role("link", name="See its faults").click()
    expect(page.get_by_label("Faults")).to_contain_text("<b>It broke.")
    button(page, "Delete the bot").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_label("Games", exact=True)).to_contain_text("Former bot")
