"""People who resign, walk away, come back, or are offered a rematch."""

import random
from itertools import repeat

import pytest
from helpers import reviewing_with
from table_client import FRIEND, NOVICE, Person, eventually, me, refusal, when_ready

import splendor
from splendor.bots import make_bot
from splendor.rules.deal import shuffle_deal
from splendor.server.tables import bots as bot_moves
from splendor.server.tables import live as live_table
from splendor.server.tables import opening


@pytest.fixture
def three(ann, ben, cy):
    table = ann.create(me(), FRIEND, FRIEND, target=1)
    ben.do(table, "sit", name="Ben")
    return cy.do(table, "sit", name="Cy")


@pytest.fixture(autouse=True)
def same_games(monkeypatch):
    """Deals and bots are seeded, so that every run plays the same games."""
    deals = map(random.Random(1).getrandbits, repeat(32))
    monkeypatch.setattr(opening, "shuffle_deal", lambda n, *_: shuffle_deal(n, next(deals)))
    monkeypatch.setattr(
        bot_moves, "choose", lambda _, view: make_bot("novice", seed=1).choose(view)
    )


def stand_still_until_over(table, *people):
    while (table := people[0].see(table))["status"] != "over":
        for person in people:
            if legal := person.see(table)["position"]["legal"]:
                moves = [move for move in legal if move["verb"] != "buy"] or legal
                person.move(table, moves[-1]["move"])
    return table


def grade_every_move_a_blunder(before, move, **_):
    even = [1 / len(before.players)] * len(before.players)
    facts = {"turn": before.turn + 1, "seat": before.mover, "move": str(move), "best": str(move)}
    grade = {"win": 0.5, "loss": 0.3, "mark": "blunder", "advice": None}
    return facts | grade | {"chances": even, "luck": [0] * len(even)}


def whole_review(person, table):
    while True:
        known = len(person.fetch(table, "/review").json()["decisions"])
        when_ready(lambda k=known: person.attempt(table, "review", known=k)).raise_for_status()
        if (review := person.fetch(table, "/review").json())["seats"]:
            return review


@pytest.mark.parametrize("how", ["resigned", "replaced"])
def test_whoever_left_has_lost_though_their_bot_wins(server, ann, ben, cy, how, monkeypatch):
    reviewing_with(monkeypatch, grade_every_move_a_blunder)
    table = ann.create(me(), FRIEND, FRIEND, target=1, first=2)  # So Cy, who sits first, starts.
    cy.move(ben.do(cy.do(table, "sit", name="Cy"), "sit", name="Ben"))
    cy.do(table, "resign", seat=0) if how == "resigned" else ben.do(
        table, "seats/0/bot", bot="novice"
    )
    table = stand_still_until_over(table, ann, ben)

    expected = {"name": "Novice", "left": how, "left_by": "Cy", "held": True, "mine": False}
    for seat in (cy.see(table)["seats"][0], cy.get("/tables")[0]["seats"][0]):
        assert expected.items() <= seat.items()
    assert table["verdict"].endswith("Cy resigned." if how == "resigned" else "Cy left the game.")
    assert table["verdict"].startswith("The win goes to Novice")
    assert table["verdict"].count("Cy") == 1
    won, left = table["verdict_code"]["params"]["sentences"]["items"]
    assert (won["code"], won["params"]["winner"]) == ("verdict.won", "Novice")
    assert left == {"code": f"verdict.{how}", "params": {"player": "Cy"}}
    assert [entry["player"] for entry in table["log"][:4]] == ["Cy", "Ann", "Ben", "Novice"]
    assert splendor.loads(cy.fetch(table, "/record").text).names == ["Novice", "Ann", "Ben"]
    review = whole_review(cy, table)
    (left,) = review["earlier"]
    assert (left["name"], left["steps"], left["blunders"], left["slipped"]) == ("Cy", [0], 1, 0)
    assert review["seats"][0]["name"] == "Novice" and 0 not in review["seats"][0]["steps"]


