"""Reviews, second tries, and who may have a hint."""

import re
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import ROOT, reviewing_with
from missed_win import MISSED_AT, MOVES, WINNING_MOVE, record
from table_client import FRIEND, NOVICE, Person, eventually, me, refusal, when_ready

from splendor.analysis.reviews import steps
from splendor.server.reviews import reviewer as reviews
from splendor.server.reviews import store


def ask(person, table, action, **body):
    return when_ready(lambda: person.attempt(table, action, **body)).raise_for_status().json()


def whole_review(person, table):
    known = []
    while True:
        part = ask(person, table, "review", known=len(known))
        known[part["first"] :] = part["decisions"]
        if part["seats"] is not None:
            return known, part["seats"]


@pytest.fixture
def judged(monkeypatch):
    """The moves that were reviewed, one for each request, by a stand-in for the search."""
    moves = []

    def review_step(before, move, **_):
        moves.append(str(move))
        even = [1 / len(before.players)] * len(before.players)
        return {
            "turn": before.turn + 1,
            "seat": before.mover,
            "move": str(move),
            "best": str(move),
            "win": 0.5,
            "loss": 0,
            "mark": "best",
            "chances": even,
            "luck": [0] * len(even),
        }

    reviewing_with(monkeypatch, review_step)
    monkeypatch.setattr(reviews, "SLICE_SECONDS", 0)
    return moves


@pytest.fixture
def held(judged, monkeypatch):
    """Keeps every review at work until this is set."""
    release, review = threading.Event(), steps.review_steps
    monkeypatch.setattr(
        steps, "review_steps", lambda *a: (d for d in review(*a) if release.wait(60))
    )
    yield release
    release.set()


def test_a_missed_win_is_flagged_and_can_be_tried_again(ann):
    table = ann.open(record())
    graded, (winner, loser) = whole_review(ann, table)
    assert [decision["move"] for decision in graded] == MOVES
    assert graded[MISSED_AT]["best"] == WINNING_MOVE and graded[MISSED_AT]["advice"]
    assert graded[MISSED_AT]["params"]["reason"]["code"] == "reason.wins"
    assert winner["story"] is winner["code"] is None and loser["story"] and loser["code"]
    for move, accepted in ((WINNING_MOVE, True), (MOVES[MISSED_AT], False)):
        assert ask(ann, table, "review/tries", at=MISSED_AT, move=move)["accepted"] == accepted


def test_a_second_try_at_a_graded_move_gets_the_reviews_grade(ann):
    table = ann.open(record())
    for at, decision in enumerate(whole_review(ann, table)[0]):
        tried = ask(ann, table, "review/tries", at=at, move=decision["move"])
        assert (tried["mark"], tried["loss"]) == (decision["mark"], decision["loss"])
        assert ask(ann, table, "review/tries", at=at, move=decision["best"])["accepted"]


def test_the_lines_show_no_card_that_the_mover_had_not_seen(ann):
    table = ann.open(record())
    assert refusal(ann.fetch(table, f"/review/lines?at={MISSED_AT}")) == 422
    decision = whole_review(ann, table)[0][MISSED_AT]
    lines = ann.fetch(table, f"/review/lines?at={MISSED_AT}").json()
    start = lines["better"]["positions"][0]["view"]
    known = {card for row in start["market"] for card in row}
    for name, moves in (("better", decision["best_line"]), ("played", decision["played_line"])):
        assert [entry["move"] for entry in lines[name]["log"]] == moves
        for view in (position["view"] for position in lines[name]["positions"]):
            held = [player["reserved"] for player in view["players"]]
            shown = {card for row in view["market"] + held for card in row if (card or 0) > 0}
            assert shown <= known


def test_an_older_reviewers_review_is_never_served(ann, judged, monkeypatch):
    table = ann.open(record())
    with monkeypatch.context() as earlier:
        earlier.setattr(store, "REVIEWER", "1")
        whole_review(ann, table)
    assert ann.fetch(table, "/review").json()["decisions"] == []
    assert refusal(ann.fetch(table, "/review/lines?at=0")) == 422
    assert "afresh" in ann.attempt(table, "review", afresh=True).json()["detail"]
    assert len(ask(ann, table, "review")["decisions"]) == 1


def test_a_review_advances_only_when_asked_and_is_computed_once(ann, ben, judged):
    table = ann.open(record())
    assert len(ask(ann, table, "review")["decisions"]) == 1
    assert ask(ben, table, "review") == ben.fetch(table, "/review").json()
    assert judged == MOVES[:1]
    assert whole_review(ann, table) == whole_review(ben, table)
    assert judged == MOVES


def test_another_reviewer_starts_over(ann, judged, monkeypatch):
    table = ann.open(record())
    whole_review(ann, table)
    monkeypatch.setattr(store, "REVIEWER", "newer")
    part = ask(ann, table, "review", known=5)
    assert (part["first"], len(part["decisions"]), part["seats"]) == (0, 1, None)
    whole_review(ann, table)
    assert judged == MOVES * 2


def test_new_weights_make_another_reviewer(tmp_path):
    shipped = shutil.copytree(ROOT / "src/splendor/engine/network", tmp_path / "network")
    assert store.reviewer_with(tmp_path) == store.REVIEWER
    next(shipped.glob("*.npz")).write_bytes(b"retrained")
    assert store.reviewer_with(tmp_path) != store.REVIEWER


