import pytest
from table_client import Person, refusal

from splendor import View, parse_move
from splendor.analysis.puzzles.collection import shipped
from splendor.analysis.puzzles.play import Referee


def first_of(turns, solo=False, ways=1):
    return next(
        p
        for p in shipped().values()
        if (p.turns, bool(p.solo), len(p.solutions)) == (turns, solo, ways)
    )


def send(person, puzzle, *moves, **body):
    return person.request("POST", f"/puzzles/{puzzle.id}", json={"moves": moves, **body})


def own_steps(puzzle, first):
    game, steps = puzzle.game(), []
    seat = game.to_move
    for move in Referee(game.state, puzzle.turns).solution(parse_move(first)):
        steps += [str(move)] * (game.to_move == seat)
        game.play(move)
    return steps


@pytest.mark.parametrize(("turns", "solo"), [(2, False), (3, True), (5, True)])
def test_every_solution_is_accepted_and_only_the_first_try_counts(ann, turns, solo):
    puzzle = first_of(turns, solo, ways=2)
    start = ann.get(f"/puzzles/{puzzle.id}")
    assert (start["solved"], start["themes"], start["rating"]) == (None, [], 1200)
    assert View.from_json(start["positions"][0]["view"]) == (g := puzzle.game()).view(g.to_move)
    ends = []
    for first in puzzle.solutions:
        steps = own_steps(puzzle, first)
        assert send(ann, puzzle, *steps[:-1]).json()["status"] == "open"
        ends.append(send(ann, puzzle, *steps).json())
        assert refusal(send(ann, puzzle, *steps, "pass")) == 422
    assert [end["status"] for end in ends] == ["solved"] * 2
    assert ends[0]["rating"] == ends[1]["rating"] == 1200 + ends[1]["change"] > 1200


def test_a_wrong_move_costs_once_and_can_be_mended(ann):
    puzzle = first_of(1)
    wrong = next(m for m in map(str, puzzle.game().legal_moves()) if m not in puzzle.solutions)
    assert refusal(send(ann, puzzle, "dance")) == 422
    missed = send(ann, puzzle, wrong).json()
    assert (missed["status"], missed["log"], missed["solved"]) == ("wrong", [], False)
    mended = send(ann, puzzle, *own_steps(puzzle, puzzle.solutions[0])).json()
    assert (mended["status"], mended["solved"]) == ("solved", False)
    assert mended["rating"] == missed["rating"] < 1200


def test_the_next_follows_the_rating_and_is_new(server, ann):
    solver, chosen = Person(server.url), {}
    for person in (ann, solver):
        for _ in range(6):
            puzzle = shipped()[person.get("/puzzles/next?solo=true&turns=2")["id"]]
            chosen.setdefault(person, []).append(puzzle)
            steps = own_steps(puzzle, puzzle.solutions[0])
            send(person, puzzle, *steps, give_up=person is ann).raise_for_status()
        assert len(set(chosen[person])) == 6 == len(person.get("/progress")["puzzles"])
    assert chosen[solver][-1].difficulty > chosen[ann][-1].difficulty + 100
    assert "noble" in shipped()[ann.get("/puzzles/next?theme=noble")["id"]].themes


def test_skipped_puzzles_come_only_after_all_others_and_then_in_turn(ann):
    kind, skipped = [p for p in shipped().values() if p.turns == 3 and not p.solo], []
    for _ in range(len(kind) + 2):
        query = "".join(f"&skip={id}" for id in skipped[-len(kind) :])
        skipped.append(ann.get(f"/puzzles/next?turns=3&solo=false{query}")["id"])
    assert set(skipped[:-2]) == {puzzle.id for puzzle in kind}
    assert skipped[-2:] == skipped[:2]
    assert refusal(ann.request("GET", "/puzzles/next?" + "skip=a&" * 101)) == 422


def test_bad_requests_are_refused(ann):
    paths = "nothing", "next?theme=tiebreak&solo=true", "next?turns=6", "daily?day=soon"
    assert [refusal(ann.request("GET", f"/puzzles/{p}")) for p in paths] == [404, 404, 422, 422]
    assert refusal(send(ann, first_of(1), *["pass"] * 21)) == 422
