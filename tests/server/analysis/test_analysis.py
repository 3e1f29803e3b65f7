"""The routes of the analysis board and the position editor."""

import asyncio
import re
import threading

import pytest
from bga_page import page_of
from helpers import ROOT
from table_client import NOVICE, Person, eventually, me, refusal, when_ready

import splendor
from splendor import NOBLES
from splendor.analysis import Line, best_moves
from splendor.analysis.position import evaluate
from splendor.server import engine as compiling
from splendor.server.analysis import comparisons, searches
from splendor.server.infra import workers as bounded_pool

GAME, SOLO, POSITION = (
    (ROOT / f"tests/samples/{name}.splendor").read_text(encoding="utf-8")
    for name in ("two-players", "solo-won", "position")
)
DRAFT = {
    "market": [[1, 2, 3, 4], [41, 42, 43, 44], [71, 72, 73, 74]],
    "nobles": [1, 2],
    "solo": "hard",
    "bank": {"W": 3, "U": 3, "G": 3, "Y": 2},
    "players": [{"name": "Ann", "points": 5, "bonuses": {"R": 3}, "tokens": {"K": 2}}],
}


def ask(person, route, **body):
    return person.request("POST", f"/analysis/{route}", json=body)


def best(person, **body):
    def attempt():
        answer = ask(person, "best", **body)
        return answer.status_code != 503 and answer.raise_for_status().json()

    return eventually(attempt)


def test_a_table_is_analysed_only_once_it_is_over(ann, ben, duel):
    assert refusal(ann.fetch(duel, "/analysis")) == 409
    ann.move(duel, "reserve deck1")
    ben.do(duel, "resign", seat=1)
    last = ann.fetch(duel, "/analysis").json()["positions"][-1]
    assert last["view"]["seat"] == 1 and last["view"]["players"][0]["reserved"] == [-1]
    assert last["legal"]


def test_the_search_deepens_and_is_remembered(ann):
    from splendor.engine.precompile import warm_up

    warm_up()
    first = best(ann, record=GAME, at=0)
    second = best(ann, record=GAME, at=0, beyond=first["simulations"])
    assert second["simulations"] > first["simulations"]
    assert best(ann, record=GAME, at=0) == second
    for candidate in second["moves"]:
        assert sum(candidate["chances"]) == pytest.approx(1, abs=0.01)
        line = ask(ann, "move", record=GAME, at=0, move=candidate["move"]["move"]).json()
        assert line["log"][0]["move"] == candidate["move"]["move"] and not line["verdict"]


def test_any_move_and_the_move_played_have_a_figure_and_a_continuation(ann):
    game = splendor.Game(seed=31)
    view, played = game.view(0), str(game.play("reserve deck3"))
    record = splendor.dumps(game)
    first = best(ann, record=record, at=0)
    favourite = first["moves"][0]["move"]["move"]
    asked = best(ann, record=record, at=0, also=["reserve deck2", favourite, "Reserve deck2"])
    figures = [[move["chances"] for move in a["moves"] + a["others"]] for a in (first, asked)]
    assert figures[0] == figures[1][:-1]
    assert [other["move"]["move"] for other in asked["others"]] == [played, "reserve deck2"]
    for candidate in asked["moves"] + asked["others"]:
        line = evaluate(view, candidate["move"]["move"], simulations=asked["simulations"], lines=4)
        assert candidate["chances"] == pytest.approx(line.chances, abs=1e-4)
        steps = [step["move"] for step in candidate["continuation"]]
        assert steps and steps == list(map(str, line.continuation))[: len(steps)]
        assert candidate["continuation"][0]["seat"] == 1


def test_a_comparison_advances_only_when_asked_and_repeats(ann, monkeypatch):
    monkeypatch.setattr(comparisons, "SLICE", 2)
    game = splendor.loads(GAME)
    at = game.step_count - 8
    played = [str(move) for move in game.history[at:]]
    other = str(game.known_view(game.known_view(None, at).mover, at).legal_moves()[0])

    def compare(first, second, draws):
        body = {"record": GAME, "at": at, "first": first, "second": second, "draws": draws}
        return when_ready(lambda: ask(ann, "compare", **body)).json()

    short, longer, whole = (compare(played, [other], 5) for _ in range(3))
    assert [answer["draws"] for answer in (short, longer, whole)] == [2, 4, 5]
    assert compare(played, [other], 2) == short and short["first"][0]["move"] == played[0]
    swapped = compare([other], played, 5)
    assert swapped["points"]["second"] == whole["points"]["first"]
    assert swapped["points"]["difference"]["low"] == -whole["points"]["difference"]["high"]


