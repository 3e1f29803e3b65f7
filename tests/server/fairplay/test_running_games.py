import sqlite3
from contextlib import closing
from random import Random

import pytest
from club_client import did, post, seated
from helpers import reviewing_with
from table_client import Person, eventually, when_ready

import splendor
from splendor.rules.game import BotSeat
from splendor.server.coach import idle_reviews
from splendor.server.fairplay.trails import Sight, Trail, games_with

IN_PLAY = "analysis.rated_game_in_play"


def random_game(seed, steps, players=2, **rules):
    rng, game = Random(seed), splendor.Game(players, seed=seed, **rules)
    while game.step_count < steps and not game.over:
        legal = game.legal_moves()
        game.play(rng.choice([move for move in legal if str(move).startswith("buy")] or legal))
    return game


def is_matched(trail, position):
    return bool(games_with({"": trail}, [Sight.of(position)]))


@pytest.mark.parametrize("rules", [{}, {"players": 4}, {"expansions": ["cities", "orient"]}])
def test_a_disguised_position_or_one_two_steps_ahead_is_matched(rules):
    for seed in range(12):
        rng, game = Random(seed), random_game(seed, 5 * seed, **rules)
        trail = Trail(Trail.of(game).packed)
        assert all(is_matched(trail, before) for before, _, _ in game.steps())
        state = game.sample(None, rng)  # A spectator must guess the hidden cards.
        for _ in range(2):
            legal = state.legal_moves()
            state = state.play(rng.choice([m for m in legal if "take" not in str(m)] or legal))
        market = tuple(tuple(rng.sample(row, len(row))) for row in state.market)
        assert is_matched(trail, state._replace(market=market, players=state.players[::-1]))
        assert is_matched(trail, splendor.Game(seed=99).state._replace(market=game.state.market))


def test_the_positions_of_other_games_are_not_matched():
    trails = {seed: Trail.of(random_game(seed, 50)) for seed in range(100)}
    for seed in range(95, 125):
        sights = [Sight.of(before) for before, _, _ in random_game(seed, 50).steps()]
        assert games_with(trails, sights) == {seed} & trails.keys()


def test_a_trail_holds_nothing_that_is_hidden():
    game = splendor.Game(seed=7)
    game.play("reserve deck2")
    guess = splendor.Game.from_position(game.sample(None, Random(1)), game.names)
    assert Trail.of(guess).packed == Trail.of(game).packed


def copy_of(person, table):
    """Returns the position as a spectator would enter it, under other names."""
    view = splendor.View.from_json(person.see(table)["position"]["view"])
    return splendor.Game.from_position(view.sample(Random(0)), ["X", "Y"])


def is_refused(answer):
    if answer.status_code == 409 and answer.json()["code"] == IN_PLAY:
        return True
    answer.raise_for_status()
    return False


def may_play_on(person, game):
    record = splendor.dumps(game)
    return not is_refused(post(person, "/analysis/play-on", record=record, at=game.step_count))


def graded(before, move):
    step = {"turn": before.turn + 1, "seat": before.mover, "move": str(move), "best": str(move)}
    return step | {"win": 0.5, "loss": 0, "mark": "best", "chances": [0.5] * 2, "luck": [0] * 2}


def test_every_way_to_the_engine_is_closed_until_the_game_ends(own_server, monkeypatch):
    reviewing_with(monkeypatch, graded)
    monkeypatch.setattr(idle_reviews, "PAUSE_SECONDS", 0.01)
    server = own_server()
    ann, ben, cy, di = (Person(server.url) for _ in range(4))
    table = seated(ann, ben, rated=True)
    ben.move(ann.move(table, "take WUG"), "reserve deck1")
    game = copy_of(cy, table)
    moment = {"record": splendor.dumps(game), "at": 0}
    lines = {"first": ["take RR"], "second": ["take KK"]}
    assert is_refused(post(cy, "/analysis/best", **moment))
    assert is_refused(post(cy, "/analysis/compare", **moment, **lines))
    assert not may_play_on(cy, game)
    game.bots[1] = BotSeat("novice")
    assert is_refused(cy.request("POST", "/records", content=splendor.dumps(game)))

    # An export brings a table past the routes above.
    other = Person(own_server("other.sqlite").url)
    other.open(splendor.dumps(game))
    export = other.request("POST", "/me/export", json={}).content
    cy.request("POST", "/me/import", content=export).raise_for_status()
    [practice] = cy.get("/tables")
    assert is_refused(cy.attempt(practice, "hint", version=cy.see(practice)["version"]))
    cy.move(practice, "take RR")
    eventually(lambda: not server.services.bot_turns.tasks)
    assert len(cy.see(practice)["log"]) == 1

    innocent = random_game(1, 2)
    innocent.resign(0), game.play("take RR"), game.resign(0)
    for each in (innocent, game):
        di.request("POST", "/library/files?name=a.splendor", content=splendor.dumps(each))
    copy = di.get("/tables")[0]
    assert is_refused(di.attempt(copy, "review", known=0))
    assert is_refused(di.attempt(copy, "review/tries", at=0, move="take KK"))
    eventually(lambda: di.get("/library")["unreviewed"] == 1)
    assert di.fetch(copy, "/review").json()["decisions"] == []

    ben.do(table, "resign", seat=1)
    assert len(cy.my_turn(practice)["log"]) == 2
    assert not is_refused(when_ready(lambda: di.attempt(copy, "review", known=0)))
    assert may_play_on(cy, splendor.loads(moment["record"]))


@pytest.mark.parametrize("damage", [None, "NULL"])
def test_a_game_is_guarded_after_a_restart_without_its_table(own_server, tmp_path, damage):
    server = own_server()
    ann, ben = Person(server.url), Person(server.url)
    table, unrated = seated(ann, ben, rated=True), seated(ann, ben)
    start = copy_of(ann, table)
    for person in (ann, ben) * 3:
        card = person.my_turn(table)["position"]["view"]["market"][0][0]
        person.move(table, f"reserve {card}")
    latest, innocent = copy_of(ann, table), copy_of(ann, unrated)
    assert not may_play_on(ann, latest)
    server.stop()
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as database, database:
        database.execute(f"UPDATE running_games SET trail = {damage or 'trail'}")
    server = own_server()
    ann.url = server.url
    assert [may_play_on(ann, game) for game in (start, latest, innocent)] == [False, False, True]
    assert table["id"] not in server.live_tables
    ann.do(table, "resign", seat=0)
    server.stop()
    ann.url = own_server().url
    assert may_play_on(ann, latest)


def test_a_game_that_starts_by_itself_is_guarded_from_its_first_position(server):
    ann, ben = Person(server.url), Person(server.url)
    league = f"/leagues/{did(ann, '/leagues', name='Fridays', clock={'days': 1})['id']}"
    did(ann, f"{league}/join", name="Ann"), did(ben, f"{league}/join", name="Ben")
    did(ann, f"{league}/start")
    [table] = ann.get("/tables")
    assert not may_play_on(ann, copy_of(ann, table))
    ann.do(table, "resign", seat=[seat["mine"] for seat in table["seats"]].index(True))
    rematch = ann.do(table, "rematch")
    seen = copy_of(ann, rematch)
    ben.delete(rematch).raise_for_status()  # Somebody else may yet take that seat.
    assert not may_play_on(ann, seen)
    ann.delete(rematch).raise_for_status()
    assert may_play_on(ann, seen)
