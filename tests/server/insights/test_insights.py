import pytest
from helpers import reviewing_with
from table_client import FRIEND, Person, eventually, me

from splendor.analysis.insights.report import LEAST_GAMES
from splendor.server.coach import idle_reviews
from splendor.server.engine import Engine
from splendor.server.insights import summaries

BEST = "reserve deck1"


@pytest.fixture(autouse=True)
def blunders(monkeypatch):
    def review_move(before, move):
        facts = {"turn": before.turn + 1, "seat": before.mover, "move": str(move), "best": BEST}
        grade = {"win": 0.7, "loss": 0.3, "mark": "blunder"}
        return facts | grade | {"chances": [0.5, 0.5], "luck": [0, 0]}

    reviewing_with(monkeypatch, review_move)
    monkeypatch.setattr(idle_reviews, "PAUSE_SECONDS", 0.01)


def play(ann, ben, **rules):
    """Plays a game in which only Ann moves."""
    table = ben.do(ann.create(me(), FRIEND, **rules), "sit", name="Ben")
    ann.move(table, "take WUG")
    return ann.do(table, "resign", seat=0)


def insights(person):
    return eventually(lambda: not (seen := person.get("/insights"))["unreviewed"] and seen)


def test_a_finding_leads_to_exercises_and_goes_with_its_games(own_server, monkeypatch):
    server = own_server()
    ann, ben = Person(server.url), Person(server.url)
    tables = [play(ann, ben) for _ in range(LEAST_GAMES)]
    seen = insights(ann)
    (finding,) = (f for f in seen["findings"] if f["id"] == "less.reserves")
    assert {at["game"] for at in finding["positions"]} == {table["id"] for table in tables}
    assert [(row["rival"], row["games"]) for row in seen["rivals"]] == [("Ben", LEAST_GAMES)]
    assert insights(ben)["games"] == 0

    path = "/insights/exercise?finding=less.reserves"
    second = ann.get(f"{path}&skip=1")
    assert (second["table"], second["left"]) == (finding["positions"][1]["game"], LEAST_GAMES - 1)
    answer = f"/exercises/{second['table']}/{second['at']}"
    assert ann.request("POST", answer, json={"move": BEST}).json()["attempt"]["accepted"]
    assert [ann.get(f"{path}&skip={LEAST_GAMES}"), ann.get(f"{path}s"), ben.get(path)] == [None] * 3

    server.stop()
    ann.url = own_server().url
    monkeypatch.setattr(summaries, "SLICE_SECONDS", -1)
    waiting = ann.request("GET", "/insights")
    assert (waiting.status_code, waiting.json()["params"]) == (503, {"done": 1, "games": 8})
    monkeypatch.setattr(summaries, "SLICE_SECONDS", 60)
    assert ann.get("/insights") == seen
    ann.delete(tables[0]).raise_for_status()
    after = ann.get("/insights")
    assert (after["games"], after["findings"]) == (LEAST_GAMES - 1, [])


def test_each_set_of_expansions_has_its_own_insights(own_server, monkeypatch):
    required = []

    async def require(_, part):
        required.append(part)

    monkeypatch.setattr(Engine, "require", require)
    server = own_server()
    ann, ben = Person(server.url), Person(server.url)
    play(ann, ben, expansions=["orient"])
    seen = insights(ann)
    assert (seen["games"], seen["played_with"]) == (0, [{"expansions": ["orient"], "games": 1}])
    assert ann.get("/insights?expansions=orient")["games"] == 1
    assert set(required) == {"expansions"}
