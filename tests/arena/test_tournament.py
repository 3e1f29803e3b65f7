import json
import math
import re
import shlex
import shutil
import sys

import pytest
from helpers import SAMPLES

import splendor
from splendor.arena import referee
from splendor.arena.referee import Performance
from splendor.arena.tournament.benching import Conduct

FIVE = "random novice random b=random c=random --seed 4 --json"
SHORT = "--games 4 --seed 1 --target 1"


class OneProcess:
    """Stands in for the pool of workers, which takes a second to start."""

    run_all = staticmethod(map)

    def __init__(self, workers):
        pass

    def close(self):
        while referee._outside_bots:
            referee._outside_bots.popitem()[1].close()


@pytest.fixture
def play(printed, monkeypatch):
    monkeypatch.setattr("splendor.arena.pool.Pool", OneProcess)
    return lambda arguments: result_of(printed(f"tournament {arguments} --json"))


def student(folder, name, start="", answer="legal[0]"):
    """Writes a small program, and returns it as a bot for a command line."""
    (folder / f"{name}.py").write_text(
        f"import json, sys\n{start}\nprint('ready', flush=True)\nfor line in sys.stdin:\n"
        f"    legal = json.loads(line)['legal']\n    print({answer}, flush=True)\n"
    )
    return shlex.quote(f'{name}=exec:"{sys.executable}" -I -S {name}.py')


def column(result, key):
    return {bot["name"]: bot[key] for bot in result["bots"]}


def result_of(text):
    result = json.loads(text)
    assert all(bot.pop("seconds_per_move") >= 0 for bot in result["bots"])
    return result


def records(folder):
    return [path.read_text() for path in sorted(folder.glob("*.splendor"))]


def test_an_interrupted_tournament_resumes_to_the_same_end(printed, tmp_path):
    whole = result_of(printed(f"tournament {FIVE} --games 4 --save whole"))
    assert [bot["name"] for bot in whole["bots"]] == ["random 1", "novice", "random 2", "b", "c"]
    assert whole["games"] == 40 and {bot["games"] for bot in whole["bots"]} == {16}
    shutil.copytree(tmp_path / "whole", tmp_path / "cut")
    journal = tmp_path / "cut/outcomes.jsonl"
    journal.write_bytes(journal.read_bytes()[:3000])
    for path in sorted((tmp_path / "cut").glob("*.splendor"))[20:]:
        path.unlink()
    assert result_of(printed("tournament --resume cut --jobs 2 --json")) == whole
    assert records(tmp_path / "cut") == records(tmp_path / "whole")


def test_a_gauntlet_with_a_clean_sweep_has_finite_ratings(printed):
    text = printed("tournament novice random random --gauntlet --games 6 --seed 1 --save g --json")
    first, second, _ = bots = result_of(text)["bots"]
    assert (first["against"], second["against"]) == ([None, 1, 1], [0, None, None])
    assert all(
        math.isfinite(b["elo_low"]) and b["elo_low"] < b["elo"] < b["elo_high"] for b in bots
    )
    assert first["elo"] - second["elo"] == pytest.approx(400 * math.log10(6.5 / 0.5))
    table = printed("tournament --resume g")
    assert re.search(r"1\. novice +- +100% +100%", table) and "lower bounds: novice | " in table


@pytest.mark.parametrize("sample", ["tournament-1", "tournament-2"])
def test_a_saved_tournament_opens_goes_on_and_takes_a_late_entry(play, tmp_path, sample):
    folder = shutil.copytree(SAMPLES / sample, tmp_path / "old")
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    saved = play("--resume old")
    assert all((folder / name).read_bytes() == content for name, content in before.items())
    assert saved["games"] == 6 and column(saved, "score")["random"] == 0
    later = play("--resume old late=random --games 4")
    assert later["games"] == 24 and len(records(folder)) == 18
    assert play("--resume old") == later


def test_a_late_entry_plays_only_its_games_and_the_order_does_not_matter(play, tmp_path):
    whole = play(f"a=random b=novice c=random d=random {SHORT} --save whole")
    play(f"d=random c=random b=novice {SHORT} --save late")
    before = records(tmp_path / "late")
    assert play(f"a=random b=novice c=random d=random {SHORT} --save late") == whole
    after = records(tmp_path / "late")
    assert after[:12] == before and len(after) == 24

    def unnumbered(texts):
        return sorted(re.sub(r"Game: \d+", "", text) for text in texts)

    assert unnumbered(after) == unnumbered(records(tmp_path / "whole"))


