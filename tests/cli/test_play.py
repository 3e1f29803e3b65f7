import os
import signal
import subprocess
import sys

import pytest
from helpers import MODES, random_game, saved

import splendor
from splendor.bots import make_bot
from splendor.display.board import board


def moves(game):
    return [str(move) for move in game.history]


@pytest.mark.parametrize("mode", MODES[::3])
def test_the_board_fits_80_columns(mode):
    for step, game in enumerate(random_game(mode, 1)):
        if step % 7 == 0:
            lines = board(game.view(0), ["李" * 30] * 4)
            assert max(line.cell_len for line in lines) <= 80


def test_a_solo_game_typed_to_its_end(play, home):
    game, bot = splendor.Game.solo("easy", seed=2), make_bot("novice", seed=2)
    while not game.over:
        game.play(bot.choose(game.view(0)))
    shown = play("--solo easy --seed 2", typed="\n".join(moves(game)))
    assert saved(home).state == game.state
    assert ("Won in" if game.winners else "Lost:") in shown


def test_questions_set_up_a_game(play, home):
    play(typed="3\nAnn\nBen\n\n7\n1\nrandom\n")
    game = saved(home)
    assert (game.names, game.bots[2].name) == (["Ann", "Ben", "Random"], "random")


def test_options_choose_seats_starter_and_house_rules(play, home):
    options = "--player Ann --bot novice --bot novice --first 3 --target 21 --takes up-to-three"
    shown = play(options)
    game = saved(home)
    assert game.names == ["Novice 2", "Ann", "Novice 1"]
    assert (game.rules.target, game.rules.takes, game.to_move) == (21, "up-to-three", 1)
    assert "Novice 2 took" in shown


def test_short_forms_refusals_and_help(play, home):
    typed = "rr\nbox y\nRR\nhelp\nmoves\nr deck1\nk\n"
    shown = play("--solo hard --shuffle", typed=typed)
    assert moves(saved(home)) == ["take RR", "box Y", "reserve deck1", "box K"]
    assert "two rubies need a pile of four; it holds two" in shown
    assert "Commands:" in shown
    assert "You took 2 rubies. You boxed 1 gold." in shown
    assert "take WUG, WUR" in shown


def test_solo_is_winnable_by_default_and_has_hints(play, home):
    shown = play("--solo insane", typed="hint\n")
    game = saved(home)
    assert "decks were arranged" in shown
    assert f"Par is {dict(game.headers)['Par']} turns" in shown
    assert any(f"Type '{move}'" in shown for move in game.legal_moves())
    assert game.assisted == {"hints"}


def test_a_hint_against_a_bot_is_for_the_persons_own_seat(play, home):
    shown = play("--bot novice --first 2", typed="hint\n")
    game = saved(home)
    assert any(f"Type '{move}'" in shown for move in game.legal_moves())
    assert game.assisted == {"hints"}


def test_there_are_no_hints_between_people(play, home):
    assert "has no hints" in play("--player Ann --player Ben --bot novice", typed="hint\n")
    assert not saved(home).assisted


def test_undo_takes_back_the_bots_answer_too(play, home):
    shown = play("--bot novice", typed="undo\nwug\nundo\n")
    assert "no move of yours to undo" in shown
    assert (moves(saved(home)), saved(home).assisted) == ([], {"undo"})


def test_resume_goes_on_in_mid_turn(play, home):
    play("--solo easy --shuffle", typed="wug\n")
    play("--resume", typed="k\nquit\nwug\n")
    assert moves(saved(home)) == ["take WUG", "box K"]


def test_resuming_leaves_a_typed_file_as_it_is(play, home, tmp_path):
    text = splendor.dumps(splendor.Game.solo("easy", seed=1)) + "1. take wug, box k  # mine\n"
    (tmp_path / "mine.splendor").write_text(text)
    play("mine.splendor", typed="take rr\n")
    assert (tmp_path / "mine.splendor").read_text() == text
    assert moves(saved(home)) == ["take WUG", "box K", "take RR"]


