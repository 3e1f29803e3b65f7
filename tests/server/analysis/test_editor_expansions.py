"""The editor's and the board's routes, with the pieces of the expansions."""

import pytest
from helpers import SAMPLES
from table_client import refusal

from splendor import dumps, loads
from splendor.rules.variant import EXPANSIONS

SAMPLE = (SAMPLES / "position-expansions.splendor").read_text(encoding="utf-8")
ANN = {
    "name": "Ann",
    "points": 2,
    "tokens": {"G": 3, "R": 4},
    "bonuses": {"W": 1, "U": 1},
    "cards": [{"card": 101}, {"card": 91, "gem": "U"}],
    "posts": [2],
    "strongholds": [106, 106],
}
BEN = {
    "name": "Ben",
    "points": 1,
    "tokens": {"U": 1, "K": 1},
    "bonuses": {"G": 1, "R": 1, "K": 3},
    "reserved": [{"card": -5}],
    "posts": [4],
    "strongholds": [49],
}
DRAFT = {
    "expansions": EXPANSIONS,
    "round": 14,
    "market": [[2, 27, 28, 23], [49, 67, 46, 44], [86, 71, 90, 84]],
    "orient": [[92, 97], [106, 103], [113, 118]],
    "boxed": [96],
    "cities": [1, 6, 13],
    "players": [ANN, BEN],
}


def ask(person, route, **body):
    return person.request("POST", f"/analysis/{route}", json=body)


def test_a_draft_takes_the_pieces_of_all_four(ann):
    assert ask(ann, "position", **DRAFT).json()["record"] == SAMPLE.partition("\n\n")[0] + "\n"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"orient": []}, "Orient row has 2 places"),
        ({"expansions": []}, "not in play"),
        ({"cities": [1, 2, 13]}, "Amboise is on the table twice"),
        ({"cities": [1, 99]}, "no city 99"),
        ({"nobles": [1]}, "has no nobles"),
        ({"round": 1}, "round must be"),
        ({"players": [ANN | {"posts": []}, BEN]}, "must have taken a post"),
        ({"players": [ANN | {"cards": [{"card": 121}]}, BEN]}, "no card 121"),
        ({"players": [ANN, {"name": "Ben", "strongholds": [2, 2]}]}, "each takes a purchase"),
    ],
)
def test_an_impossible_draft_is_refused_with_its_cause(ann, change, reason):
    answer = ask(ann, "position", **DRAFT | change)
    assert refusal(answer) == 422 and reason in answer.text


def test_each_card_that_a_step_draws_is_asked_for_in_turn(ann):
    def answer(at, move, *draw):
        return ask(ann, "move", record=SAMPLE, at=at, move=move, draw=draw).json()

    assert "record" in answer(0, "buy 106")
    first, second = answer(3, "remove 49"), answer(3, "remove 49", 12)
    assert [(q["deck"], q["place"], q["count"]) for q in (first, second)] == [(1, 0, 2), (5, 1, 2)]
    assert first["may_be_none"] and not second["may_be_none"] and 101 not in second["cards"]
    assert answer(3, "remove 49", 12, 107)["record"].endswith("remove 49, draw 12 107\n")
    assert 61 not in answer(4, "reserve deck2", 61)["cards"]
    for draw, offered in [(["unseen"], [-2, -2]), ([61, "unseen"], [61, -2]), ([61, 50], [61, 50])]:
        assert answer(4, "reserve deck2", *draw)["positions"][0]["view"]["offered"] == offered


def test_a_table_played_on_in_the_middle_of_a_turn_is_stored_with_its_draws(server, ann):
    table = ask(ann, "play-on", record=SAMPLE, at=3, seat=0, bot="random").raise_for_status().json()
    ann.move(table, "remove 49")
    view = ann.my_turn(table)["position"]["view"]
    del server.live_tables[table["id"]]
    assert ann.see(table)["position"]["view"] == view
    ann.do(table, "resign", seat=0)
    record = ann.fetch(table, "/record").text
    assert dumps(loads(record)) == record