def test_a_dropped_bot_is_left_out_and_comes_back_with_its_games(play, printed, tmp_path):
    whole = play(f"a=random b=novice c=random {SHORT} --save t")
    without = play("a=random b=novice --save t")
    assert without == play(f"a=random b=novice {SHORT}") | {"dropped": ["c"]}
    assert "dropped, and their games are kept: c" in printed("tournament --resume t")
    assert play("a=random b=novice c=random --save t") == whole
    assert len(records(tmp_path / "t")) == 12


def test_ctrl_c_keeps_the_games_of_a_deal_that_is_not_finished(play, command, monkeypatch):
    def stopped_at_the_ninth(job):
        if job.number == 9:
            raise KeyboardInterrupt
        return referee.play(job)

    with monkeypatch.context() as patch:
        patch.setattr("splendor.arena.workers.play", stopped_at_the_ninth)
        status, said = command(f"tournament random random random {SHORT} --save t")
    assert status == 130 and "6 games, " in said.out and "2 more games will count" in said.out
    assert "Playing 4 missing games" in command("tournament --resume t")[1].err


def test_a_second_bot_of_one_name_is_a_late_entry(play):
    play(f"random novice {SHORT} --save t")
    result = play("random random novice --save t")
    assert column(result, "games") == {"random": 8, "random 2": 8, "novice": 8}


def test_a_saved_tournament_keeps_its_settings(play, refused, tmp_path):
    play(f"random novice a=random {SHORT} --save t")
    saved = (tmp_path / "t/tournament.json").read_text()
    for options, cause in [
        ("random novice --seed 0", "begun with --seed 1"),
        ("random novice a=random --players 3", "begun with --players 2"),
        ("random novice --target 15", "begun with --target 1"),
        ("random novice --gauntlet", "begun without --gauntlet"),
        ("random novice --games 2", "can only add"),
        ("random novice nvice", "no bot 'nvice'"),
        ("x=random y=novice", "of other bots"),
        ("random", "2 to 64 bots"),
    ]:
        assert cause in refused(f"tournament {options} --save t")
    assert (tmp_path / "t/tournament.json").read_text() == saved


def test_a_changed_file_is_a_new_version_and_a_missing_one_is_not(play, command, tmp_path):
    line = f"{student(tmp_path, 'ann')} random novice {SHORT} --save t"
    first = play(line)
    student(tmp_path, "ann", answer="legal[-1]")
    assert play("--resume t") == first
    assert "ann has changed, and this result is" in command("tournament --resume t")[1].err
    assert "ann has changed" in command(f"tournament {line}")[1].err
    assert play(line)["games"] == 12 and len(records(tmp_path / "t")) == 20
    student(tmp_path, "ann")
    assert play(line) == first
    (tmp_path / "ann.py").unlink()
    assert play(line) == first and len(records(tmp_path / "t")) == 20


def test_a_record_without_its_outcome_gives_way_to_another_pairs_game(play, tmp_path):
    play(f"a=random b=random c=random {SHORT} --save t")
    journal = tmp_path / "t/outcomes.jsonl"
    journal.write_bytes(journal.read_bytes()[:-9])
    assert play("a=random b=random d=random --save t")["games"] == 12


def test_broken_bots_are_benched_and_play_once_they_are_fixed(play, printed, tmp_path):
    faults = {
        "syntax": {"start": "def"},
        "silent": {"start": "sys.stdin.read()"},
        "crash": {"answer": "1 / 0"},
        "illegal": {"answer": "'pass'"},
    }
    bots = [student(tmp_path, name, **fault) for name, fault in faults.items()]
    bots += ["file=absent.py:Bot", "program=exec:./absent", "weights=net:absent.npz"]
    options = "--games 2 --seed 1 --target 1"
    line = f"random {' '.join(bots)} novice {options} --save t"
    result, sound = play(f"{line} --start-seconds 2"), play(f"random novice {options}")
    assert list(column(result, "elo").values())[::8] == list(column(sound, "elo").values())
    reasons = column(result, "benched")
    assert reasons.pop("random") is reasons.pop("novice") is None and result["games"] == 2
    causes = "SyntaxError", "no answer within 2 s", "ZeroDivision", "3 games in a row"
    for reason, cause in zip(reasons.values(), (*causes, "no file", "no program", "absent.npz")):
        assert cause in reason
    elos = column(result, "elo")
    assert all(-math.inf < elos[name] < elos["random"] for name in reasons)
    assert "  crash: forfeited 3 games in a row" in printed("tournament --resume t")
    for name in faults:
        student(tmp_path, name)
    fixed = play(line)
    assert fixed["games"] == 30 and set(column(fixed, "faults").values()) == {0}


