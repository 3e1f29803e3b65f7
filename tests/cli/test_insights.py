import json
import sys
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from splendor import Game, dumps
from splendor.cli.app import main


@pytest.fixture
def graded(monkeypatch, tmp_path):
    """Has every take give up 10 points against a reserve. Returns the moves that were graded."""
    moves = []

    def grade(view, move):
        moves.append(move)
        return SimpleNamespace(best=SimpleNamespace(move="reserve deck1"), loss=0.1, mark="mistake")

    monkeypatch.setattr("splendor.analysis.reviews.grading.grade", grade)
    monkeypatch.setattr("splendor.cli.insights.cache_folder", lambda: tmp_path / "cache")
    return moves


@pytest.fixture
def run(graded, monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["splendor", "insights", "--jobs=1", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code or 0, *capsys.readouterr()

    return run


@pytest.fixture
def games(tmp_path):
    (folder := tmp_path / "games").mkdir()
    for seed in range(10):
        game = Game(["Ann", "Ben"] if seed % 2 else ["Ben", "Ann"], seed=seed)
        for move in ("take WUG", "take WUG", "take WRK", "take URK"):
            game.play(move)
        (folder / f"{seed}.splendor").write_text(dumps(game))
    return folder


def test_a_folder_and_a_zip_give_findings_with_their_files_and_turns(run, games, tmp_path):
    with ZipFile(tmp_path / "more.zip", "w") as archive:
        archive.write(games / "0.splendor", "copy.splendor")
        archive.writestr("bad.splendor", "no game")
    status, out, errors = run(games, tmp_path / "more.zip", "--player", "ann", "--json")
    report = json.loads(out)
    (finding,) = (f for f in report["findings"] if f["code"] == "insights.less.reserves")
    assert (status, report["games"]) == (0, 10)
    assert finding["text"].startswith("You reserve too seldom: 0.0 cards a game")
    assert {(at["file"], at["turn"]) for at in finding["positions"]} == {
        ((games / f"{seed}.splendor").as_posix(), 2 - seed % 2) for seed in range(10)
    }
    assert "more.zip/bad.splendor is left out" in errors


def test_only_the_players_moves_are_graded_and_only_once(run, games, graded, tmp_path):
    _, first, _ = run(games, "--player", "Ann")
    assert "You reserve too seldom" in first and "too few games" in first
    assert (run(games, "--player", "Ann"), len(graded)) == ((0, first, ""), 20)
    next((tmp_path / "cache/insights").iterdir()).write_text("{")
    assert (run(games, "--player", "Ann")[1], len(graded)) == (first, 22)


def test_one_game_is_too_few(run, games):
    assert "too few games" in run(games / "0.splendor", "--player", "Ann")[1]


def test_an_unknown_name_or_path_is_bad_input(run, games):
    status, out, errors = run(games, "--player", "Anne")
    assert (status, out) == (2, "") and "'Ben' and 'Ann'" in errors
    status, _, errors = run(games, games / "absent", "--player", "Ann")
    assert status == 2 and "absent" in errors


def test_games_with_expansions_are_kept_apart(run, games):
    game = Game(["Ann", "Ben"], seed=1, expansions=["cities", "strongholds"])
    game.play("take WUG")
    (games / "cities.splendor").write_text(dumps(game))
    _, out, errors = run(games, "--player", "Ann", "--json")
    assert (json.loads(out)["games"], len(json.loads(out)["kinds"])) == (10, 4)
    assert "Leaving out 1 game; to see those, give --expansions cities,strongholds." in errors
    _, out, errors = run(games, "--player", "Ann", "--expansions", "strongholds,cities", "--json")
    report = json.loads(out)
    assert (report["games"], report["kinds"][-1]["kind"]) == (1, "stronghold")
    assert "nobles" not in [row["habit"] for row in report["habits"]]
    assert "--expansions none" in errors
    assert "1 game with cities and strongholds" in run(games / "cities.splendor", "--player=Ann")[1]
    for bad in ("orient", "castles"):
        assert run(games, "--player", "Ann", "--expansions", bad)[0] == 2