def test_a_replaced_player_and_nobody_else_takes_the_seat_back(ann, ben, cy, three):
    assert refusal(ann.attempt(three, "seats/0/return")) == 403
    ben.do(three, "seats/0/bot", bot="random")  # The host has walked away.
    ben.my_turn(three)
    cy.do(three, "resign", seat=2)
    assert refusal(cy.attempt(three, "seats/1/bot", bot="novice")) == 403
    assert [refusal(cy.attempt(three, f"seats/{seat}/return")) for seat in (0, 2)] == [403, 403]
    ann.delete(three)
    seat = ann.do(three, "seats/0/return")["seats"][0]
    assert (seat["name"], seat["bot"], seat["left"], seat["mine"]) == ("Ann", None, None, True)
    assert ann.listed() == [three["id"]]
    players = [entry["player"] for entry in ann.move(ben.move(three))["log"]]
    assert players[:4] == ["Random", "Ben", "Novice", "Ann"]


def test_a_player_whose_page_has_no_socket_is_not_away(ann, ben, duel, monkeypatch):
    ann.fetch(duel, "?polling=true")
    assert refusal(ben.attempt(duel, "seats/0/bot", bot="novice")) == 409
    monkeypatch.setattr(live_table, "POLLER_STAYS_SECONDS", 0)
    assert ben.fetch(duel, "?polling=true").json()["seats"][1]["present"]
    eventually(lambda: not ann.see(duel)["seats"][1]["present"])


def test_before_the_start_a_guest_frees_an_absent_hosts_seat(ann, ben, cy):
    table = ben.do(ann.create(me(), FRIEND, FRIEND), "sit", name="Ben")
    assert refusal(cy.attempt(table, "seats/0/free")) == 403
    table = ben.do(table, "seats/0/free")
    assert table["host"] and table["seats"][0]["open"]
    assert [person.see(table)["freed"] for person in (ann, ben, cy)] == [True, False, False]
    assert not ann.do(table, "sit", name="Ann")["freed"]
    cy.do(table, "sit", name="Cy")
    assert refusal(ben.attempt(table, "seats/0/free")) == 409


def test_a_seat_that_goes_to_a_bot_before_the_start_is_no_loss(ann, ben):
    table = ben.do(ann.create(me(), FRIEND, FRIEND), "sit", name="Ben")
    for seat in (1, 2):
        table = ann.do(table, f"seats/{seat}/bot", bot="novice")
    assert (table["kind"], table["seats"][1]["left"], ben.listed()) == ("bots", None, [])
    assert ben.see(table)["freed"]


def test_a_shared_device_stays_the_host_when_a_guest_takes_their_seat_along(ann, ben):
    table = ann.create(me(), me("Ben"))
    moved = ben.do(table, "claim", key=ann.fetch(table, "/seats/1/key").json()["key"])
    assert (moved["host"], ann.see(table)["host"]) == (False, True)


def results_at(server, table):
    query = "SELECT seat, won, left_as FROM results WHERE table_id = ? ORDER BY seat"
    return server.database.execute(query, [table["id"]]).fetchall()


@pytest.mark.parametrize("way", ["delete", "resign"])
def test_a_rematch_is_free_to_decline(server, ann, ben, duel, way):
    ann.do(duel, "resign", seat=0)
    new = ann.do(duel, "rematch")
    listed = next(summary for summary in ben.get("/tables") if summary["id"] == new["id"])
    assert [seat["invited"] for seat in listed["seats"]] == [True, False]
    answer = ben.delete(new) if way == "delete" else ben.attempt(new, "resign", seat=0)
    assert answer.is_success and ben.listed() == [duel["id"]]
    assert (ann.see(new)["status"], results_at(server, new)) == ("waiting", [])
    assert [person.see(new)["declined_by"] for person in (ann, ben)] == [["Ben"], []]
    assert ann.get("/tables")[0]["declined_by"] == ["Ben"]
    assert ben.do(duel, "rematch")["seats"][0]["mine"]  # A change of mind.
    assert ann.see(new)["declined_by"] == []


