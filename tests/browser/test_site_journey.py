"""A player's first days with the static site, of which only the first minute has a network."""

import os
import shutil
from contextlib import contextmanager

import pytest
from built_site import built_site
from clicks import UNHURRIED, button, confirmed, play_until, press, region, solve_puzzle, table_of
from playwright.sync_api import expect
from site_page import BRIDGE, SitePage
from static_host import StaticHost

REVIEWING_MS = 300_000


@pytest.mark.skipif(not os.environ.get("SPLENDOR_JOURNEY"), reason="see docs/development.md")
def test_everything_works_and_is_kept_after_the_host_is_gone(browser, tmp_path):
    @contextmanager
    def restarted():
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=shutil.which(os.environ["SPLENDOR_BROWSER"]),
            base_url=host.origin,
            viewport={"width": 360, "height": 740},
            is_mobile=True,
            has_touch=True,
            reduced_motion="reduce",
        )
        with context:
            context.add_init_script(UNHURRIED + BRIDGE)
            page = SitePage.of(context.new_page(), host)
            page.goto("/")
            yield page
            page.screenshot(path=tmp_path / f"{len(list(tmp_path.iterdir()))}.png")

    with StaticHost(built_site()) as host, restarted():
        pass

    with restarted() as page:
        press(button(page, "Play solo"))
        page.get_by_role("radio", name="Hard").check()
        page.get_by_role("radio", name="Winnable").check()
        press(button(page, "Start"))
        confirmed(page, "Hint", "Show the hint")
        expect(page.locator(".shown").first).to_be_visible()
        press(button(page, "Close the hint"))
        solo = play_until(page)
        assert solo["rules"]["solo"] == "hard" and solo["deal"]["par"] and solo["assisted"]

        page.goto("/")
        press(button(page, "Play the computer"))
        page.get_by_role("radio", name="Master").check()
        press(button(page, "Start"))
        duel = play_until(page)
        assert "master" in [seat["bot"] for seat in duel["seats"]]
        press(page.get_by_role("link", name="Review the game"))
        expect(region(page, "Summary")).to_contain_text("Accuracy", timeout=REVIEWING_MS)
        review = page.request.get(f"/api/tables/{duel['id']}/review").json()

        page.goto("/puzzles")
        press(page.get_by_role("link", name="Next puzzle"))
        solve_puzzle(page)
        puzzles = page.request.get("/api/progress").json()["puzzles"]

    with restarted() as page:
        for table in (solo, duel):
            page.goto(f"/t/{table['id']}")
            assert table_of(page)["log"] == table["log"]
        assert page.request.get("/api/progress").json()["puzzles"] == puzzles
        assert puzzles[0]["solved"]
        assert page.request.get(f"/api/tables/{duel['id']}/review").json() == review
        page.goto("/games")
        expect(page.get_by_role("main")).to_contain_text("Master")
