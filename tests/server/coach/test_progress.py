import time

import pytest
from helpers import reviewing_with
from table_client import FRIEND, NOVICE, Person, eventually, me, refusal

from splendor.server.coach import idle_reviews as progress

DAY = 24 * 3600


@pytest.fixture(autouse=True)
def blunders(monkeypatch):
    """Every move is one. The best is a legal move that differs from turn to turn."""

    grade_with(monkeypatch, lambda state: state.legal_moves()[-1 - state.turn % 3])
    monkeypatch.setattr(progress, "PAUSE_SECONDS", 0.01)


def grade_with(monkeypatch, best_move):
    def review_move(before, move):
        even, best = [1 / len(before.players)] * len(before.players), best_move(before)
        facts = {
            "turn": before.turn + 1,
            "seat": before.mover,
            "move": str(move),
            "best": str(best),
        }
        grade = {"win": 0.7, "loss": 0.2 + before.turn / 100, "mark": "blunder"}
        return facts | grade | {"chances": even, "luck": [0] * len(even)}

    reviewing_with(monkeypatch, review_move)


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


def test_a_miss_in_a_drill_comes_back_in_ten_minutes_though_it_was_not_due(ann):
    lose(ann, NOVICE, moves=1)
    [kind] = reviewed(ann)["mistakes"]
    drill = ann.get(f"/exercises/next?kind={kind['kind']}")
    best = drill["position"]["legal"][-1]["move"]
    for move, pause in (best, DAY), (best, DAY), (drill["played"]["move"], 600):
        answer(ann, drill, move).raise_for_status()
        assert ann.get("/progress")["next_due"] == pytest.approx(time.time() + pause, abs=60)


@pytest.fixture
def overlooked(own_server, monkeypatch):
    """A server and a player, who left one card on the table at steps 0, 2 and 4 of a solo game."""

    def best_move(state):
        return f"reserve {state.market[2][0]}" if state.step == "action" else state.legal_moves()[0]

    grade_with(monkeypatch, best_move)
    server = own_server()
    ann = Person(server.url)
    table = ann.create(me(), solo="easy", seed=1)
    for move in ["take WUG", "box Y"] * 3:
        ann.move(table, move)
    ann.do(table, "resign", seat=0)
    reviewed(ann)
    server.database.execute("DELETE FROM mistakes WHERE step % 2")
    server.database.commit()
    return server, ann


def test_an_oversight_is_one_mistake_with_one_loss_and_one_exercise(overlooked):
    _, ann = overlooked
    [kind] = ann.get("/progress")["mistakes"]
    exercise = ann.get("/exercises/next")
    assert (kind["count"], kind["loss"], exercise["at"], exercise["left"]) == (1, 0.22, 4, 1)
    answer(ann, exercise, None).raise_for_status()
    assert ann.get("/exercises/next") is None


@pytest.mark.parametrize(
    ("answers", "due_after"),
    [
        ({0: (2, 0)}, 4 * DAY),
        ({0: (3, 0), 2: (1, 5)}, 15 * DAY),
        ({0: (3, 0), 2: (0, 5)}, 605),
        ({0: (0, 0), 2: (1, 5)}, DAY + 5),
    ],
    ids=["one answered", "the longest streak", "a later miss", "an earlier miss"],
)
def test_answers_given_to_an_oversights_single_moves_are_kept(overlooked, answers, due_after):
    """The last release stored the same rows, and asked for each of them."""
    (server, ann), now = overlooked, time.time() - 10
    for step, (streak, later) in answers.items():
        update = "UPDATE mistakes SET streak = ?, answered = ? WHERE step = ?"
        server.database.execute(update, (streak, now + later, step))
    server.database.commit()
    seen = ann.get("/progress")
    assert (seen["due"], seen["next_due"]) == (0, pytest.approx(now + due_after, abs=1))


@pytest.fixture
def outdated(overlooked):
    """The same, after the player answered and an upgrade brought a new reviewer."""
    server, ann = overlooked
    answer(ann, ann.get("/exercises/next"), None).raise_for_status()
    next_due = ann.get("/progress")["next_due"]
    server.database.execute("UPDATE decisions SET reviewer = '1'")
    server.database.commit()
    return server, ann, next_due


def test_an_older_reviewers_games_are_reviewed_again_and_keep_their_answers(outdated):
    _, ann, next_due = outdated
    assert ann.get("/exercises/next?kind=unclear") is None
    seen = ann.get("/progress")
    assert (seen["unreviewed"], seen["games"], seen["mistakes"]) == (1, [], [])
    seen = reviewed(ann)
    assert (len(seen["games"]), seen["next_due"]) == (1, next_due)


def test_a_review_that_fails_is_given_up_and_loses_no_answer(outdated, monkeypatch):
    server, ann, _ = outdated
    grade_with(monkeypatch, lambda _: 1 / 0)
    seen = reviewed(ann)
    assert (seen["games"], seen["mistakes"]) == ([], [])
    assert server.database.execute("SELECT count(answered) FROM mistakes").fetchone() == (3,)


def test_each_set_of_expansions_has_its_own_progress(server):
    ann = Person(server.url)
    sets = [], ["cities", "posts"], ["cities"], ["cities", "posts"]
    tables = [lose(ann, {"kind": "bot", "bot": "random"}, expansions=each)["id"] for each in sets]
    base = reviewed(ann)
    counts = [(row["expansions"], row["games"]) for row in base["played_with"]]
    assert counts == [([], 1), (["cities", "posts"], 2), (["cities"], 1)]
    both = ann.get("/progress?expansions=posts&expansions=cities")
    for seen, own in ((base, tables[:1]), (both, tables[1::2])):
        assert [game["table"] for game in seen["games"]] == own
        assert [row["played"] for row in seen["against"]] == [len(own)]
        assert 0 < sum(kind["count"] for kind in seen["mistakes"]) <= 2 * len(own)
    assert not ann.get("/progress?expansions=orient")["mistakes"]
    assert refusal(ann.request("GET", "/progress?expansions=castles")) == 422
