"""Suspended players, and the names of those whom the host has removed."""

import pytest
from club_client import FakeTime, Season, begun, did, named, post, rated_win, ratings, seated
from host_client import host_of
from table_client import FRIEND, NOVICE, Person, me, refusal
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from splendor.bots import wire
from splendor.messages import Message
from splendor.server.infra.errors import Conflict
from splendor.server.tables.timeouts import Timeouts


def test_a_suspended_player_keeps_their_name_and_games_but_plays_nobody(host, ann, ben):
    over, running = rated_win(ann, ben), begun(seated(ann, ben), ann, ben)
    waiting, alone = ben.create(me("Ben"), FRIEND), ann.create(me(), me("Mum"))
    league = f"/leagues/{did(ben, '/leagues', name='Fridays')['id']}"
    seat_key = ann.fetch(alone, "/seats/1/key").json()["key"]
    suspension = host.do("suspend", player=ann.player["id"], reason="Abuse")

    losing, key = seated(phone := Person(ann.url), ben), did(ann, "/me/link")["key"]
    assert post(phone, "/me/claim", key=key).json()["code"] == "moderation.finish_games_first"
    assert phone.do(losing, "resign", seat=0)["termination"] == "resignation"
    did(phone, "/me/claim", key=key)
    assert phone.get("/me/notices")["suspension"]["reason"] == "Abuse"
    assert [*ratings(ben)] == ["Ben"] and over["id"] in ann.listed()
    assert ben.see(running)["termination"] == "abandoned"
    for refused in [
        post(ann, "/tables", seats=[me(), FRIEND]),
        ann.attempt(waiting, "sit", name="Not Ann"),
        ann.attempt(over, "rematch"),
        post(ann, "/leagues", name="Mine"),
        post(ann, f"{league}/join", name="Ann"),
        post(ann, "/me", name="Innocent"),
        post(ann, "/me/claim", key=did(Person(ann.url), "/me/link")["key"]),
    ]:
        assert refused.json()["code"] == "moderation.you_are_suspended"
    for refused in [ben.attempt(over, "rematch"), ben.attempt(alone, "claim", key=seat_key)]:
        assert refused.json()["code"] == "moderation.rival_is_suspended"
    assert refusal(post(ben, "/me", name="ann")) == 409
    ann.move(ann.create(me(), NOVICE))

    lifted = host.do("reinstate", player=ann.player["id"])
    assert ann.get("/me/notices")["suspension"] is None and "Ann" in ratings(ben)
    host.undo(lifted)
    assert ann.get("/me/notices")["suspension"]["reason"] == "Abuse"
    host.undo(suspension)
    assert ann.move(running)["status"] == "playing"


def test_a_game_is_closed_though_a_rivals_time_has_just_run_out(own_server, monkeypatch):
    async def never(_):
        pass

    monkeypatch.setattr(Timeouts, "check", never)
    clock, server = FakeTime(monkeypatch), own_server()
    people = [named(server.url) for _ in range(3)]
    table = begun(seated(*people, clock={"seconds": 60}), *people)
    clock.now += 61
    host_of(server).do("suspend", player=people[2].player["id"], reason="Abuse")
    seen = people[1].see(table)
    assert (seen["seats"][0]["left"], seen["termination"]) == ("timeout", "abandoned")


def test_a_table_that_cannot_be_closed_blocks_nothing_else(host, server, ann, ben, cy):
    other, stuck = seated(ann, cy), seated(ann, ben)
    executor, check = server.services.executor, server.services.executor.check

    def refuse(before, after):
        if after.id == stuck["id"]:
            raise Conflict(Message("tables.over"))

    executor.check = refuse
    host.do("suspend", player=ann.player["id"], reason="Abuse")
    host.do("rename", player=ben.player["id"], name="Benny")
    assert [ann.see(table)["status"] for table in (other, stuck)] == ["over", "playing"]
    executor.check = check
    host.do("ratings")
    assert ann.see(stuck)["status"] == "over"


def test_an_entrant_runs_the_league_of_a_suspended_organiser(host, server):
    season = Season(server.url, 3, system="swiss", table_size=3)
    organiser, stand_in, third = season.people.values()
    suspension = host.do("suspend", player=organiser.player["id"], reason="Abuse")
    assert refusal(post(third, f"{season.path}/start")) == 403
    assert did(stand_in, f"{season.path}/start")["is_organiser"]
    for refused in [
        season.settle(0, "first"),
        season.enter(0, places=[1, 2]),
        organiser.request("DELETE", season.path),
        post(organiser, f"{season.path}/pair-again"),
        post(organiser, f"{season.path}/late-entry", allowed=False),
        post(organiser, f"{season.path}/players/{third.player['id']}/withdraw"),
    ]:
        assert refused.json()["code"] == "moderation.you_are_suspended"
    assert refusal(stand_in.request("DELETE", season.path)) == 403
    season.settle(0, "shared", by=stand_in).raise_for_status()
    host.undo(suspension)
    assert season.now()["is_organiser"] and not stand_in.get(season.path)["is_organiser"]


def test_a_suspension_outlasts_a_restart(host, server, ann, own_server):
    host.do("suspend", player=ann.player["id"], reason="Abuse")
    server.stop()
    ann.url = own_server().url
    assert refusal(post(ann, "/tables", seats=[me(), FRIEND])) == 403


def test_a_suspended_player_is_paired_in_no_league(host, ann, ben, cy):
    league = f"/leagues/{did(ben, '/leagues', name='Fridays')['id']}"
    for person in (ann, ben, cy):
        did(person, f"{league}/join", name="Unused")
    did(ben, f"{league}/start")
    host.do("suspend", player=ann.player["id"], reason="Abuse")
    assert [table for table in ann.get("/tables") if table["status"] != "over"] == []
    assert [len(table["seats"]) for table in cy.get("/tables") if table["status"] != "over"] == [2]


def test_only_the_host_can_give_out_a_removed_players_name(host, ann, ben, cy):
    host.do("remove", player=ann.player["id"])
    assert post(ben, "/me", name="ANN").json()["code"] == "moderation.name_is_reserved"
    assert Person(ben.url).create(me("Ann"), FRIEND, rated=True)["seats"][0]["name"] == "Ann 2"
    host.do("rename", player=ben.player["id"], name="Ann")
    cy.request("DELETE", "/me").raise_for_status()
    assert named(ben.url, "Cy").player["name"] == "Cy"


def test_a_members_bot_connects_until_its_owner_is_suspended(host, server, ann):
    key = did(ann, "/me/bots", name="Robbie")["key"]
    host.do("invite")

    def connected():
        url, headers = (
            server.url.replace("http", "ws") + wire.PATH,
            {"Authorization": f"Bearer {key}"},
        )
        return connect(url, additional_headers=headers, proxy=None)

    with connected() as socket:
        assert "welcome" in socket.recv(30)
        suspension = host.do("suspend", player=ann.player["id"], reason="Abuse")
        with pytest.raises(ConnectionClosed):
            while True:
                socket.recv(30)
    with pytest.raises(InvalidStatus, match="403"), connected():
        pass
    assert refusal(post(ann, "/me/bots", name="Another")) == 403
    host.undo(suspension)
    with connected() as socket:
        assert "welcome" in socket.recv(30)
