"""Tests how a connected bot is shared between its ladder game and people's tables."""

import asyncio
import gzip
import json
import time
from unittest.mock import Mock

import pytest
from ladder_client import Client, new_bot, row_of
from table_client import NOVICE, Person, eventually, me, refusal

from splendor import Game, dumps, loads
from splendor.bots.outside import TimeBank
from splendor.bots.protocol import Terms
from splendor.rules.game import BotSeat
from splendor.server.ladder import challenges, link
from splendor.server.ladder.ladder import PARDON_SECONDS, _Schedule

DEEP = {"kind": "bot", "bot": "Deep"}


@pytest.fixture
def club(own_server):
    """Gives a server's address, the owner of the bot Deep, the bot, and its connected client."""
    server = own_server(ladder_games=0, visitor_bot_tables=3, address_bot_tables=4)
    owner = Person(server.url)
    bot = new_bot(owner, "Deep")
    with Client(server.url, bot) as client:
        eventually(lambda: row_of(owner, bot)["online"])
        yield server.url, owner, bot, client


def test_tables_delay_a_ladder_game_by_one_request_at_a_time_and_a_minute_in_all():
    asked, game = [], Game(2)
    bot = link.Link(lambda: 25 * sum(name == "table" for name in asked))

    def answer(text):
        request = json.loads(text)
        asked.append(request["request"]["game"])
        move = request["request"]["legal"][0]
        asyncio.get_running_loop().call_soon(bot.take_answer, request["id"], move)

    async def ladder_game():
        for _ in range(7):
            await bot.ask_for_ladder(Terms("ladder", 1), game, TimeBank(99))
        bot.end_ladder_game()

    async def play():
        bot.attach(Mock(send=answer))
        bot.set_ready()
        terms = Terms("table", 1)
        tables = [bot.ask_for_table(terms, game, TimeBank(99), lambda: True) for _ in range(9)]
        await asyncio.gather(*tables, ladder_game())

    asyncio.run(play())
    order = "".join(name[0] for name in asked)
    assert order.count("t") == 9 and "tt" not in order.rstrip("t")
    assert order.rstrip("t").count("t") <= 5


def test_tables_are_limited_and_a_deleted_one_is_not_asked(club, monkeypatch):
    url, ann, _, client = club
    ann.create(DEEP, me())
    first = client.next("request")
    deleted = ann.create(DEEP, me(), NOVICE)
    ann.create(DEEP, me(), NOVICE, NOVICE)
    body = {"seats": [me(), DEEP]}
    assert refusal(ann.request("POST", "/tables", json=body)) == 429
    ann.delete(deleted)
    client.send("move", id=first["id"], move="take WUG")
    assert len(client.next("request")["request"]["view"]["players"]) == 4
    ann.create(me(), DEEP)
    ben = Person(url)
    ben.create(me(), DEEP)
    assert refusal(ben.request("POST", "/tables", json=body)) == 429
    monkeypatch.setattr(challenges, "COUNTED_SECONDS", 0)
    ben.create(me(), DEEP)


def test_a_bot_that_comes_and_goes_is_waited_for_once(club, monkeypatch):
    _, ann, _, client = club
    waits = []
    monkeypatch.setattr(
        challenges.Challenges, "wait_for", lambda _, bot: waits.append(bot) or asyncio.sleep(0)
    )
    ann.create(DEEP, me())
    client.next("request")
    assert waits == ["Deep (bot)"]


def test_a_new_bot_does_not_get_the_seats_of_a_deleted_one_with_its_name(club):
    url, ann, bot, _ = club
    table, ben = ann.create(me(), DEEP), Person(url)
    ann.request("DELETE", f"/me/bots/{bot['id']}")
    heir = new_bot(ben, "Deep")
    with Client(url, heir) as client:
        eventually(lambda: row_of(ben, heir)["online"])
        ann.move(table)
        assert ann.my_turn(table)["termination"] == "forfeit"
        client.send("leave")
        assert client.next()["type"] == "bye"


def test_no_file_shows_a_running_game_with_a_connected_bot_or_seats_one(club):
    url, ann, _, _ = club
    ann.create(me(), DEEP)
    ann.create(me(), NOVICE)
    file = gzip.decompress(ann.request("POST", "/me/export", json={"mark_assisted": True}).content)
    lines = [*map(json.loads, file.splitlines())]
    (item,) = (line for line in lines if "record" in line)
    game = loads(item["record"])
    assert game.names[1] == "Novice"
    game.names[1], game.bots[1] = "Deep (bot)", BotSeat("Deep (bot)")
    item["record"], ben = dumps(game), Person(url)
    file = gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode())
    ben.request("POST", "/me/import", content=file).raise_for_status()
    (id,) = ben.listed()
    assert ben.move({"id": id})["seats"][1]["bot"] == "novice"
    assert ben.open(item["record"])["seats"][1]["bot"] is None


def test_connecting_ends_the_bench_only_once_a_minute():
    schedule = _Schedule(faults_in_a_row=20)

    def is_benched_after_fault_and_connecting():
        schedule.finish_game(had_fault=True)
        schedule.connect()
        return min(schedule.benched_until, schedule.rests_until) > time.monotonic()

    assert [is_benched_after_fault_and_connecting() for _ in range(3)] == [False, True, True]
    schedule.pardoned -= PARDON_SECONDS
    assert not is_benched_after_fault_and_connecting()
