import asyncio
from random import Random

import pytest
from club_client import named, seated
from helpers import reviewing_with
from msgspec.structs import replace
from table_client import eventually

import splendor
from splendor.rules.handovers import give_to_bot
from splendor.rules.variant import Rules
from splendor.server.fairplay import evidence, examiner, store
from splendor.server.fairplay.evidence import Played, compare, played_by
from splendor.server.players.ledger import entries_for
from splendor.server.players.results import Result
from splendor.server.reviews.store import REVIEWER


def games_of(rng, rate, count=8):
    """Makes up games of a player who agrees at this rate, a little more or less in each game."""
    games = []
    for moves in (rng.randint(10, 25) for _ in range(count)):
        today = rng.gauss(rate, 0.08)
        agreed = sum(rng.random() < today for _ in range(moves))
        games.append(Played(moves, agreed, 100 * today, [rng.uniform(2, 8) for _ in range(moves)]))
    return games


def test_the_intervals_hold_the_truth_about_95_times_in_100():
    rng = Random(7)
    found = [compare(games_of(rng, 0.4), [])["measures"] for _ in range(400)]
    for name in ("accuracy", "agreement"):
        intervals = [measures[name]["interval"] for measures in found]
        assert 0.92 < sum(one["low"] <= 40 <= one["high"] for one in intervals) / 400 < 0.995


def test_too_little_data_gives_no_figures_and_too_small_a_club_no_range():
    rng = Random(7)
    club = [games_of(rng, 0.4) for _ in range(5)]
    assert compare([Played(30, 30, 100, [])] * 4, club)["measures"] is None
    assert compare([Played(15, 15, 100, [])] * 5, club)["measures"] is None
    perfect = [Played(16, 16, 100, [])] * 5
    few = compare(perfect, [*club[1:], games_of(rng, 0.4, count=4)])
    assert (few["others"], few["measures"]["agreement"]["usual"]) == (4, None)
    measures = compare(perfect, club)["measures"]
    agreement = measures["agreement"]
    assert agreement["usual"]["high"] < 60 and 90 < agreement["interval"]["low"] < 97
    assert measures["seconds"] is None


def step(seat, mark="best", win=0.5, players=2):
    loss = 0.07 * (mark == "inaccuracy")
    return {"seat": seat, "mark": mark, "win": win, "loss": loss, "chances": [0] * players}


def test_only_a_persons_own_choices_in_an_open_game_count():
    game = splendor.Game(3, seed=7)
    while game.state.turn < 21:
        if game.state.turn == 18 and not game.bots:
            give_to_bot(game, 0, "resigned", "novice")
        game.play(game.legal_moves()[0])
    review = [step(before.mover, "forced", players=3) for before, _, _ in game.steps()]
    actions = [
        at for at, (s, _, _) in enumerate(game.steps()) if (s.mover, s.step) == (0, "action")
    ]
    grades = ("best", 0.3), ("best", 0.95), ("best", 0.05), ("good", 0.08), ("inaccuracy", 0.5)
    for at, grade in zip(actions, [*grades, ("forced", 0.5), ("best", 0.5)], strict=True):
        review[at] = step(0, *grade, players=3)
    game.move_times = {at: number for number, at in enumerate(actions)}
    played = played_by(0, game, review)
    assert (played.moves, played.agreed, played.seconds) == (3, 1, [3, 4])
    assert 60 < played.accuracy < 90 and played_by(1, game, review) is None
    game.move_times[actions[1]] = 3_600
    assert played_by(0, game, review).seconds == []


def evidence_on(server, player):
    async def ask():
        [visitor] = await server.services.club.players.with_id(player.player["id"])
        return await server.services.examiner.evidence_on(visitor)

    loop = server.services.examiner.worker._task.get_loop()
    return asyncio.run_coroutine_threadsafe(ask(), loop).result()


@pytest.fixture
def first_seat_agrees(monkeypatch):
    def graded(before, move):
        texts = {"turn": before.turn + 1, "move": str(move), "best": str(move), "luck": [0, 0]}
        return texts | step(before.mover, "inaccuracy" if before.mover else "best")

    reviewing_with(monkeypatch, graded)
    monkeypatch.setattr(examiner, "PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(evidence, "LEAST_GAMES", 2)
    monkeypatch.setattr(evidence, "LEAST_MOVES", 4)


def rated_game(first, second):
    table = seated(first, second, rated=True)
    for person in (first, second) * 2:
        person.move(table)
    return second.do(table, "resign", seat=1)


def test_deleting_a_game_before_its_review_destroys_no_evidence(own_server, first_seat_agrees):
    server = own_server()
    ann, ben = named(server.url, "Ann"), named(server.url, "Ben")
    deleted, kept = rated_game(ann, ben), rated_game(ann, ben)
    for player in (ann, ben):
        player.delete(deleted).raise_for_status()
    server.stop()
    server = own_server()
    [(record,)] = server.database.execute("SELECT record FROM deleted_games")
    assert "Ann" not in record and "Ben" not in record
    assert evidence_on(server, ann)["unreviewed"] == 2
    eventually(lambda: not evidence_on(server, ann)["unreviewed"])
    found = [evidence_on(server, player) for player in (ann, ben)]
    assert [one["measures"]["agreement"]["value"] for one in found] == [100, 0]
    assert [one["measures"]["accuracy"]["value"] for one in found] == [100, 50]
    assert [game["table"] for game in found[0]["by_game"]] == [kept["id"], None]


def test_short_games_do_not_push_real_ones_out(own_server, monkeypatch):
    monkeypatch.setattr(store, "MOST_MOVES", 100)
    server = own_server()
    ann = named(server.url)
    [(visitor,)] = server.database.execute("SELECT visitor FROM players")
    with server.database as database:
        for number, moves in enumerate([20] * 6 + [1] * 30):
            id, figures = f"game{number}", f"[{moves}, {moves}, 100, []]"
            result = Result(id, 0, visitor, 2, Rules(), "shuffle", False, None, True, 0, 2 * moves)
            database.execute(*entries_for([replace(result, place=1)], number)[0])
            database.execute("INSERT INTO evidence VALUES (?, 0, ?, ?)", (id, REVIEWER, figures))
    found = evidence_on(server, ann)
    assert (found["games"], found["moves"]) == (34, 110)


def test_a_server_that_is_never_idle_reviews_its_rated_games_too(own_server, first_seat_agrees):
    server = own_server()
    server.services.examiner._rest_seconds, server.services.examiner._has_room = 0, lambda: True
    ann, ben = named(server.url), named(server.url)
    rated_game(ann, ben), rated_game(ben, ann)
    eventually(lambda: len(server.database.execute("SELECT * FROM evidence").fetchall()) == 4)
    assert evidence_on(server, ann)["measures"]["agreement"]["value"] == 50