def test_the_boards_reasons_name_the_players_of_each_game(ann, monkeypatch):
    def search(analyser, simulations, lines):
        return [Line(splendor.parse_move("take WUG"), [0.5, 0.5], [], 0.5)]

    monkeypatch.setattr(best_moves.Analyser, "best_lines", search)
    for name in ("Ann", "Bea"):
        game = splendor.Game([name, "Ben"], seed=23)
        [move] = best(ann, record=splendor.dumps(game), at=0)["moves"]
        assert move["reason"].startswith(f"Then {name} ")
        assert move["deed_code"]["code"] == "reason.move.take"
        assert name in str(move["params"]) and move["code"]


@pytest.fixture
def held(own_server, monkeypatch):
    """A server, and a gate at which its deep passes wait. The depths are tiny."""
    gate, search = threading.Event(), best_moves.Analyser.best_lines

    def held_pass(analyser, simulations, lines):
        assert simulations < 100 or gate.wait(30)
        return search(analyser, simulations, lines)

    monkeypatch.setattr(compiling, "compile_and_load", lambda _: asyncio.sleep(0))
    monkeypatch.setattr(best_moves, "PASSES", (16, 32, 100))
    monkeypatch.setattr(best_moves.Analyser, "best_lines", held_pass)
    monkeypatch.setattr(bounded_pool, "PATIENCE_SECONDS", 0.01)
    best_moves.warm_up()
    yield own_server().url, gate
    gate.set()


@pytest.mark.parametrize(
    ("also_wanted", "beyond", "goes_on"),
    [(False, 0, False), (True, 0, True), (False, 16, True)],
    ids=["moving on", "another visitor wants it", "another tab goes deeper"],
)
def test_a_new_position_stops_the_pass_at_the_old(held, also_wanted, beyond, goes_on):
    url, gate = held
    ann, ben = Person(url), Person(url)
    for at, seen in [(0, 0), (0, 16), (1, 0), (2, 0), (2, 16)]:
        best(ann, record=GAME, at=at, beyond=seen)
    for person in [ann, ben][: 1 + also_wanted]:
        assert refusal(ask(person, "best", record=GAME, at=0, beyond=32)) == 503
    best(ann, record=GAME, at=1, beyond=beyond)
    gate.set()
    best(ben, record=GAME, at=2, beyond=32)  # One thread has the deep passes, so the first is over.
    assert best(ann, record=GAME, at=0)["simulations"] == (100 if goes_on else 32)
    assert best(ann, record=GAME, at=0, beyond=32)["simulations"] == 100
    assert best(ann, record=GAME, at=0, beyond=100)["final"]


@pytest.mark.parametrize(("cores", "used"), [(1, 1), (2, 1), (8, 7)])
def test_a_deep_pass_leaves_one_core_for_tables(cores, used, monkeypatch):
    monkeypatch.setattr(searches, "usable_cores", lambda: cores)
    monkeypatch.setattr(searches, "analyse", lambda view, cores, **_: cores)
    view, answers = splendor.Game(seed=1).view(0), []
    for _ in range(3):
        answers.append(searches._next_answer(view, answers, bool))
    assert [answer.lines for answer in answers] == [1, 1, used]


def test_a_refill_is_asked_for(ann):
    body = {"record": POSITION, "at": 0, "move": "buy 2"}
    question = ask(ann, "move", **body).json()
    assert set(range(1, 41)) - set(question["cards"]) == {2, 23, 27, 28}
    for card in question["cards"]:
        (position,) = ask(ann, "move", **body, draw=card).json()["positions"]
        assert position["view"]["market"][0][0] == card
    assert [refusal(ask(ann, "move", **body, draw=card)) for card in (27, "unseen")] == [422, 422]


def test_an_unseen_reserve_stays_face_down_until_it_is_named(ann):
    line = ann.request("POST", "/analysis/record", content=POSITION).json()
    assert line["positions"][3]["view"]["players"][0]["reserved"] == [52, -3, -1]
    line = ask(ann, "name", record=POSITION, at=3, place=2, card=5).json()
    assert line["positions"][3]["view"]["players"][0]["reserved"] == [52, -3, 5]
    assert "reserve deck1, draw 5" in line["record"]


