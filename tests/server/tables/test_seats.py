import json

import pytest
from table_client import FRIEND, NOVICE, me, next_table, refusal


def names(table):
    return [seat["name"] for seat in table["seats"]]


def test_a_game_starts_when_the_last_seat_is_taken(ann, ben, cy):
    table = ann.create(me(), FRIEND, NOVICE, NOVICE, first=1)
    assert (table["status"], table["kind"], table["position"]) == ("waiting", "link", None)
    assert refusal(ann.attempt(table, "sit", name="Twice")) == 409
    table = ben.do(table, "sit", name="  aNN ")
    assert names(table) == ["aNN 2", "Novice", "Novice 2", "Ann"]
    assert table["position"]["legal"] and not table["host"]
    assert refusal(cy.attempt(table, "sit", name="Cy")) == 409


def test_anyone_may_be_drawn_to_start(ann):
    assert len({names(ann.create(me(), me("Ben"), first="random"))[0] for _ in range(30)}) == 2


@pytest.mark.parametrize(
    "name",
    ["", "  ", "\u200b", "\u3164", "\u2800", "\uffa0\ufe0f", "x" * 33, "a\nb", "a\0", "\u202eAnn"],
)
def test_bad_names_are_refused(ann, ben, name):
    assert refusal(ben.attempt(ann.create(me(), FRIEND), "sit", name=name)) == 422


@pytest.mark.parametrize("name", ["<img src=x onerror=alert(1)>", "李", "👩\u200d🚀", '"a\\b" #1'])
def test_names_are_text(ann, name):
    assert names(ann.create(me(name), solo="easy")) == [name]


def test_the_socket_tells_of_moves_presence_and_the_end(ann, ben, cy, duel):
    with ann.live(duel) as socket:
        assert [seat["present"] for seat in next_table(socket)["seats"]] == [True, False]
        with ben.live(duel), cy.live(duel), cy.live(duel):
            full = next_table(socket, lambda table: table["watchers"] == 1)
            assert full["seats"][1]["present"] and full["version"] == duel["version"]
        next_table(socket, lambda table: not (table["watchers"] or table["seats"][1]["present"]))
        assert ann.move(duel) == next_table(socket, lambda table: table["log"])
        assert json.loads(socket.recv(30)) == {"type": "ping"}
        ann.do(duel, "resign", seat=0)
        ann.delete(duel), ben.delete(duel)
        assert json.loads(list(socket)[-1]) == {"type": "gone"}
    with ann.live(duel) as socket:
        assert list(map(json.loads, socket)) == [{"type": "gone"}]


def test_a_player_gives_a_bot_only_an_open_or_absent_seat(ann, ben, cy, duel):
    assert refusal(cy.attempt(duel, "seats/0/bot", bot="novice")) == 403
    assert refusal(ann.attempt(duel, "seats/0/bot", bot="novice")) == 409
    assert refusal(ann.attempt(duel, "seats/-1/bot", bot="novice")) == 404
    assert refusal(ann.attempt(duel, "seats/1/bot", bot="exec:ls")) == 422
    with ann.live(duel) as socket:
        with ben.live(duel):
            next_table(socket, lambda table: table["seats"][1]["present"])
            assert refusal(ann.attempt(duel, "seats/1/bot", bot="novice")) == 409
        next_table(socket, lambda table: not table["seats"][1]["present"])
    table = ann.my_turn(ann.move(ann.do(duel, "seats/1/bot", bot="novice")))
    assert len(table["log"]) == 2 and not table["can_undo"]
    assert ben.see(duel)["position"]["view"]["seat"] is None
    table = ann.do(ann.create(me(), FRIEND), "seats/1/bot", bot="random")
    assert (table["status"], table["kind"], names(table)) == ("playing", "bots", ["Ann", "Random"])


def test_a_key_moves_the_seat_and_the_host_role_once(ann, ben, cy, duel):
    assert refusal(ben.fetch(duel, "/seats/0/key")) == 403
    key = ann.fetch(duel, "/seats/0/key").json()["key"]
    assert refusal(cy.attempt(duel, "claim", key="é")) == 403
    moved, left = cy.do(duel, "claim", key=key), ann.see(duel)
    assert moved["host"] and moved["position"]["legal"] and cy.listed() == [duel["id"]]
    assert not (left["host"] or left["seats"][0]["mine"] or ann.listed())
    assert refusal(ann.attempt(duel, "claim", key=key)) == 403


def test_friends_get_one_rematch_with_the_next_starter(ann, ben, cy, duel):
    assert refusal(ann.attempt(duel, "rematch")) == 409
    ann.do(duel, "resign", seat=0)
    assert refusal(cy.attempt(duel, "rematch")) == 403
    new = ben.do(duel, "rematch")
    assert ann.do(duel, "rematch")["id"] == ann.see(duel)["rematch"] == new["id"]
    assert names(new) == ["Ben", "Ann"] and new["position"]["legal"]
    assert new["position"]["view"]["market"] != duel["position"]["view"]["market"]


def test_a_rematch_leaves_open_the_seat_of_one_who_left(ann, ben, duel):
    ann.do(duel, "resign", seat=0)
    ann.delete(duel)
    new = ben.do(duel, "rematch")
    assert (new["status"], new["host"], ann.listed()) == ("waiting", True, [])
    ben.delete(new)
    assert ben.do(duel, "rematch")["id"] != new["id"]


def test_deleting_never_destroys_a_game_for_another(ann, ben, cy, duel):
    assert refusal(cy.delete(duel)) == 403
    assert refusal(ann.delete(duel)) == 409
    ann.do(duel, "resign", seat=0)
    assert ann.delete(duel).status_code == 204
    assert (ann.listed(), ben.listed()) == ([], [duel["id"]])
    assert ben.delete(duel).status_code == 204
    assert refusal(ben.fetch(duel)) == 404


def test_a_waiting_guest_frees_the_seat_and_a_waiting_host_cancels(ann, ben):
    table = ben.do(ann.create(me(), FRIEND, FRIEND), "sit", name="Ben")
    ben.delete(table)
    assert [seat["open"] for seat in ann.see(table)["seats"]] == [False, True, True]
    ben.do(table, "sit", name="Ben")
    ann.delete(table)
    assert ben.listed() == [] and refusal(ben.fetch(table)) == 404


def test_the_list_is_ones_own_and_pages_by_last_change(ann, ben, cy, duel):
    solos = [ann.create(me(), solo="easy")["id"] for _ in range(3)]
    ann.move(duel)
    first = ann.get("/tables?limit=2")
    rest = ann.get(f"/tables?before={first[-1]['updated']}")
    assert [summary["id"] for summary in first + rest] == [duel["id"], *reversed(solos)]
    assert [first[0]["my_turn"], ben.get("/tables")[0]["my_turn"]] == [False, True]
    assert cy.listed() == []
