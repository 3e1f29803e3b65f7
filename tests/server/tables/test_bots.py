"""Bots that have to warm up, and bots that the server's starter offers."""

import asyncio
import threading

import pytest
from live_server import LiveServer
from table_client import NOVICE, Person, eventually, me, next_table, refusal
from unruly import its_child_is_gone, requests, starts, unruly

import splendor
from splendor.bots import NAMES
from splendor.server import engine as compiling
from splendor.server.tables import bots as bot_moves


def bot(name):
    return {"kind": "bot", "bot": name}


def test_only_a_searching_bot_waits_for_the_engine_and_says_so(own_server, monkeypatch):
    compiled, searched = threading.Event(), threading.Event()

    def choose(spec, view):
        assert spec.name == "novice" or searched.wait(30)
        return view.legal_moves()[0]

    async def compile_only_the_search(when_search_is_loaded):
        await asyncio.to_thread(compiled.wait, 30)
        when_search_is_loaded()
        await asyncio.Event().wait()

    monkeypatch.setattr(compiling, "compile_and_load", compile_only_the_search)
    monkeypatch.setattr(bot_moves, "choose", choose)
    ann = Person(own_server().url)
    tables = [ann.create(bot("master"), me()) for _ in range(4)]
    with ann.live(tables[0]) as live:
        assert [seat["warming"] for seat in next_table(live)["seats"]] == [True, False]
        assert ann.my_turn(ann.create(NOVICE, me()))["log"]
        compiled.set()
        next_table(live, lambda table: not table["seats"][0]["warming"])
    assert ann.my_turn(ann.create(NOVICE, me()))["log"]
    assert not any(ann.see(table)["log"] for table in tables)
    searched.set()
    assert all(ann.my_turn(table)["log"] for table in tables)


def test_masters_at_many_tables_share_their_time_and_hold_up_no_other_bot(own_server, monkeypatch):
    release, seconds = threading.Event(), []

    def choose(spec, view):
        if spec.name == "master":
            seconds.append(spec.seconds)
            release.wait(30)
        return view.legal_moves()[0]

    monkeypatch.setattr(compiling, "compile_and_load", lambda _: asyncio.sleep(0))
    monkeypatch.setattr(bot_moves, "usable_cores", lambda: 2)
    monkeypatch.setattr(bot_moves, "MASTER_SECONDS", 600)
    monkeypatch.setattr(bot_moves, "choose", choose)
    ann = Person(own_server().url)
    tables = [ann.create(bot("master"), me()) for _ in range(5)]
    assert ann.my_turn(ann.create(bot("expert"), me()))["log"]
    release.set()
    assert all(ann.my_turn(table)["log"] for table in tables)
    assert seconds[1] < 600 / 4 and max(seconds) < 600


def test_a_real_server_compiles_plays_and_ends_its_outside_bots(tmp_path):
    offers = "--bot", "Quick=master@20", "--bot", f"stuck={unruly('hang', tmp_path)}"
    with LiveServer(tmp_path / "tables.sqlite", *offers) as server:
        ann = Person(server.url)
        table = ann.create(bot("quick"), me())
        with ann.live(table) as live:
            assert any('"verb"' in message and '"log":[]' not in message for message in live)
        assert not server.errors
        ann.create(bot("stuck"), me())
        eventually((tmp_path / "requests").exists)
    assert its_child_is_gone(tmp_path)


def test_an_offered_bot_forfeits_on_a_fault_and_is_restarted(own_server, tmp_path, caplog):
    ann = Person(own_server(offers=[f"guest={unruly('crash', tmp_path)}"]).url)
    assert ann.get("/about")["bots"][-1] == "guest"
    assert "Guest forfeited" in ann.my_turn(ann.create(bot("guest"), me()))["verdict"]
    assert "out of ideas" in caplog.text
    table = ann.my_turn(ann.create(bot("guest"), me()))
    assert table["log"][0]["move"] == requests(tmp_path)[-1]["legal"][0]
    assert starts(tmp_path) == 2 and "unruly" not in str(table)


@pytest.mark.parametrize("level", NAMES)
def test_an_offered_bot_cannot_have_the_name_of_a_level(level):
    with pytest.raises(ValueError, match=f"already a bot named {level}"):
        bot_moves.parse_offers([f"{level.title()}=novice"])


def test_in_a_larger_game_a_novice_takes_a_failed_bots_seat(own_server, tmp_path):
    ann = Person(own_server(offers=[f"guest={unruly('illegal', tmp_path)}"]).url)
    table = ann.my_turn(ann.create(bot("guest"), me(), NOVICE))
    assert (table["status"], table["seats"][0]["bot"]) == ("playing", "novice")


def test_no_request_can_name_a_command(ann, duel, tmp_path):
    for name in (unruly("none", tmp_path), "greedy:Greedy", "master@999999999"):
        assert refusal(ann.request("POST", "/tables", json={"seats": [me(), bot(name)]})) == 422
        assert refusal(ann.attempt(duel, "seats/1/bot", bot=name)) == 422
        record = splendor.dumps(splendor.Game(seed=1)) + f"Bot: player 1 is {name}\n"
        assert ann.open(record)["seats"][0]["bot"] is None
    assert not (tmp_path / "starts").exists()
