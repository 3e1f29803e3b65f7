"""The host's page on a phone, and what a player and a stranger then see."""

from clicks import button
from club_client import named, rated_win
from live_server import LiveServer
from playwright.sync_api import expect

from splendor.server.host.admin import administer


def test_the_host_voids_a_game_and_lets_a_player_in_by_invitation(visitor, server, audit, tmp_path):
    with LiveServer(path := tmp_path / "club.sqlite") as club:  # The shared server must stay open.
        ann, ben = named(club.url, "Ann"), named(club.url, "Ben")
        rated_win(ann, ben)
        invitation = administer(path, "invite")["link"]["url"]
        host = visitor(administer(path, "page")["link"]["url"], phone=True)
        button(host, "Void").click()
        host.get_by_label("Reason").fill("<b>An engine</b>")
        button(host, "Void the game").click()
        expect(host.get_by_text("Voided by the host: <b>An engine</b>")).to_be_visible()
        assert "key" not in host.url
        audit(host)

        player = visitor(f"{club.url}/games", phone=True)
        player.get_by_label("Invitation link").fill(invitation)
        button(player, "Go on").click()
        expect(player.get_by_role("heading", name="Your games")).to_be_visible()
        player.context.add_cookies([{"name": "splendor", "value": ben.secret, "url": club.url}])
        player.goto(club.url)
        expect(player.get_by_label("From the host")).to_contain_text("<b>An engine</b>")

        button(host, "Undo").click()
        expect(button(host, "Void")).to_be_visible()
        assert len(ben.get("/standings")["players"]) == 2
        host.goto(f"{club.url}/host?player={ann.player['id']}")
        expect(host.get_by_label("Fair play")).to_contain_text("too little to say anything")
        for page in (host, player):
            page.close()
