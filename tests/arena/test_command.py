import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from types import ModuleType
from unittest.mock import Mock

import pytest
from helpers import ROOT
from table_client import eventually
from unruly import its_child_is_gone, unruly

import splendor
from splendor.bots.specs import find_program, parse_spec, split_command
from splendor.cli.bot import _compile_for
from splendor.rules.variant import HOUSE_RULES, OPTIONS

SERVED = f'exec:"{sys.executable}" -m splendor bot '
BOT_PAGE = (ROOT / "docs/bots.md").read_text(encoding="utf-8")


@pytest.fixture
def arena(printed):
    """The result, without the times, which alone may differ from run to run."""

    def run(*arguments):
        result = json.loads(printed(shlex.join(["arena", *map(str, arguments), "--json"])))
        assert all(bot.pop("seconds_per_move") >= 0 for bot in result["bots"])
        return result

    return run


def moves_in(folder):
    return [splendor.load(path).history for path in sorted(folder.glob("*.splendor"))]


@pytest.mark.slow
def test_the_protocol_does_not_change_the_games(arena, tmp_path):
    options = "novice", "--games", 2, "--seed", 3, "--takes", "up-to-three", "--simulations", 20
    arena("master", *options, "--save", "one")
    arena(SERVED + "master", *options, "--save", "two")
    assert moves_in(tmp_path / "one") == moves_in(tmp_path / "two")
    assert len(set(moves_in(tmp_path / "one"))) == 2


@pytest.mark.parametrize("kind", ["arena", "tournament"])
def test_every_house_rule_is_played_saved_and_resumed(printed, tmp_path, kind):
    chosen = {o: next(value for value in o.choices if value != o.default) for o in HOUSE_RULES}
    chosen[OPTIONS["expansions"]] = "posts"  # With Cities there would be no nobles.
    flags = " ".join(
        o.flag if value is True else f"{o.flag} {value}" for o, value in chosen.items()
    )
    printed(f"{kind} novice novice --games 2 --seed 1 {flags} --save match")
    printed(f"{kind} --resume match --games 8")
    games = list(map(splendor.load, tmp_path.glob("match/*.splendor")))
    expected = {option.name: option.checked(value) for option, value in chosen.items()}
    assert [game.rules.house_rules for game in games] == [expected] * 8
    assert {11, 12} & {noble for game in games for noble in game.deal.nobles}


def test_a_resumed_match_is_the_match_played_in_one_go(arena, refused, tmp_path):
    whole = arena("random", "random", "--games", 8, "--seed", 1, "--save", "whole", "--jobs", 2)
    arena("random", "random", "--games", 4, "--seed", 1, "--save", "parts")
    journal = tmp_path / "parts/outcomes.jsonl"
    journal.write_bytes(journal.read_bytes()[:-9])  # As a kill may leave it.
    assert arena("--resume", "parts", "--games", 8) == whole
    assert moves_in(tmp_path / "parts") == moves_in(tmp_path / "whole")

    assert "holds a match" in refused("arena random random --save parts")
    assert "holds a match" in refused("tournament --resume parts")
    settings = tmp_path / "parts/match.json"
    saved = settings.read_text()
    assert "set to 8 games" in refused("arena --resume parts --games 4")
    assert settings.read_text() == saved
    journal.write_text("{}\n")
    assert re.search("line 1 of .*'number'.*delete it", refused("arena --resume parts"))
    settings.write_text(saved.replace('"seed": 1', '"seed": "one"'))
    assert re.search("match.json is damaged .'seed'.*correct", refused("arena --resume parts"))


def test_bots_of_one_name_are_told_apart(printed):
    table = printed("arena random random mine=random --games 1")
    assert re.findall(r"(?m)^(random \d|mine) ", table) == ["random 1", "random 2", "mine"]


def test_weights_play_as_the_bot_that_ships_with_them(tmp_path):
    shutil.copy(ROOT / "src/splendor/engine/network/table.npz", tmp_path / "My@Net.npz")
    bots = [parse_spec(name).make(1) for name in (f"net:{tmp_path}/My@Net.npz@22", "master@22")]
    game = splendor.Game(seed=1)
    while not game.over:
        (move,) = {bot.choose(game.view(game.to_move)) for bot in bots}
        game.play(move)


