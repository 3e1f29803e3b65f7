import io
import json
import time
import zipfile

import pytest
from club_client import another_device, begun, did, named, post, rated_win, ratings, seated
from table_client import FRIEND, NOVICE, Person, me, next_table, refusal
from websockets.exceptions import ConnectionClosed

from splendor import loads


def test_a_phone_joins_and_brings_what_it_had(own_server):
    server = own_server()
    laptop, phone, ben = named(server.url, "Ann"), named(server.url, "Phone"), named(server.url)
    duel, old = seated(laptop, ben), rated_win(phone, ben)
    solo = phone.do(phone.create(me(), solo="easy", seed=3), "resign", seat=0)
    dates = {game["id"]: game["updated"] for game in phone.get("/tables")}
    key = did(laptop, "/me/link")["key"]
    assert did(phone, "/me/whose", key=key) == {"name": "Ann"}
    assert len(did(phone, "/me/claim", key=f" {key.upper().replace('-', ' ')}")["devices"]) == 2
    assert dates.items() < {game["id"]: game["updated"] for game in laptop.get("/tables")}.items()
    assert laptop.get("/results")[0]["other_played"] == 1 and laptop.see(solo)["seats"][0]["mine"]
    assert laptop.see(old)["seats"][0]["mine"] and "Phone" not in ratings(ben)
    assert (ratings(ben)["Ann"]["games"], ratings(ben)["Ann"]["wins"]) == (1, 1)
    server.stop()
    laptop.url = phone.url = ben.url = own_server().url
    assert len(begun(duel, phone, ben, laptop)["log"]) == 3
    assert laptop.listed() == phone.listed()


def test_a_used_expired_replaced_or_guessed_key_gives_nothing(own_server, monkeypatch):
    server = own_server()
    ann, thief = named(server.url), Person(server.url)
    replaced, used = (did(ann, "/me/link")["key"] for _ in range(2))
    did(Person(server.url), "/me/claim", key=used)
    expired, later = did(ann, "/me/link")["key"], time.time() + 601
    assert used not in "".join(server.database.iterdump())
    monkeypatch.setattr(time, "time", lambda: later)
    for key in (replaced, used, expired, ""):
        assert refusal(post(thief, "/me/claim", key=key)) == 403
    guesses = [post(Person(server.url), "/me/whose", key=str(n)).status_code for n in range(10)]
    assert guesses[-1] == 429
    assert refusal(post(thief, "/me/claim", key=did(ann, "/me/link")["key"])) == 429
    assert thief.get("/me")["player"] is None


def test_a_recovery_key_outlives_the_cookie_and_is_replaced_when_used(server):
    ann = named(server.url)
    table, key = ann.create(me(), NOVICE), did(ann, "/me/recovery")["key"]
    cleared = Person(server.url)
    claimed = did(cleared, "/me/claim", key=key)
    assert claimed["player"] == ann.player and cleared.listed() == [table["id"]]
    assert refusal(post(Person(server.url), "/me/claim", key=key)) == 403
    assert did(Person(server.url), "/me/claim", key=claimed["recovery_key"])["player"] == ann.player


@pytest.mark.parametrize("is_first", [True, False])
def test_a_removed_device_keeps_nothing(own_server, is_first):
    server = own_server()
    first, ben = named(server.url), Person(server.url)
    table, second = seated(first, ben), another_device(first)
    gone, kept = (first, second) if is_first else (second, first)
    keys = [did(gone, f"/me/{kind}")["key"] for kind in ("link", "recovery")]
    seat_key = gone.fetch(table, "/seats/0/key").json()["key"]
    [id] = [device["id"] for device in gone.get("/me")["devices"] if device["is_this"]]
    assert refusal(ben.request("DELETE", f"/me/devices/{id}")) == 404
    with gone.live(table, "?log=new") as socket:
        next_table(socket)
        kept.request("DELETE", f"/me/devices/{id}").raise_for_status()
        with pytest.raises(ConnectionClosed):
            next_table(socket, lambda _: False)
    server.stop()
    gone.url = kept.url = own_server().url
    assert gone.get("/me")["player"] is None and not gone.listed()
    assert not gone.see(table)["seats"][0]["mine"] and kept.see(table)["seats"][0]["mine"]
    assert [refusal(post(gone, "/me/claim", key=key)) for key in keys] == [403, 403]
    assert refusal(gone.attempt(table, "claim", key=seat_key)) == 403
    [last] = kept.get("/me")["devices"]
    assert refusal(kept.request("DELETE", f"/me/devices/{last['id']}")) == 403


def test_one_player_cannot_hold_two_seats_of_a_rated_game(server, ben):
    ann = named(server.url)
    table = ann.create(me("Someone else"), FRIEND, rated=True)
    assert table["seats"][0]["name"] == ann.player["name"]
    assert refusal(another_device(ann).attempt(table, "sit", name="Ben")) == 409
    table, key = ben.do(table, "sit", name="Ben"), did(ann, "/me/link")["key"]
    assert refusal(post(ben, "/me/claim", key=key)) == 409
    assert (
        refusal(ann.attempt(table, "claim", key=ben.fetch(table, "/seats/1/key").json()["key"]))
        == 409
    )
    for action, body in {
        "hint": {"version": 1},
        "undo": {"version": 1},
        "seats/1/bot": {"bot": "novice"},
    }.items():
        assert refusal(ann.attempt(table, action, **body)) == 409
    ben.do(begun(table, ann, ben), "resign", seat=1)
    assert ann.player["name"] in ratings(ann)
    did(ben, "/me/claim", key=key)
    assert ann.player["name"] not in ratings(ann) and not ann.do(table, "rematch")["rated"]