def test_notes_added_to_a_saved_game_are_carried_on_and_never_overwritten(play, home):
    play("--solo easy --shuffle", typed="wug\nk\n")
    [first] = home.rglob("*.splendor")
    notes = first.read_text().replace("splendor 1", "splendor 2") + "  (1. take RR!)    # Mine.\n"
    first.write_text(notes)
    play("--resume", typed="take rr\n")
    play("--resume", typed="k\n")
    [second] = set(home.rglob("*.splendor")) - {first}
    assert first.read_text() == notes
    assert second.read_text().endswith("(1. take RR!)    # Mine.\n2. take RR, box K\n")


def test_save_moves_the_game_to_a_new_file_only(play, tmp_path):
    (tmp_path / "old").write_text("precious")
    play("--solo easy --shuffle", typed="save old\nsave my game.splendor\nwug\n")
    assert (tmp_path / "old").read_text() == "precious"
    assert moves(splendor.load(tmp_path / "my game.splendor")) == ["take WUG"]


def test_the_record_is_printed_when_it_cannot_be_saved(play, home):
    home.write_text("a file, where the folder should be")
    shown = play("--solo easy --shuffle", typed="wug\n")
    assert "cannot save" in shown
    assert moves(splendor.loads(shown[shown.index("Format:") :])) == ["take WUG"]


def test_resigning_among_three_hands_the_seat_to_a_bot(play, home):
    play("--player Ann --player Ben --bot random", typed="resign\ny\n")
    game = saved(home)
    assert (game.over, game.to_move, set(game.bots)) == (False, 1, {0, 2})


def test_the_next_person_does_not_see_a_blind_reserve(cli, home):
    terminal = os.environ | {"TTY_COMPATIBLE": "1", "TERM": "xterm", "NO_COLOR": "1"}
    options = ["--player", "Ann", "--player", "Ben", "--seed", "1"]
    shown = cli("play", *options, typed="reserve deck3\n\n\nmoves\n", env=terminal).stdout
    anns, bens = shown.split("\x1b[2J")
    card = f"#{saved(home).state.players[0].reserved[0]} "
    assert card in anns
    assert card not in bens
    assert "a level 3 card, unseen" in bens


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_loses_nothing(home):
    command = [sys.executable, "-u", "-m", "splendor", "play", "--solo", "easy", "--shuffle"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, preexec_fn=heed, **pipes) as process:
        print("take wug", file=process.stdin, flush=True)
        next(line for line in process.stdout if "leaves the game" in line)
        process.send_signal(signal.SIGINT)
        assert "Saved as" in process.stdout.read()
    assert moves(saved(home)) == ["take WUG"]


@pytest.mark.parametrize("then", ["quit", "take GRK\nquit"])
def test_a_save_never_overwrites_moves_that_it_has_not_seen(play, tmp_path, home, then):
    play("--player Ann --player Ben --save game", typed="take WUG\nquit\n")
    command = [sys.executable, "-m", "splendor", "play", "game"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as waiting:
        assert any("Ann took" in line for line in waiting.stdout)
        play("game", typed="take RR\ntake WUK\nquit\n")
        said, _ = waiting.communicate(then + "\n")
    assert "was changed elsewhere" in said
    assert len(splendor.load(tmp_path / "game").history) == 3
    forks = [len(splendor.load(path).history) for path in home.glob("games/*.splendor")]
    assert forks == [2] * (then != "quit")


def test_a_record_that_was_not_saved_by_play_stays_as_it_is(play, home, tmp_path):
    game = splendor.Game(["Ann", "Ben"], seed=1)
    game.play("take WUG")
    splendor.dump(game, tmp_path / "friends.splendor")
    play("friends.splendor", typed="undo\ntake RR\n")
    assert moves(splendor.load(tmp_path / "friends.splendor")) == ["take WUG"]
    assert moves(saved(home)) == ["take RR"]
