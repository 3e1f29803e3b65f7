import pickle
import sys
from collections import Counter

import pytest
from unruly import its_child_is_gone, requests, starts, unruly

import splendor
from splendor.arena import referee
from splendor.arena.results import Standings
from splendor.arena.schedule import Match
from splendor.bots import outside
from splendor.rules.variant import Rules


def match(*bots, games=2, simulations=None, margin=60):
    return Match(bots, (Rules(),), games, 1, 0.25, simulations, margin)


def played(match):
    standings, games = Standings(match), []
    for job in match.jobs():
        outcome, record = referee.play(pickle.loads(pickle.dumps(job)))
        standings.add(outcome)
        games.append(splendor.loads(record))
    return standings.to_json(), games


def column(result, key):
    return [bot[key] for bot in result["bots"]]


@pytest.fixture(autouse=True)
def own_outside_bots(monkeypatch):
    bots = {}
    monkeypatch.setattr(referee, "_outside_bots", bots)
    yield
    for bot in bots.values():
        bot.close()


@pytest.mark.parametrize(("players", "orders"), [(2, 2), (3, 6), (4, 24)])
def test_every_deal_is_played_from_every_seat(players, orders):
    jobs = list(match(*["random"] * players, games=23).jobs())
    seats = Counter((job.deal_seed, *seat) for job in jobs for seat in enumerate(order(job)))
    assert len(jobs) == 24 and len({job.deal_seed for job in jobs}) == 24 // players
    assert set(seats.values()) == {1}
    assert len(set(map(order, jobs))) == orders


def order(job):
    return tuple(seat.bot for seat in job.seats)


def test_a_bots_own_budget_comes_before_the_matchs():
    specs = match("MASTER", "master@7", "master@.5s", "my:Bot@2s", simulations=99).specs()
    assert [spec[2:] for spec in specs] == [(0.25, 99), (0.25, 7), (0.5, None), (2, None)]


def test_scores_follow_the_records():
    result, games = played(match("random", "novice", games=6))
    wins = sum(game.names[seat] == "novice" for game in games for seat in game.winners)
    assert column(result, "score") == pytest.approx([1 - wins / 6, wins / 6]) and wins > 3


def test_an_unfinished_game_is_split_and_counted_apart(monkeypatch):
    monkeypatch.setattr(referee, "ROUND_CAP", 2)
    result, games = played(match("novice", "random", "random"))
    assert (result["games"], result["unfinished"]) == (3, 3)
    assert column(result, "score") == pytest.approx([1 / 3] * 3)
    assert {(game.state.turn, game.termination.cause) for game in games} == {(6, "round cap")}


def test_a_bot_is_not_told_which_card_another_seat_kept(tmp_path):
    rules = Rules(expansions=("posts", "orient"))
    job = next(Match((unruly("none", tmp_path),) * 2, (rules,), 2, 1, 0.25, None, 60).jobs())
    start = splendor.Game.from_rules(rules, "AB", 1).state
    players = tuple(player._replace(posts=(4,)) for player in start.players)
    game = splendor.Game.from_position(start._replace(players=players), "AB")
    kept = []
    for _ in range(2):
        game.play("reserve orient2")
        kept.append(str(game.play(game.legal_moves()[0])))
    game.play(referee._Player(job, job.seats[0]).decide(game))
    [request] = requests(tmp_path)
    assert request["history"] == ["reserve orient2", kept[0], "reserve orient2", "keep -5"]
    assert request["view"]["players"][1]["reserved"] == [-5]


def test_half_a_deal_does_not_count():
    standings = Standings(match("novice", "random"))
    standings.add(referee.play(next(standings.schedule.jobs()))[0])
    result = standings.to_json()
    assert (result["games"], result["interrupted"], column(result, "high")) == (0, True, [1, 1])


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("no-start", "exited with status 1, saying 'no weights'"),
        ("banner", "printed 'hello' instead of 'ready'"),
        ("crash", "exited with status 1, saying 'out of ideas'"),
        ("throw", "saying 'TypeError: no moves'"),
        ("nonsense", "is no move"),
        ("illegal", "answered 'pass'"),
        ("long", "a line of over 4096 bytes"),
        ("flood", "without being asked"),
    ],
)
def test_a_fault_forfeits_one_game_and_the_bot_is_restarted(tmp_path, fault, reason):
    result, (first, second) = played(match(unruly(fault, tmp_path), "novice"))
    assert column(result, "faults") == [1, 0] and starts(tmp_path) == 2
    assert first.termination == ("forfeit", 0) and reason in dict(first.headers)["Fault"]
    assert second.termination is None


def test_a_hang_ends_the_bot_and_its_children_and_the_others_share_the_win(tmp_path):
    job = next(match(unruly("hang", tmp_path), "random", "random", margin=0).jobs())
    outcome, _ = referee.play(job)
    assert [bot.share for bot in outcome.bots] == [0, 0.5, 0.5]
    assert outcome.bots[0].fault == "ran out of time, with 0.25 s a move and a margin of 0 s"
    assert its_child_is_gone(tmp_path)


def test_overruns_draw_on_one_bank_for_the_game(tmp_path):
    """No single move of 0.3 s is over the margin, but the third leaves nothing of it."""
    slow = Match((unruly("slow", tmp_path), "random"), (Rules(),), 2, 1, 0.01, None, 0.8)
    result, (first, second) = played(slow)
    assert column(result, "faults") == [1, 0] and second.termination is None
    assert first.state.turn <= 4 and "ran out of time" in dict(first.headers)["Fault"]


def test_a_budget_in_simulations_has_no_clock_to_run_out(tmp_path, monkeypatch):
    monkeypatch.setattr(referee, "ROUND_CAP", 8)
    slow = Match((unruly("slow", tmp_path), "random"), (Rules(),), 2, 1, 0.01, 5, 2)
    outcome, _ = referee.play(next(slow.jobs()))
    assert outcome.unfinished and outcome.bots[0].seconds > 2


def test_a_bot_that_does_not_flush_is_not_waited_for_in_silence(monkeypatch, caplog):
    monkeypatch.setattr(outside, "_REMINDER_SECONDS", 0)
    monkeypatch.setattr(outside, "START_SECONDS", 1)
    unflushed = f"""exec:"{sys.executable}" -I -c "import os; print('ready'); os.read(0, 1)" """
    outcome, _ = referee.play(next(match(unflushed, "random").jobs()))
    assert outcome.bots[0].fault == "gave no answer within 1 s"
    assert "to print 'ready' and flush it" in caplog.text


@pytest.mark.parametrize("habit", ["noisy", "informal"])
def test_a_sound_bot_is_started_once_and_told_only_what_its_seat_knows(tmp_path, habit):
    result, games = played(match(unruly(habit, tmp_path), "novice", simulations=5))
    assert column(result, "faults") == [0, 0] and starts(tmp_path) == 1
    expected = [
        {
            "protocol": 1,
            "game": str(seat + 1),
            "seconds": 0.25,
            "simulations": 5,
            "view": state.view(seat).to_json(),
            "legal": list(map(str, state.legal_moves())),
            "history": list(map(str, game.history[:moves])),
        }
        for seat, game in enumerate(games)
        for moves, (state, _, _) in enumerate(game.steps())
        if state.mover == seat
    ]
    asked = requests(tmp_path)
    assert len({request.pop("seed") for request in asked}) == 2
    assert asked == expected