def test_only_those_who_declined_a_rematch_are_said_to_have(ann, ben, cy, three):
    for person, seat in ((cy, 2), (ben, 1), (ann, 0)):
        person.do(three, "resign", seat=seat)
    new = ann.do(ann.my_turn(three), "rematch")
    assert ben.delete(new).is_success and cy.delete(new).is_success
    assert ann.see(new)["declined_by"] == ["Ben", "Cy"]
    assert cy.do(three, "rematch")["declined_by"] == ["Ben"]  # Cy now has the seat that Ben had.
    assert cy.delete(new).is_success  # Leaving after joining is not declining.
    assert ann.see(new)["declined_by"] == ["Ben"]


def test_a_rematch_counts_only_for_those_who_joined_or_moved(server, ann, ben, cy, three):
    for person, seat in ((cy, 2), (ben, 1), (ann, 0)):
        person.do(three, "resign", seat=seat)
    new = cy.do(cy.my_turn(three), "rematch")
    assert [seat["name"] for seat in new["seats"]] == ["Ben", "Cy", "Ann"]
    assert [seat["invited"] for seat in ben.move(new)["seats"]] == [False, False, True]
    assert refusal(ben.delete(new)) == 409
    assert not any(seat["invited"] for seat in ann.do(new, "join")["seats"])


def test_moves_in_a_rematch_that_fell_apart_stay_those_of_who_made_them(ann, ben, cy, three):
    for person, seat in ((cy, 2), (ben, 1), (ann, 0)):
        person.do(three, "resign", seat=seat)
    new = ben.move(ann.do(ann.my_turn(three), "rematch"))
    assert cy.delete(new).is_success and ben.delete(new).is_success
    cy.do(new, "sit", name="Cy")
    ann.do(new, "seats/1/bot", bot="novice")
    for person, seat in ((cy, 0), (ann, 2)):
        person.do(new, "resign", seat=seat)
    assert ann.fetch(ann.my_turn(new), "/replay").json()["log"][0]["player"] == "Ben"


def test_one_who_never_joined_a_rematch_gets_no_result(server, ann, ben, duel):
    ann.do(duel, "resign", seat=0)
    assert ann.delete(ann.do(duel, "rematch")).status_code == 204 and ben.listed() == [duel["id"]]
    new = ann.do(ann.do(duel, "rematch"), "resign", seat=1)
    assert (results_at(server, new), ben.listed()) == ([(1, 0, "resigned")], [duel["id"]])


def test_you_is_the_reader_and_never_a_name(ann, ben):
    table = ann.do(ann.create(me("you"), NOVICE), "resign", seat=0)
    assert table["verdict"].startswith("You resigned") and table["seats"][0]["left"] == "resigned"
    for part in ("", "/record", "/analysis"):
        assert "You" not in ben.fetch(table, part).text
    old = splendor.dumps(splendor.Game(["You", "Ben"], seed=1))
    assert ben.request("POST", "/analysis/record", content=old).json()["names"][0] == "Player"


def test_no_seat_of_an_opened_record_is_the_readers(ann, ben):
    theirs = ben.do(ben.create(me("you"), NOVICE), "resign", seat=0)
    table = ann.open(ben.fetch(theirs, "/record").text)
    assert table["verdict"] == "Player resigned, so the win goes to Novice."
    for shown in (table, ann.get("/tables")[0]):
        assert shown["imported"] and shown["host"]
        assert not any(seat["mine"] or seat["held"] for seat in shown["seats"])


def test_a_game_played_on_from_a_record_is_the_readers(ann, ben):
    body = {"record": splendor.dumps(splendor.Game(2, seed=1)), "at": 0, "bot": "random"}
    table = ann.do(ann.request("POST", "/analysis/play-on", json=body).json(), "resign", seat=0)
    for shown in (table, ann.get("/tables")[0]):
        assert not shown["imported"] and shown["seats"][0]["held"]
    ben.open(ann.fetch(table, "/record").text)
    assert ben.get("/tables")[0]["imported"]

    unfinished = splendor.Game.solo("easy", seed=1)
    ben.do(ben.open(splendor.dumps(unfinished)), "resign", seat=0)
    assert not ben.get("/tables")[0]["imported"]


