"""Joining devices, removing one and erasing are single steps, whatever else is going on."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from club_client import another_device, begun, did, named, post, rated_win, seated
from table_client import FRIEND, NOVICE, Person, eventually, me, refusal

from splendor.server.infra.database import ThreadedDatabase
from splendor.server.players import devices, erasing

FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"


@pytest.fixture
def overtaken(monkeypatch):
    """Runs `slow` until it is about to write, then all of `fast`, and then the rest of `slow`."""

    def run(slow, fast):
        transact, is_held, may_go = ThreadedDatabase.transact, threading.Event(), threading.Event()

        def held(database, work):
            if is_held.is_set():
                return transact(database, work)
            is_held.set()

            async def later():
                await asyncio.to_thread(may_go.wait, 30)
                return await transact(database, work)

            return asyncio.ensure_future(later())

        with monkeypatch.context() as patch, ThreadPoolExecutor() as pool:
            patch.setattr(ThreadedDatabase, "transact", held)
            first = pool.submit(slow)
            assert is_held.wait(30)
            try:
                second = fast()
            finally:
                may_go.set()
            return first.result(), second

    return run


@pytest.mark.parametrize("sitter", ["joining device", "other device"])
@pytest.mark.parametrize("sits_first", [True, False])
def test_joining_while_sitting_down_never_gives_both_seats(
    own_server, overtaken, sitter, sits_first
):
    url = own_server().url
    laptop, phone = named(url), named(url)
    host, guest = (laptop, phone) if sitter == "joining device" else (phone, laptop)
    table, key = host.create(me(), FRIEND, rated=True), did(laptop, "/me/link")["key"]
    steps = [
        lambda: post(phone, "/me/claim", key=key),
        lambda: guest.attempt(table, "sit", name="Ben"),
    ]
    loser, winner = overtaken(*(steps if sits_first else steps[::-1]))
    assert winner.is_success and refusal(loser) == 409
    assert [seat["mine"] for seat in host.see(table)["seats"]] == [True, False]


def test_joining_while_entering_a_league_never_gives_two_places(own_server):
    url = own_server().url
    with ThreadPoolExecutor() as pool:
        for _ in range(10):
            laptop, phone = named(url), named(url)
            league = f"/leagues/{did(laptop, '/leagues', name='Mondays')['id']}"
            did(laptop, f"{league}/join", name="")
            joining = pool.submit(post, phone, "/me/claim", key=did(laptop, "/me/link")["key"])
            post(phone, f"{league}/join", name="")
            entrants = [one["is_me"] for one in joining.result() and laptop.get(league)["entrants"]]
            assert entrants == ([True] if joining.result().is_success else [True, False])


@pytest.mark.parametrize("change", ["join", "erase"])
def test_a_request_that_was_under_way_leaves_nothing_with_the_old_player(
    own_server, overtaken, change
):
    server = own_server()
    phone, key = named(server.url), did(Person(server.url), "/me/link")["key"]
    late, _ = overtaken(
        lambda: post(phone, "/tables", seats=[me("Zebedee"), NOVICE]),
        lambda: (
            post(phone, "/me/claim", key=key)
            if change == "join"
            else phone.request("DELETE", "/me")
        ),
    )
    assert refusal(late) == 409 and not server.database.execute("SELECT * FROM tables").fetchall()


def test_a_game_that_the_rival_ends_meanwhile_counts_for_the_joined_player(own_server, overtaken):
    url = own_server().url
    laptop, phone, ben = named(url), named(url), named(url)
    table, key = begun(seated(phone, ben, rated=True), phone, ben), did(laptop, "/me/link")["key"]
    late, _ = overtaken(
        lambda: ben.attempt(table, "resign", seat=1), lambda: did(phone, "/me/claim", key=key)
    )
    assert refusal(late) == 409
    ben.do(table, "resign", seat=1)
    assert laptop.get("/progress")["against"][0]["won"] == 1


def test_a_long_erasure_holds_up_no_other_change_and_goes_on_after_a_stop(own_server, monkeypatch):
    server = own_server()
    zed, laptop, phone, ben = (named(server.url, n) for n in ("Zebedee", "Ann", "Phone", "Ben"))
    old, running = rated_win(zed, ben), begun(seated(phone, ben), phone, ben)
    with monkeypatch.context() as patch:
        patch.setattr(devices, "_PATIENCE_SECONDS", 0)
        patch.setattr(erasing.Eraser, "_leave_table", lambda *_: asyncio.Event().wait())
        zed.request("DELETE", "/me").raise_for_status()
        did(phone, "/me/claim", key=did(laptop, "/me/link")["key"])
        assert len(begun(running, phone, ben, laptop)["log"]) == 5
        server.stop()
    ben.url = own_server().url
    eventually(lambda: ben.see(old)["seats"][0]["name"] == "Former player")


def test_an_erasure_takes_any_number_of_games_and_leaves_no_name_in_the_files(
    own_server, tmp_path, monkeypatch
):
    monkeypatch.setattr(erasing, "_TABLES_AT_ONCE", 2)
    server = own_server()
    zed, ben = named(server.url, "Zebedee"), named(server.url)
    shared = [rated_win(zed, ben)["id"] for _ in range(3)]
    for _ in range(3):
        zed.create(me("Zebedee"), solo="easy")
    zed.request("DELETE", "/me").raise_for_status()
    assert {id for (id,) in server.database.execute("SELECT id FROM tables")} == set(shared)
    assert not [file for file in tmp_path.glob("tables.*") if b"Zebedee" in file.read_bytes()]


def test_a_bot_goes_on_at_a_table_whose_player_has_joined_devices(own_server):
    server = own_server()
    phone, key = Person(server.url), did(Person(server.url), "/me/link")["key"]
    server.services._bot_pool._pace = 1000
    phone.create(NOVICE, me())
    server.services._bot_pool._pace = 0
    did(phone, "/me/claim", key=key)
    eventually(lambda: phone.get("/tables")[0]["my_turn"])


@pytest.mark.parametrize("kind", ["link", "recovery"])
def test_joining_keeps_the_recovery_keys_of_both(own_server, kind):
    url = own_server().url
    laptop, phone = named(url), named(url)
    keys = [did(device, "/me/recovery")["key"] for device in (phone, laptop)]
    key = keys.pop() if kind == "recovery" else did(laptop, "/me/link")["key"]
    keys += filter(None, [did(phone, "/me/claim", key=key)["recovery_key"]])
    assert [did(phone, "/me/whose", key=key)["name"] for key in keys] == [laptop.player["name"]] * 2
    did(phone, "/me/recovery")
    assert [refusal(post(phone, "/me/whose", key=key)) for key in keys] == [403, 403]


def test_a_removed_device_is_still_called_by_its_browser(server):
    laptop = named(server.url)
    phone = another_device(laptop)
    phone.http.headers["User-Agent"] = FIREFOX
    [id] = [device["id"] for device in phone.get("/me")["devices"] if device["is_this"]]
    laptop.request("DELETE", f"/me/devices/{id}").raise_for_status()
    did(phone, "/me/claim", key=did(laptop, "/me/link")["key"])
    assert [one["browser"] for one in laptop.get("/me")["devices"]] == [None, "Firefox"]


def test_a_removed_device_cannot_claim_the_seat_of_a_deleted_game(server, ben):
    laptop = named(server.url)
    over = laptop.do(seated(laptop, ben), "resign", seat=0)
    phone = another_device(laptop)
    key = phone.fetch(over, "/seats/0/key").json()["key"]
    laptop.delete(over).raise_for_status()
    laptop.request("DELETE", f"/me/devices/{laptop.get('/me')['devices'][1]['id']}")
    assert refusal(phone.attempt(over, "claim", key=key)) == 403 and not laptop.listed()
    ben.delete(over).raise_for_status()
    assert refusal(ben.fetch(over)) == 404


def test_a_finished_game_keeps_its_date(server, ann, ben):
    over = ben.do(seated(ann, ben), "resign", seat=1)
    [before] = ann.get("/tables")
    ben.delete(ben.do(over, "rematch")).raise_for_status()
    ben.delete(over).raise_for_status()
    assert [game["updated"] for game in ann.get("/tables")] == [before["updated"]]


def test_a_device_that_has_just_been_removed_cannot_erase_its_player(own_server):
    server = own_server()
    ann = named(server.url)
    stolen, people = another_device(ann), server.services.club.devices
    erase, id = people.erase, ann.get("/me")["devices"][1]["id"]

    async def erase_after_the_removal(*arguments):
        await asyncio.to_thread(ann.request, "DELETE", f"/me/devices/{id}")
        await erase(*arguments)

    people.erase = erase_after_the_removal
    assert refusal(stolen.request("DELETE", "/me")) == 403 and ann.get("/me")["player"]


def test_two_entrants_who_have_joined_devices_get_no_table_against_each_other(server):
    laptop, phone = named(server.url), named(server.url)
    league = f"/leagues/{did(laptop, '/leagues', name='Mondays')['id']}"
    for device in (laptop, phone):
        did(device, f"{league}/join", name="")
    did(laptop, f"{league}/start")
    did(laptop, f"{league}/settle", round=0, game=0, outcome="shared")
    did(phone, "/me/claim", key=did(laptop, "/me/link")["key"])
    assert not laptop.get(league)["rounds"][0][0]["can_replay"]
    assert refusal(post(laptop, f"{league}/settle", round=0, game=0, outcome=None)) == 409
