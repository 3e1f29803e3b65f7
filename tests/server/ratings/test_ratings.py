import io
import json
import time
import zipfile
from itertools import combinations
from random import Random
from statistics import median

import pytest
from club_client import begun, named, rated_win, ratings, seated
from simulated_clubs import play_clubs, share_near
from table_client import NOVICE, me, refusal

from splendor.server.ratings.glicko import Finish, Standing, after_game
from splendor.server.ratings.rater import REBUILD


def after_duels(duels, standings=None):
    standings = dict(standings or {})
    for winner, loser in duels:
        standings |= after_game(standings, [Finish(winner, 1, True), Finish(loser, 2, False)])
    return standings


def gains(before, finishes):
    after = after_game(before, finishes)
    return [after[one.visitor].rating - before[one.visitor].rating for one in finishes]


def any_players(rng, count):
    def any_standing():
        deviation = rng.uniform(40, 250)
        return Standing(rng.gauss(1500, 300), deviation, 20, rng.randrange(3), deviation)

    return {str(number): any_standing() for number in range(count)}


def test_a_record_of_8_to_4_is_a_gap_of_about_120():
    gaps = []
    for losses in combinations(range(12), 4):
        after = after_duels("ba" if game in losses else "ab" for game in range(12))
        gaps.append(after["a"].rating - after["b"].rating)
    assert 105 < median(gaps) < 135 and min(gaps) > 0 and max(gaps) < 200


@pytest.mark.parametrize("size, table_sizes", [(6, [2]), (24, [2]), (12, [3]), (12, [2, 3, 4])])
def test_simulated_clubs_get_established_ratings_near_the_truth(size, table_sizes):
    tally = play_clubs(size, table_sizes, players=480, seed=7)
    assert tally.share_in_time > 0.99 and min(tally.games_to_establish) > 20
    assert share_near(tally.first_errors) >= 0.9 and share_near(tally.last_errors) >= 0.9


def test_a_newcomer_with_one_win_is_not_first(own_server):
    url = own_server().url
    ann, ben, cy = (named(url, name) for name in ("Ann", "Ben", "Cy"))
    for winner, loser in [(ann, ben), (ben, ann)] * 4:
        rated_win(winner, loser)
    rated_win(cy, ann)
    rows = ratings(cy)
    assert max(rows, key=lambda name: rows[name]["rating"]) == "Cy" == [*rows][-1]
    assert [row["name"] for row in cy.get("/standings?limit=1&offset=2")["players"]] == ["Cy"]


def test_established_ratings_are_ranked_by_their_figures_and_before_the_others():
    ranked = [Standing(1510, 55), Standing(1500, 40), Standing(1200, 50), Standing(1900, 90)]
    assert sorted(ranked[1:] + ranked[:1], key=lambda standing: standing.rank_key) == ranked


@pytest.mark.parametrize("browsers", [200, 10, 1])
def test_beating_new_browsers_makes_no_rating_high_or_established(browsers):
    farmer = after_duels(("farmer", str(game % browsers)) for game in range(200))["farmer"]
    assert farmer.is_provisional and 1500 < farmer.rating <= 1600


def test_new_browsers_at_a_table_of_four_add_nothing_to_a_high_rating():
    before = {"ann": Standing(1700, 50, 80, 50, 50), **dict.fromkeys("abc", Standing())}
    finishes = [Finish(one, place, place == 1) for place, one in enumerate(before, 1)]
    assert gains(before, finishes)[0] == 0


def test_shared_places_gain_alike_and_more_than_the_next():
    before = dict.fromkeys("abcd", Standing(1500, 80, 30, 10, 80))
    for places in ([1, 1, 3, 4], [1, 2, 2, 4], [1, 2, 3, 3], [1, 1, 3], [1, 2, 2]):
        gained = gains(before, [Finish(one, n, n == 1) for one, n in zip(before, places)])
        assert sum(gained) == pytest.approx(0)
        for (place, gain), (worse_place, worse_gain) in combinations(zip(places, gained), 2):
            assert gain == pytest.approx(worse_gain) if place == worse_place else gain > worse_gain


def test_a_tie_never_raises_both_a_win_never_costs_and_a_loss_never_pays():
    rng = Random(0)
    for _ in range(1000):
        before = any_players(rng, 2)
        assert min(gains(before, [Finish(one, 1, True) for one in before])) <= 0
        won, lost = gains(before, [Finish("0", 1, True), Finish("1", 2, False)])
        assert won >= 0 > lost


def test_nobody_gains_by_leaving():
    rng = Random(0)
    for _ in range(1000):
        before = any_players(rng, rng.choice([3, 4]))
        stayed = rng.randrange(len(before))
        finishes = [Finish(one, n, False, left=n > stayed) for n, one in enumerate(before, 1)]
        assert max(gains(before, finishes)[stayed:]) <= 0


def test_a_rebuild_keeps_the_order_of_games_after_the_date_is_corrected(own_server, monkeypatch):
    server = own_server()
    ann, ben = named(server.url, "Ann"), named(server.url, "Ben")
    with monkeypatch.context() as patch:
        wrong = time.time() + 10**7
        patch.setattr(time, "time", lambda: wrong)
        first = rated_win(ann, ben)
    server.stop()
    server = own_server()
    ann.url = ben.url = server.url
    second, before = rated_win(ben, ann), ratings(ann)
    assert before["Ben"]["rating"] > before["Ann"]["rating"]
    with server.database:
        for statement in REBUILD:
            server.database.execute(*statement)
    assert ratings(ann) == before
    with zipfile.ZipFile(io.BytesIO(ann.request("GET", "/me/games.zip").content)) as archive:
        results = json.loads(archive.read(archive.namelist()[0]))["results"]
    assert [result["table"] for result in results] == [first["id"], second["id"]]


def test_progress_leaves_out_games_with_the_extra_nobles(ann):
    for extra_nobles in (True, False):
        ann.do(ann.create(me(), NOVICE, extra_nobles=extra_nobles), "resign", seat=0)
    [against] = ann.get("/progress")["against"]
    assert against["played"] + against["other_played"] == 1


def test_ratings_follow_results_and_outlive_their_games(own_server):
    url = own_server().url
    ann, ben, cy = (named(url, name) for name in ("Ann", "Ben", "Cy"))
    for table in [rated_win(ann, ben) for _ in range(9)]:
        for person in (ann, ben):
            person.delete(table).raise_for_status()
    ben.do(begun(seated(ann, ben), ann, ben), "resign", seat=1)
    three = begun(seated(ben, ann, cy, rated=True), ben, ann, cy)
    for person, seat in ((ann, 1), (ben, 0)):
        person.do(three, "resign", seat=seat)
        person.delete(three).raise_for_status()
    cy.delete(three).raise_for_status()
    rows = ratings(cy)
    assert rows["Ann"]["rating"] > rows["Ben"]["rating"]
    assert all(row["provisional"] for row in rows.values())
    assert rows["Cy"]["rating"] == 1500  # Deleting the unfinished game was leaving it, last.
    page = cy.get(f"/players/{ann.player['id']}")
    assert [(r["name"], r["ahead"], r["behind"]) for r in page["rivals"]] == [
        ("Ben", 9, 1),
        ("Cy", 0, 1),
    ]
    history = [after["rating"] for after in page["history"]]
    assert history[:9] == sorted(history[:9]) and history[8] > history[9] == page["rating"]
    assert refusal(cy.request("GET", "/players/nobody")) == 404