def test_the_download_has_finished_games_and_keeps_names_as_text(server, ben):
    ann = named(server.url, '../"=1+1<b>')
    over, _ = rated_win(ann, ben), ann.create(me(), NOVICE)
    with zipfile.ZipFile(io.BytesIO(ann.request("GET", "/me/games.zip").content)) as archive:
        about, record = archive.namelist()
        assert record.endswith(f"-{over['id']}.splendor") and "/" not in record
        assert loads(archive.read(record)).names[0] == ann.player["name"]
        facts = json.loads(archive.read(about))
    assert facts["player"] == ann.player and facts["results"][0]["place"] == 1


def test_erasing_leaves_no_name_and_others_their_results(own_server):
    server = own_server()
    zed, ben, cy = (named(server.url, name) for name in ("Zebedee", "Ben", "Cy"))
    phone, won = another_device(zed), rated_win(zed, ben)
    running = begun(seated(ben, zed, cy, rated=True), ben, zed, cy)
    zed.delete(won).raise_for_status()
    alone, before = zed.create(me("Zebedee"), NOVICE), ratings(ben)["Ben"]
    league = did(zed, "/leagues", name="Mondays")
    for person in (zed, ben):
        did(person, f"/leagues/{league['id']}/join", name="")
    phone.request("DELETE", "/me").raise_for_status()
    assert "Zebedee" not in "".join(server.database.iterdump())
    for device in (zed, phone):
        assert device.get("/me")["player"] is None and not device.listed()
    assert ben.see(won)["verdict"] == "Ben resigned, so the win goes to Former player."
    assert ben.see(running)["seats"][1]["left_by"] == "Former player"
    assert refusal(zed.fetch(alone)) == 404 and ratings(ben) == {"Ben": before}
    assert ben.get(f"/leagues/{league['id']}")["is_organiser"]


def test_the_lobby_lists_tables_whose_hosts_chose_it_and_can_be_met(own_server):
    url = own_server().url
    ann, ben = Person(url), Person(url)
    ann.create(me(), FRIEND, clock={"days": 1})
    slow = ann.create(me(), FRIEND, clock={"days": 1}, listed=True)
    quick = ann.create(me(), FRIEND, listed=True)

    def lobby():
        return [table["id"] for table in ben.get("/lobby")]

    assert lobby() == [slow["id"]]
    with ann.live(quick) as socket:
        next_table(socket)
        assert lobby() == [quick["id"], slow["id"]]
        ben.do(quick, "sit", name="Ben")
        assert lobby() == [slow["id"]]


@pytest.mark.parametrize("erases", [False, True])
def test_a_game_that_was_left_and_deleted_still_follows_its_player(own_server, erases):
    server = own_server()
    people = zed, ben, cy = [named(server.url, name) for name in ("Zebedee", "Ben", "Cy")]
    table = begun(seated(*people, rated=True), *people)
    declined = zed.do(ben.create(me(), FRIEND, FRIEND), "sit", name="Zebedee")
    zed.do(table, "resign", seat=0)
    for left in (table, declined):
        zed.delete(left).raise_for_status()
    if erases:
        zed.request("DELETE", "/me").raise_for_status()
        assert "Zebedee" not in "".join(server.database.iterdump())
        return
    assert refusal(post(zed, "/me/claim", key=did(ben, "/me/link")["key"])) == 409
    did(zed, "/me/claim", key=did(Person(server.url), "/me/link")["key"])
    ben.do(table, "resign", seat=1)
    for person in (ben, cy):
        person.delete(table).raise_for_status()
    assert ratings(zed)["Zebedee"]["rating"] < 1500


def test_keys_after_joining_and_removing(server, ben):
    laptop, phone = named(server.url), Person(server.url)
    recovery, over = (
        did(phone, "/me/recovery")["key"],
        phone.do(seated(phone, ben), "resign", seat=0),
    )
    did(phone, "/me/claim", key=did(laptop, "/me/link")["key"])
    assert did(ben, "/me/whose", key=recovery) == {"name": laptop.player["name"]}
    seat_key, listed = phone.fetch(over, "/seats/0/key").json()["key"], laptop.get("/tables")
    [id] = [device["id"] for device in phone.get("/me")["devices"] if device["is_this"]]
    laptop.request("DELETE", f"/me/devices/{id}").raise_for_status()
    assert refusal(phone.attempt(over, "claim", key=seat_key)) == 403
    assert laptop.get("/tables") == listed


def test_a_rated_rematch_is_played_under_todays_names(server):
    ann, ben = named(server.url), named(server.url)
    over, name = rated_win(ann, ben), f"New {ben.player['id']}"
    did(ben, "/me", name=name)
    assert ann.do(over, "rematch")["seats"][0]["name"] == name