def test_a_sequential_test_stops_early_and_at_the_same_game(arena, printed):
    options = "--sprt", "0,200", "--seed", 1
    passed = arena("novice", "random", *options)
    assert passed["sprt"]["verdict"] == "passed" and passed["games"] < 40
    assert arena("novice", "random", *options, "--jobs", 2) == passed
    table = printed("arena random novice --sprt 0,200 --seed 1")
    assert re.search(r"novice +100\.0% .*\+inf", table) and "Elo: failed" in table


def test_solo_gives_a_win_rate_for_each_level(arena, printed, tmp_path):
    result = arena("novice", "--solo", "all", "--games", 2, "--seed", 1, "--save", "solo")
    games = [splendor.load(path) for path in (tmp_path / "solo").glob("*.splendor")]
    assert result["games"] == 8 and len({game.deal for game in games}) == 2
    assert {line["level"]: line["score"] for line in result["levels"]} == {
        level: sum(len(game.winners) for game in games if game.rules.solo == level) / 2
        for level in ("easy", "medium", "hard", "insane")
    }
    assert re.search(r"insane points +0\.0%", printed("arena --resume solo"))


@pytest.mark.skipif(os.name == "nt", reason="it signals a process group")
@pytest.mark.parametrize("ending", ["Ctrl-C", "terminate all", "kill", "kill all"])
def test_a_stopped_match_leaves_nothing_running(tmp_path, ending):
    bots = unruly("hang", tmp_path), "random"
    command = [sys.executable, "-m", "splendor", "arena", *bots, "--margin", "99", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        try:
            eventually((tmp_path / "requests").exists)
        finally:
            if ending == "kill":
                process.kill()
            else:
                gentler = {"Ctrl-C": signal.SIGINT, "terminate all": signal.SIGTERM}
                os.killpg(process.pid, gentler.get(ending, signal.SIGKILL))
        printed, errors = process.communicate(timeout=60)  # Workers hold these pipes too.
    assert its_child_is_gone(tmp_path) and "Traceback" not in errors
    if ending == "Ctrl-C":
        assert process.returncode == 130 and json.loads(printed)["interrupted"]


@pytest.mark.parametrize("example", ["greedy.py", "greedy.mjs"])
def test_the_bots_on_the_authors_page_play(arena, tmp_path, example):
    assert (ROOT / "examples" / example).read_text(encoding="utf-8") in BOT_PAGE
    if example.endswith(".mjs") and not shutil.which("node"):
        pytest.skip("this example needs Node")
    (command,) = re.findall(rf"(?m)^splendor arena (.*{example}.*)", BOT_PAGE)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for options in ([], ["--expansions", "all"]):
        bot, _ = arena(*shlex.split(command), "--seed", 1, "--games", 6, *options)["bots"]
        assert bot["faults"] == 0 and bot["score"] > 0.5


def test_a_python_class_gets_what_it_asks_for_and_may_print(cli, tmp_path):
    (tmp_path / "mine.py").write_text(
        "print('loading')\n"
        "class Bot:\n"
        "    def __init__(self, verb, less, simulations=0):\n"
        "        self.move = f'{verb}{simulations - less}'\n"
        "    def choose(self, view): print('hm'); return self.move\n"
    )
    request = {"view": splendor.Game(seed=1).view(0).to_json(), "seconds": 1, "news": 0}
    result = cli(
        "bot", "mine:Bot,verb=reserve deck,less=1@3", typed=f"{json.dumps(request)}\n\n[]\n"
    )
    assert (result.returncode, result.stdout) == (2, "ready\nreserve deck2\n")
    assert result.stderr == "loading\nhm\nsplendor: cannot read the request: it is no JSON object\n"


@pytest.mark.parametrize("file", ["my-bot.v2.py", "random.py"])
def test_a_crash_is_shown_with_its_line_whatever_the_file_is_called(command, tmp_path, file):
    (tmp_path / file).write_text("class Bot:\n    def choose(self, view): return {}['x']\n")
    errors = command(f"arena {file}:Bot random --games 2")[1].err
    assert errors.count("""saying "KeyError: 'x'\"""") == 2
    assert errors.count(f'{file}", line 2, in choose') == 1 and "typer" not in errors


@pytest.mark.parametrize(("line", "calls"), [("from splendor.analysis import analyse", 1), ("", 0)])
def test_a_class_that_uses_the_engine_has_it_compiled_first(monkeypatch, line, calls):
    module, warm_up = ModuleType("mine"), Mock()
    exec(line, vars(module))
    monkeypatch.setitem(sys.modules, "mine", module)
    monkeypatch.setattr("splendor.cli.bot.warm_up", warm_up)
    _compile_for({"mine"})
    assert warm_up.call_count == calls


def test_bots_on_the_clock_get_a_core_each(command, monkeypatch):
    monkeypatch.setattr("splendor.cli.runs.usable_cores", lambda: 1)
    monkeypatch.setattr("splendor.arena.pool.Pool", pool := Mock(side_effect=ValueError))
    for options in ("master random", "master@9 random"):
        command(f"arena {options} --jobs 3")
    assert [call.args for call in pool.mock_calls] == [(1,), (3,)]


def test_a_windows_program_in_a_folder_is_found_without_its_ending(tmp_path, monkeypatch):
    monkeypatch.setenv("PATHEXT", ".com;.exe")
    (tmp_path / "bot.exe").touch(0o700)
    for name in ("bot", "bot.exe"):
        assert find_program(str(tmp_path / name), windows=True) == str(tmp_path / "bot.exe")
    assert find_program(str(tmp_path / "other"), windows=True) is None


def test_a_windows_command_keeps_its_backslashes_and_apostrophes():
    words = split_command(r"""node C:\O'Hara\bot.js --net="my nets\#1" """, windows=True)
    assert words == ["node", r"C:\O'Hara\bot.js", r"--net=my nets\#1"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("arena", "2 to 4 bots"),
        ("arena random genius", "no bot 'genius'"),
        ("arena random exec:", "needs a command"),
        ("arena random exec:./absent", "no program './absent'"),
        ("arena random 'exec:\"open'", "no closing quotation"),
        ("arena random exec:./file", "put its interpreter first"),
        ("arena random file", "exec:node file"),
        ("arena random mine.py", "mine.py:MyBot"),
        ("arena random absent.py:Bot", "no file 'absent.py'"),
        ("arena random absent:Bot", "splendor: cannot load absent:Bot: ModuleNotFoundError"),
        ("arena random random:choice", "missing a required argument: 'seq'"),
        ("arena random random:Random,depth=3", "no method choose"),
        ("arena random splendor.bots.simple:RandomBot,rng=1,depth=3", "argument 'depth'"),
        (f"arena random 'exec:\"{sys.executable}\" file' --save new", "exited with status 0"),
        ("arena random net:absent.npz", "cannot read absent.npz"),
        ("arena random net:file", "no file of weights"),
        ("play --bot net:file", "no file of weights"),
        ("serve --bot mine=net:file", "no file of weights"),
        ("tournament random", "2 to 64 bots"),
        ("tournament random novice --players 3", "3 to 64 bots"),
        ("tournament random novice --players 1", "2 to 4 players"),
        ("tournament random novice --start-seconds 0", "above 0"),
        ("tournament random novice mastr --save new", "no bot 'mastr'"),
        ("tournament random novice novice@9", "takes no budget"),
        ("tournament random absent.py:Bot --save new", "no file 'absent.py'"),
        ("tournament absent.py:Bot random novice --gauntlet", "no game can be played"),
        ("arena random novice@9", "takes no budget"),
        ("arena random expert@1s", "only master plays by the clock"),
        ("arena random master@fast", "a budget is"),
        ("arena random master@0", "1 to"),
        ("arena random random --games 0", "at least 1 game"),
        ("arena random random --seconds nan", "not nan"),
        ("arena random random --margin -1", "the margin"),
        ("arena random random --jobs -1", "--jobs"),
        ("arena random random --sprt 5", "two Elo bounds"),
        ("arena random random --sprt 5,0", "rise"),
        ("arena random random --solo easy", "one bot"),
        ("arena random --solo easy --sprt 0,5", "at solo"),
        ("arena random random --save file/match", "file"),
        ("arena --resume absent", "no saved match"),
        ("arena --resume absent --seed 1", "its own bots and settings"),
        ("arena --resume absent --extra-nobles", "its own bots and settings"),
        ("tournament --resume absent", "no saved tournament"),
        ("bot exec:x", "run its command"),
        ("serve --bot master", "NAME=BOT"),
        ("serve --bot master=novice", "already a bot named master"),
    ],
)
def test_bad_input_exits_2_with_one_message(refused, tmp_path, arguments, cause):
    (tmp_path / "file").touch()
    assert cause in refused(arguments)
    assert not (tmp_path / "new").exists()
