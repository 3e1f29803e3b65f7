import json
import os

import pytest

import splendor
from splendor.solo import codes, shipped


def test_deal_prints_the_seeds_deal(printed):
    record = printed("deal --solo HARD --goal both --seed 7")
    assert record == splendor.dumps(splendor.Game.solo("hard", "both", seed=7))


def test_help_is_also_a_command(printed):
    assert "--winnable" in printed("help deal")


def test_replay_shows_a_spectators_view(printed, tmp_path):
    game = splendor.Game(["Ann", "Ben"], seed=1)
    game.play("reserve deck3")
    splendor.dump(game, tmp_path / "game.splendor")
    assert json.loads(printed("replay game.splendor --json")) == game.view(None).to_json()
    shown = printed("replay game.splendor")
    assert "a level 3 card, unseen" in shown
    assert f"#{game.state.players[0].reserved[0]} " not in shown


def test_names_stay_text_on_any_terminal(cli, tmp_path):
    game = splendor.Game(["[red]Ann\x1b[2J", "李"], seed=1)
    splendor.dump(game, tmp_path / "game.splendor")
    shown = cli("replay", "game.splendor", env=os.environ | {"PYTHONIOENCODING": "ascii"}).stdout
    assert "[red]Ann?[2J" in shown
    assert shown.isascii()
    assert "\x1b" not in shown


def test_a_printed_record_is_utf_8_whatever_the_systems_encoding(cli, home):
    home.write_text("a file, so that the game cannot be saved and is printed")
    options = "--solo", "easy", "--shuffle", "--player", "Zoë 李"
    printed = cli("play", *options, env=os.environ | {"PYTHONIOENCODING": "ascii"}).stdout
    assert splendor.loads(printed[printed.index("Format:") :]).names == ["Zoë 李"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("replay absent.splendor", "cannot read absent.splendor"),
        ("replay .", "cannot read ."),
        ("replay broken.splendor", "broken.splendor: line 1: format 9 is newer"),
        ("deal", "--solo"),
        ("deal --solo tricky", "'tricky' is no solo level"),
        ("deal --solo easy --seed x", "--seed"),
        ("deal --solo easy --target 0", "the target is 1 to 99"),
        ("deal --solo easy --solution", "add --winnable"),
        ("play --goal cards", "add --solo"),
        ("play --solo easy --bot novice", "a solo game has no bots"),
        ("play --bot genius", "no bot 'genius'"),
        ("play --player Ann", "2 to 4 players"),
        ("play --bot novice --first Zed", "'Zed' cannot start"),
        ("play --bot novice --save broken.splendor", "exists already"),
        ("play --bot novice --save nowhere/game.splendor", "there is no folder"),
        ("play --resume", "no unfinished game"),
        ("dance", "dance"),
        ("--pace 99", "the pace is"),
    ],
)
def test_bad_input_exits_2_with_one_message(refused, tmp_path, arguments, cause):
    (tmp_path / "broken.splendor").write_text("Format: splendor 9\n")
    assert cause in refused(arguments)


def test_with_nothing_compiled_a_winnable_deal_comes_from_the_stock(cli, home, monkeypatch):
    monkeypatch.setenv("SPLENDOR_CACHE", str(home / "cache"))
    *dealt, left = shipped.codes("hard", "points")
    home.mkdir()
    (home / "dealt-from-stock.txt").write_text("\n".join(dealt))
    game = splendor.loads(cli("deal", "--solo", "hard", "--winnable").stdout)
    assert game.deal == codes.decode(left).deal
    assert left in (home / "dealt-from-stock.txt").read_text()


def test_a_winnable_deal_and_its_solution(command, printed):
    _, dealt = command("deal --solo insane --seed 1 --winnable")
    solved = splendor.loads(printed("deal --solo insane --seed 1 --winnable --solution"))
    bare = splendor.loads(dealt.out)
    assert (bare.deal, bare.history) == (solved.deal, ())
    assert (solved.winners, solved.assisted) == ((0,), {"solver"})
    assert "arranged" in dealt.err
    assert f"Par is {solved.state.turn} turns" in dealt.err