def test_reasons_say_you_only_to_that_player(ann, ben, cy, monkeypatch):
    def fault(before, move):
        """Each mover is told that the next player would reserve the first card."""
        best, played = f"reserve {before.market[0][0]}", str(move)
        facts = {"turn": before.turn + 1, "seat": before.mover, "move": played, "best": best}
        grade = {"win": 0.5, "loss": 0.3, "mark": "blunder"}
        lines = {"best_line": [best], "played_line": [played, best]}
        return facts | grade | lines | {"chances": [0.5, 0.5], "luck": [0, 0]}

    def rivals(person, table):
        advice = " ".join(decision["advice"] for decision in whole_review(person, table)[0])
        return re.findall(r"played, (.*?) would probably reserve", advice)

    reviewing_with(monkeypatch, fault)
    duel = ben.do(ann.create(me(), FRIEND), "sit", name="Ben")
    shared = ann.create(me(), me("Bea"))
    for table, second in (duel, ben), (shared, ann):
        second.move(ann.move(table, "take WUG"), "take WUG")
        ann.do(table, "resign", seat=0)
    assert rivals(ann, duel) == ["Ben", "you"]
    assert rivals(ben, duel) == ["you", "Ann"]
    assert rivals(cy, duel) == ["Ben", "Ann"]
    assert rivals(ann, shared) == ["Bea", "Ann"]
    record = ann.fetch(duel, "/record").text.replace(
        "Player: Ben", "Player: Ben\nBot: player 2 is novice"
    )
    assert rivals(cy, cy.open(record)) == ["Ben", "Ann"]


def test_a_game_without_moves_has_an_empty_review(ann):
    graded, seats = whole_review(ann, ann.do(ann.create(me(), NOVICE), "resign", seat=0))
    assert (graded, [seat["accuracy"] for seat in seats]) == ([], [None, None])


def test_reviews_are_bounded_and_tables_play_on(server, ann, ben, judged, held, monkeypatch):
    monkeypatch.setattr(server.services.solvers._reviewing, "most_jobs", 1)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(ask, ann, ann.open(record()), "review")
        eventually(lambda: judged)
        assert refusal(ben.attempt(ben.open(record()), "review")) == 503
        live = ben.move(ben.create(me(), {"kind": "bot", "bot": "casual"}))
        assert len(ben.my_turn(live)["log"]) == 2
        held.set()
        assert len(first.result()["decisions"]) == 1


def test_a_request_that_the_servers_stop_cuts_off_is_told_to_ask_again(own_server, judged, held):
    server = own_server()
    server.config.timeout_graceful_shutdown = 0
    ann = Person(server.url)
    table = ann.open(record())
    held.set()
    ask(ann, table, "review")
    held.clear()
    with ThreadPoolExecutor() as pool:
        cut_off = pool.submit(ann.attempt, table, "review", known=1)
        eventually(lambda: len(judged) == 2)
        server.stop()
        assert refusal(cut_off.result()) == 503


def test_a_table_deleted_during_its_review_leaves_nothing(own_server, judged, held):
    server = own_server()
    ann = Person(server.url)
    table = ann.open(record())
    held.set()
    ask(ann, table, "review")
    held.clear()
    with ThreadPoolExecutor() as pool:
        second = pool.submit(ask, ann, table, "review", known=1)
        eventually(lambda: len(judged) == 2)
        ann.delete(table).raise_for_status()
        held.set()
        second.result()
    assert not server.database.execute("SELECT * FROM decisions").fetchall()


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("review", {"known": -1}),
        ("review/tries", {"at": -1, "move": "take WUG"}),
        ("review/tries", {"at": len(MOVES), "move": "take WUG"}),
        ("review/tries", {"at": 0, "move": "dance"}),
        ("review/tries", {"at": 0, "move": WINNING_MOVE}),
    ],
)
def test_bad_requests_are_refused(ann, action, body):
    assert refusal(ann.attempt(ann.open(record()), action, **body)) == 422


def test_a_replay_for_review_shows_what_each_mover_saw(ann, ben):
    positions = ben.fetch(ann.open(record()), "/replay?movers=true").json()["positions"]
    assert [position["view"]["seat"] for position in positions] == [0, 1] * 5 + [None]
    assert [player["reserved"][0] > 0 for player in positions[8]["view"]["players"]] == [
        True,
        False,
    ]


def test_nothing_of_a_review_is_served_before_the_end(ann, ben, cy, duel):
    for table in (duel, ann.create(me(), NOVICE), ann.create(me(), solo="easy")):
        ann.move(table)
        for person in (ann, ben, cy):
            answers = [
                person.fetch(table, "/review"),
                person.fetch(table, "/replay?movers=true"),
                person.attempt(table, "review"),
                person.attempt(table, "review/tries", at=0, move="take WUG"),
            ]
            assert list(map(refusal, answers)) == [409] * 4


def test_a_hint_against_bots_is_for_the_players_seat_and_marks_the_game(ann):
    table = ann.my_turn(ann.create(NOVICE, me(), NOVICE))
    assert ask(ann, table, "hint", version=table["version"])["move"] in table["position"]["legal"]
    assert ann.see(table)["assisted"] == ["hints"]


def test_there_is_no_hint_between_people(ann, ben, duel):
    with_a_bot = ben.do(ann.create(me(), {"kind": "friend"}, NOVICE), "sit", name="Ben")
    for table in (duel, with_a_bot, ann.create(me(), me("Ben"))):
        for person in (ann, ben):
            assert refusal(person.attempt(table, "hint", version=table["version"])) in (403, 409)
        assert "between people" in ann.attempt(table, "hint", version=table["version"]).text
        assert ann.see(table)["assisted"] == []


def test_handing_a_friends_seat_to_a_bot_earns_no_hint(ann, duel):
    table = ann.do(duel, "seats/1/bot", bot="novice")
    assert "between people" in ann.attempt(table, "hint", version=table["version"]).text