def test_names_that_look_alike_are_told_apart(ann, ben):
    for name in ("Ann\ufe0f", "A\u034fnn", "Ann\u2800"):
        assert ben.do(ann.create(me(), FRIEND), "sit", name=name)["seats"][1]["name"][-2:] == " 2"


def test_playing_on_blames_no_bot_for_anothers_moves(ann, monkeypatch):
    reviewing_with(monkeypatch, grade_every_move_a_blunder)
    old = ann.do(ann.my_turn(ann.move(ann.create(me(), NOVICE))), "resign", seat=0)
    body = {"record": ann.fetch(old, "/record").text, "at": 2, "bot": "random"}
    table = ann.request("POST", "/analysis/play-on", json=body).json()
    review = whole_review(ann, ann.do(ann.my_turn(ann.move(table)), "resign", seat=0))
    reports = [(report["name"], report["steps"]) for report in review["seats"] + review["earlier"]]
    assert reports == [("Ann", [0, 2]), ("Random", [3]), ("Novice", [1])]


class RandomTable:
    """People, bots, resignations, replacements, returns and deletions, by the API."""

    def __init__(self, people, rng):
        self.rng, seats = (
            rng,
            [rng.choice([FRIEND, FRIEND, NOVICE]) for _ in range(rng.randint(1, 3))],
        )
        table = people[0].create(me("P0"), *seats, target=1)
        self.people = {0: people[0]}
        for seat in (seat for seat, held in enumerate(table["seats"]) if held["open"]):
            self.people[seat] = people[seat]
            table = people[seat].do(table, "sit", name=f"P{seat}")
        self.table, self.left = table, {}

    def step(self):
        seat, person = self.rng.choice(list(self.people.items()))
        table, draw = person.see(self.table), self.rng.random()
        if draw < 0.02 and person.attempt(table, "resign", seat=seat).is_success:
            self.left[seat] = "resigned"
        elif draw < 0.08:
            other = self.rng.choice(list(self.people))
            if person.attempt(table, f"seats/{other}/bot", bot="random").is_success:
                self.left[other] = "replaced"
        elif draw < 0.2 and person.attempt(table, f"seats/{seat}/return").is_success:
            assert self.left.pop(seat) == "replaced"
        elif draw < 0.22 and seat:
            person.delete(table)
        elif legal := table["position"]["legal"]:
            move = self.rng.choice([move for move in legal if move["verb"] == "buy"] or legal)
            person.attempt(table, "moves", move=move["move"], version=table["version"])
        return table["status"] != "over"


def test_the_table_the_list_the_record_and_the_ledger_agree(own_server):
    server, rng = own_server(), random.Random(1)
    people = [Person(server.url) for _ in range(4)]
    playing = games = [RandomTable(people, rng) for _ in range(6)]
    for steps in (8, 8, 600):
        for _ in range(steps):
            playing = [game for game in playing if game.step()]
        server.stop()
        server = own_server()
        for person in people:
            person.url = server.url
    assert not playing and {how for game in games for how in game.left.values()} == {
        "resigned",
        "replaced",
    }

    for game in games:
        table = people[0].see(game.table)
        record = splendor.loads(people[0].fetch(table, "/record").text)
        winners = table["position"]["view"]["winners"]
        named = {record.names[seat] for seat in record.winners}
        assert list(record.winners) == winners
        ledger = []
        for seat, person in game.people.items():
            left, won = game.left.get(seat), seat in winners and seat not in game.left
            ledger.append((seat, won, left))
            assert (f"P{seat}" in named) == won
            assert (f"goes to P{seat}" in table["verdict"]) == (won and len(winners) == 1)
            shown = [
                person.see(table),
                *(s for s in person.get("/tables") if s["id"] == table["id"]),
            ]
            for seats in (each["seats"] for each in shown):
                assert [each["name"] for each in seats] == record.names
                assert (seats[seat]["left"], seats[seat]["held"]) == (left, True)
            assert all(summary["winners"] == winners for summary in shown[1:])
        for person in game.people.values():
            person.delete(table)
        assert refusal(people[0].fetch(table)) == 404 and results_at(server, table) == ledger