def test_a_benched_bot_is_tried_again_though_the_fault_lay_in_another_file(play, tmp_path):
    bot = student(tmp_path, "ann", answer="legal[int(open('choice').read())]")
    line = f"{bot} random novice {SHORT} --save t"
    assert column(play(line), "benched")["ann"]
    (tmp_path / "choice").write_text("0")
    assert column(play(line), "games")["ann"] == 8


def test_workers_bench_a_hanging_bot_and_seat_the_others_again(printed, tmp_path):
    bot = student(tmp_path, "ann", answer="sys.stdin.read()")
    options = "--players 3 --games 6 --margin 0 --seconds 0.01 --target 1 --jobs 2 --json"
    result = result_of(printed(f"tournament {bot} a=random b=random c=random {options}"))
    assert "ran out of time" in column(result, "benched")["ann"]
    assert column(result, "games") == {"ann": 0, "a": 6, "b": 6, "c": 6}


@pytest.mark.parametrize(
    ("games", "reason"),
    [
        ("xxx", "3 games in a row"),
        ("x-x-x", "3 games in a row"),
        ("x.x.x.x.x", "5 of 9 games"),
        (("." * 20 + "t") * 10, "out of time in 10 games"),
        (("." * 20 + "xx") * 50, None),
    ],
)
def test_when_a_bot_is_benched(games, reason):
    """A game is a crash (x), a timeout (t), played out (.), or forfeited by another bot (-)."""
    conduct = Conduct()
    for number, game in enumerate(games):
        assert not conduct.benched
        fault = "failed" if game in "xt" else None
        conduct.add(Performance(fault=fault, timed_out=game == "t"), game != ".", number, {number})
    assert reason in conduct.benched if reason else not conduct.benched


@pytest.mark.parametrize(
    ("finished", "forfeits", "is_benched"),
    [
        (50, [(deal, {9, deal}) for deal in range(4)], False),
        (4, [(1, {rival}) for rival in range(20)], False),
        (50, [(1, {1}), (1, {2}), (2, {1})], True),
        (0, [(0, {1})] * 3, True),
    ],
)
def test_one_rival_or_deal_benches_only_a_bot_that_never_finished(finished, forfeits, is_benched):
    conduct = Conduct()
    for _ in range(finished):
        conduct.add(Performance(), False, 0, {1})
    for deal, rivals in forfeits:
        conduct.add(Performance(fault="failed"), True, deal, rivals)
    assert bool(conduct.benched) == is_benched


def test_dropping_a_bot_brings_back_one_that_forfeited_only_against_it(play, tmp_path):
    ann = student(tmp_path, "ann", answer="legal[int(open('choice').read())]")
    (tmp_path / "choice").write_text("0")
    first = play(f"{ann} novice --games 6 --seed 1 --target 1 --save t")
    (tmp_path / "choice").write_text("")
    assert "5 of 11" in column(play(f"{ann} novice late=random --save t"), "benched")["ann"]
    played = records(tmp_path / "t")
    assert play(f"{ann} novice --save t") == first | {"dropped": ["late"]}
    assert records(tmp_path / "t") == played


@pytest.mark.parametrize("players", [3, 4])
def test_tables_of_three_and_four_take_a_late_entry(play, tmp_path, players):
    bots = "novice a=random b=random c=random"
    play(f"{bots} --players {players} {SHORT} --save t")
    before = records(tmp_path / "t")
    result = play(f"late=random {bots} --save t")
    after = records(tmp_path / "t")
    assert after[: len(before)] == before and result["games"] == len(after)
    games = list(map(splendor.loads, after))
    assert all("late" in game.names for game in games[len(before) :])
    assert {len(game.names) for game in games} == {players}
    for bot in result["bots"]:
        own = [(g.names.index(bot["name"]), g.winners) for g in games if bot["name"] in g.names]
        shares = [(seat in winners) / len(winners) for seat, winners in own]
        assert (bot["games"], bot["score"]) == (len(own), pytest.approx(sum(shares) / len(own)))
    assert play("--resume t") == result and records(tmp_path / "t") == after