def test_a_draft_becomes_a_record(ann):
    game = splendor.loads(ask(ann, "position", **DRAFT).json()["record"])
    assert (game.state.turn, game.state.players[0].points) == (12, 5)


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("position", DRAFT | {"bank": {"K": 3}}),
        ("position", DRAFT | {"bank": {}, "players": [{"name": "Ann"}]}),
        ("position", DRAFT | {"players": []}),
        ("position", DRAFT | {"market": [[0], [], []]}),
        ("position", DRAFT | {"nobles": [1, 99]}),
        ("position", DRAFT | {"players": [{"name": "Ann", "reserved": [{"card": -4}]}]}),
        ("move", {"record": GAME, "at": 0, "move": "buy 90"}),
        ("move", {"record": GAME, "at": 999, "move": "pass"}),
        ("best", {"record": "nonsense", "at": 0}),
        ("best", {"record": GAME, "at": 0, "also": ["buy 90"]}),
        ("best", {"record": GAME, "at": 0, "also": ["take RR"] * 9}),
        ("compare", {"record": GAME, "at": 0, "first": [], "second": ["take RR"]}),
        ("compare", {"record": GAME, "at": 0, "first": ["take RR"] * 2, "second": ["take RR"]}),
        ("compare", {"record": GAME, "at": 0, "first": ["take RR", "x"], "second": ["take RR"]}),
        ("name", {"record": POSITION, "at": 0, "place": 0}),
        ("play-on", {"record": GAME, "at": 0, "seat": 2}),
        ("play-on", {"record": GAME, "at": 0, "bot": "nobody"}),
    ],
)
def test_bad_input_gets_one_sentence(ann, route, body):
    assert refusal(when_ready(lambda: ask(ann, route, **body))) == 422


def test_the_editor_refuses_too_early_a_round_but_a_saved_record_with_one_opens(ann):
    bonuses = {"W": 3, "U": 3, "G": 3, "R": 7, "K": 7}
    nobles = [id for id, noble in NOBLES.items() if noble.needs == (0, 0, 0, 4, 4)]
    players = [{"name": "Ann", "points": 11, "bonuses": bonuses, "nobles": nobles}, {"name": "Ben"}]
    draft = {"market": DRAFT["market"], "nobles": [1, 2], "players": players}
    refused = ask(ann, "position", **draft, round=2)
    assert refusal(refused) == 422 and "Ann has had 1 turn" in refused.text
    earliest = int(re.search(r"23 bought cards.*round must be (\d+) or later", refused.text)[1])
    record = ask(ann, "position", **draft, round=earliest).raise_for_status().json()["record"]
    saved = record.replace(f"round {earliest},", "round 2,")
    line = ann.request("POST", "/analysis/record", content=saved).json()
    assert line["positions"][0]["view"]["turn"] == 2
    assert ask(ann, "play-on", record=saved, at=0).is_success


def test_playing_on_is_assisted_and_survives_a_reload(server, ann):
    solo = ask(ann, "position", **DRAFT).json()["record"]
    for record, at in [(GAME, 9), (SOLO, 4), (POSITION, 1), (solo, 0)]:
        table = ask(ann, "play-on", record=record, at=at).raise_for_status().json()
        assert "analysis" in table["assisted"] and table["seats"][0]["mine"]
        view = ann.my_turn(ann.move(table))["position"]["view"]
        del server.live_tables[table["id"]]
        assert ann.see(table)["position"]["view"] == view
        assert ann.do(table, "resign", seat=0)["status"] == "over"
        assert ann.fetch(table, "/analysis").is_success
    assert ann.get("/results") == []
    assert ann.do(table, "retry")["position"] == table["position"]


def test_a_saved_page_may_be_large_and_its_unseen_reserve_stays_face_down(ann):
    game = splendor.Game(seed=1)
    for move in ("take WUG", "reserve deck1", "take RR"):
        game.play(move)
    table = ann.open(page_of(game, padding=5_000_000))
    assert (table["status"], table["termination"]) == ("over", "abandoned")
    positions = ann.fetch(table, "/replay?movers=true").json()["positions"]
    assert positions[-2]["view"]["players"][1]["reserved"] == [-1]
    for path, content in (("/records", "#" * 100_001), ("/analysis/record", "<html>" * 20_000)):
        assert refusal(ann.request("POST", path, content=content)) == 413


def test_extra_nobles_are_a_house_rule_for_two_to_four(ann):
    tables = (ann.create(me(), NOVICE, extra_nobles=True, seed=seed) for seed in range(9))
    table = next(table for table in tables if max(table["position"]["view"]["nobles"]) > 10)
    assert ann.do(ann.do(table, "resign", seat=0), "rematch")["rules"]["extra_nobles"]
    solo = {"seats": [me()], "solo": "easy", "extra_nobles": True}
    assert refusal(ann.request("POST", "/tables", json=solo)) == 422
