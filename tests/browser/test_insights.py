"""A player follows an insight to a position and an exercise, and looks up what is strong."""

import json

import pytest
from clicks import button, controls_for, go_to, press, region
from helpers import ROOT
from missed_win import MISSED_AT, MOVES, WINNING_MOVE
from playwright.sync_api import expect

from splendor import CARDS, Game, dumps
from splendor.analysis.insights.report import LEAST_GAMES

COMPILING_MS = 180_000


def missed_wins():
    """Yields games in each of which Ben reserves another card, where he could have won."""
    game = Game(["Ann", "Ben"], seed=4, target=1)
    for move in MOVES[:MISSED_AT]:
        game.play(move)
    reserves = [m for m in game.legal_moves() if m.verb == "reserve" and m.named_card > 40]
    for reserve in reserves[:LEAST_GAMES]:
        missed = game.copy()
        missed.play(reserve)
        missed.resign(1)
        yield dumps(missed)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_an_insight_leads_to_its_position_and_to_an_exercise(visitor, audit):
    page = visitor("/insights", phone=True)
    expect(region(page, "Too few games")).to_contain_text("you have none")
    for record in missed_wins():
        assert page.request.post("/api/library/files", data=record).ok
    assert page.request.post("/api/library/names", data={"names": ["Ben"]}).ok
    go_to(page, "/insights")
    finding = page.locator(".findings > li", has_text="When you reserve")
    positions = finding.get_by_text("The costliest positions")
    positions.wait_for(timeout=COMPILING_MS)
    press(positions)
    expect(region(page, "By rival")).to_contain_text("Ann")
    expect(region(page, "By phase")).to_contain_text("too few games")
    assert fits(page)
    audit(page)
    press(finding.get_by_role("link", name=f"Turn {MISSED_AT + 1}").first)
    expect(region(page, "Remark")).to_contain_text("Blunder")
    page.go_back()
    press(finding.get_by_role("link", name=f"Practise {LEAST_GAMES} positions"))
    for control in controls_for(page, WINNING_MOVE):
        press(control)
    expect(page.locator(".task")).to_contain_text("Well found")
    press(button(page, "Next"))
    expect(page.locator(".task")).to_contain_text(f"{LEAST_GAMES - 1} to do")


def test_the_cards_load_on_demand_and_can_be_filtered_and_sorted(visitor, audit):
    data = json.loads((ROOT / "web/src/learn/strength.json").read_bytes())
    page = visitor("/guide", phone=True)
    with page.expect_request("**/assets/StrengthPage-*.js"):
        press(page.get_by_role("link", name="What is strong"))
    rows = page.locator(".strength tbody tr")
    expect(rows).to_have_count(len(CARDS))
    expect(region(page, "Method")).to_contain_text(f"{data['games']:,} games")
    assert fits(page)
    page.get_by_label("Level 3").check()
    page.get_by_label("Points", exact=True).select_option("5")
    shares = [card["won"]["value"] for card in data["cards"] if CARDS[card["id"]].points == 5]
    for descending in (True, False):
        press(button(page, "Bought"))
        texts = rows.locator("td:nth-of-type(1) b").all_inner_texts()
        shown = [float(text.removesuffix("%")) / 100 for text in texts]
        assert shown == pytest.approx(sorted(shares, reverse=descending), abs=0.0006)
    page.get_by_label("Nobles").check()
    expect(rows).to_have_count(10)
    audit(page)
