import time

import pytest
from helpers import reviewing_with
from table_client import FRIEND, NOVICE, Person, eventually, me, refusal

from splendor.server.workers import progress

DAY = 24 * 3600


@pytest.fixture(autouse=True)
def blunders(monkeypatch):
    """Every move is one, and the last legal move is the best."""

    def review_move(before, move):
        even, best = [1 / len(before.players)] * len(before.players), before.legal_moves()[-1]
        facts = {
            "turn": before.turn + 1,
            "seat": before.mover,
            "move": str(move),
            "best": str(best),
        }
        grade = {"win": 0.7, "loss": 0.2 + before.turn / 100, "mark": "blunder", "advice": None}
        return facts | grade | {"chances": even, "luck": [0] * len(even)}

    reviewing_with(monkeypatch, review_move)
    monkeypatch.setattr(progress, "PAUSE_SECONDS", 0.01)


def lose(person, *seats, moves=2, **options):
    table = person.create(me(), *seats, **options)
    for _ in range(moves):
        person.move(table)
    return person.do(person.my_turn(table), "resign", seat=0)


def reviewed(person):
    return eventually(lambda: not (seen := person.get("/progress"))["unreviewed"] and seen)


def answer(person, exercise, move):
    path = f"/exercises/{exercise['table']}/{exercise['at']}"
    return person.request("POST", path, json={"move": move})


def test_progress_adds_up_ones_own_games_and_outlives_a_restart(own_server):
    server = own_server()
    ann, ben = Person(server.url), Person(server.url)
    against_bot = lose(ann, NOVICE)
    lose(ann, NOVICE, moves=0, target=3)
    lose(ann, me("Bea"), moves=1)
    lose(ann, solo="easy")
    ben.do(ben.do(ann.create(me(), FRIEND), "sit", name="Ben"), "resign", seat=1)
    seen = reviewed(ann)
    rows = [(row["bot"], row["played"], row["won"]) for row in seen["against"]]
    assert rows == [("novice", 1, 0), (None, 1, 1)]
    assert [(row["level"], row["played"]) for row in seen["solo"]] == [("easy", 1)]
    assert [len(seen["games"]), seen["games"][0]["table"]] == [2, against_bot["id"]]
    assert sum(kind["count"] for kind in seen["mistakes"]) == seen["due"] == 4
    assert reviewed(ben)["due"] == 0
    server.stop()
    ann.url = own_server().url
    assert ann.get("/progress") == seen
    ann.delete(against_bot).raise_for_status()
    after = ann.get("/progress")
    assert (after["against"], after["due"]) == (seen["against"], 2)


def test_a_finished_game_is_reviewed_unasked_only_when_all_is_quiet(own_server):
    server = own_server()
    ann = Person(server.url)
    lose(ann, {"kind": "bot", "bot": "casual"})
    eventually(lambda: server.services._bot_pool.engine.is_loaded)
    assert not server.database.execute("SELECT * FROM decisions").fetchall()
    server.services.limits = server.services.limits._replace(quiet_seconds=0)
    eventually(lambda: server.database.execute("SELECT * FROM mistakes").fetchall())


def test_an_exercise_comes_back_ever_later_until_it_is_learned(ann, ben, monkeypatch):
    lose(ann, NOVICE, moves=1)
    [kind] = reviewed(ann)["mistakes"]
    exercise = ann.get("/exercises/next")
    best = exercise["position"]["legal"][-1]["move"]
    assert refusal(answer(ben, exercise, best)) == 404
    assert refusal(answer(ann, exercise, "dance")) == 422
    assert answer(ann, exercise, exercise["played"]["move"]).json()["answer"] is None
    assert (
        answer(ann, exercise, best).json()["answer"]["best"]["move"] == best
    )  # Too late to count.
    now = time.time()
    for pause in (600, DAY, 4 * DAY, 15 * DAY):
        assert ann.get("/progress")["next_due"] == pytest.approx(now + pause, abs=60)
        assert ann.get("/exercises/next") is None
        now += pause + 1
        monkeypatch.setattr(time, "time", lambda now=now: now)
        assert answer(ann, ann.get("/exercises/next"), best).json()["attempt"]["accepted"]
    assert [ann.get("/progress")[key] for key in ("due", "next_due")] == [0, None]
    assert ann.get(f"/exercises/next?kind={kind['kind']}")["at"] == exercise["at"]
