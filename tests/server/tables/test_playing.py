import asyncio
import math
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import SAMPLES
from table_client import FRIEND, NOVICE, Person, eventually, me, refusal

import splendor
from splendor.bots import make_bot
from splendor.rules.notation import parse_move
from splendor.server.tables import bots as bot_moves
from splendor.server.tables.actions import ending
from splendor.server.tables.executor import Batcher


def test_a_game_against_a_bot_ends_with_a_record_and_a_replay(ann):
    table = ann.create(me(), NOVICE, seed=3, target=3)
    game = splendor.Game(seed=3)
    assert table["position"]["view"]["market"] == game.view(0).to_json()["market"]
    assert refusal(ann.fetch(table, "/record")) == refusal(ann.fetch(table, "/replay")) == 409
    while (table := ann.my_turn(table))["status"] != "over":
        legal = table["position"]["legal"]  # Always the first could stall the game for ever.
        ann.move(table, random.choice([m for m in legal if m["verb"] == "buy"] or legal)["move"])
    game, replay = (
        splendor.loads(ann.fetch(table, "/record").text),
        ann.fetch(table, "/replay").json(),
    )
    assert [entry["move"] for entry in table["log"]] == list(map(str, game.history))
    assert table["verdict"] and replay["log"] == table["log"]
    assert len(replay["positions"]) == len(game.history) + 1
    assert replay["positions"][-1] == table["position"]


def test_a_move_sent_many_times_at_once_is_played_once(ann):
    table = ann.create(me(), me("Ben"))

    def send(_):
        return ann.attempt(table, "moves", move="take WUG", version=0).status_code

    with ThreadPoolExecutor(8) as threads:
        assert sorted(threads.map(send, range(8))) == [200] + [409] * 7
    assert len(ann.see(table)["log"]) == 1


@pytest.mark.parametrize("rival", ["moves", "undo", "resign"])
def test_of_racing_changes_the_confirmed_ones_count_and_no_other(own_server, rival):
    """No table stays in memory, so the racers also load it at once."""
    server = own_server(steps_in_memory=0)
    ann = Person(server.url)
    for _ in range(4):
        table = ann.my_turn(ann.move(ann.create(me(), NOVICE)))
        ann.create(me(), FRIEND)
        at, legal = {"version": table["version"]}, table["position"]["legal"]
        bodies = {"moves": at | {"move": legal[1]["move"]}, "undo": at, "resign": {"seat": 0}}
        with ThreadPoolExecutor(2) as threads:
            racers = [
                threads.submit(ann.attempt, table, "moves", **at, move=legal[0]["move"]),
                threads.submit(ann.attempt, table, rival, **bodies[rival]),
            ]
        answers = [racer.result() for racer in racers]
        statuses = sorted(answer.status_code for answer in answers)
        assert statuses == [200, 409] or (rival, statuses) == ("resign", [200, 200])
        end = ann.my_turn(table)
        ann.create(me(), FRIEND)
        assert ann.see(table) == end and (end["status"] == "over") == (rival == "resign")
        for log in (answer.json()["log"] for answer in answers if answer.is_success):
            assert end["log"][: len(log)] == log


def test_a_bots_move_does_not_outlive_a_resignation(server, ann, monkeypatch):
    asked, release = threading.Event(), threading.Event()

    def slow(_, view):
        asked.set()
        release.wait(30)
        return view.legal_moves()[0]

    monkeypatch.setattr(bot_moves, "choose", slow)
    table = ann.create(NOVICE, me())
    assert asked.wait(30)
    over = ann.do(table, "resign", seat=1)
    release.set()
    eventually(lambda: not server.services.bot_turns.tasks)
    assert ann.see(table) == over


def test_only_the_player_to_move_moves_and_only_legally(ann, ben, cy, duel):
    move = {"move": "take WUG", "version": duel["version"]}
    assert refusal(ben.attempt(duel, "moves", **move)) == 409
    assert refusal(cy.attempt(duel, "moves", **move)) == 403
    illegal = ann.attempt(duel, "moves", **move | {"move": "take Y"})
    assert refusal(illegal) == 422 and "Gold cannot be taken" in illegal.text
    assert ben.see(duel) == duel
    assert (
        refusal(ann.attempt(ann.create(me(), FRIEND), "moves", move="take WUG", version=0)) == 409
    )


def test_one_device_shows_only_the_hand_of_the_one_to_move(ann):
    table = ann.move(ann.create(me(), me("Ben")), "reserve deck2")
    assert table["kind"] == "device"
    assert table["position"]["view"]["players"][0]["reserved"] == [-2]
    assert ann.move(table)["position"]["view"]["players"][0]["reserved"][0] > 0


def test_undo_goes_back_past_the_bots_to_the_start_of_the_turn(ann):
    start = ann.my_turn(ann.create(NOVICE, me(), NOVICE))
    assert not start["can_undo"]
    assert refusal(ann.attempt(start, "undo", version=start["version"])) == 409
    table = ann.my_turn(ann.move(start))
    table = ann.do(table, "undo", version=table["version"])
    assert (table["position"], table["log"]) == (start["position"], start["log"])
    assert table["assisted"] == ["undo"]


def test_undo_in_mid_turn_and_not_after_the_end(ann):
    table = ann.move(ann.move(ann.move(ann.create(me(), solo="easy"))))
    table = ann.do(table, "undo", version=table["version"])
    assert len(table["log"]) == 2 and table["can_undo"]
    table = ann.do(table, "resign", seat=0)
    assert refusal(ann.attempt(table, "undo", version=table["version"])) == 409


def test_no_undo_between_people(ann, duel):
    for table in (ann.move(duel), ann.move(ann.create(me(), me("Ben")))):
        assert not table["can_undo"]
        assert refusal(ann.attempt(table, "undo", version=table["version"])) == 409


def test_a_thinking_bot_blocks_nobody_and_its_move_does_not_outlive_an_undo(ann, monkeypatch):
    asked, release = threading.Event(), threading.Event()

    def slow(_, view):
        asked.set()
        release.wait(30)
        return parse_move("take WW" if view.bank[0] == 4 else "take URK")

    monkeypatch.setattr(bot_moves, "choose", slow)
    table = ann.move(ann.create(me(), NOVICE), "take GRK")
    assert asked.wait(30)
    table = ann.move(ann.do(table, "undo", version=table["version"]), "take WUG")
    release.set()
    assert [entry["move"] for entry in ann.my_turn(table)["log"]] == ["take WUG", "take URK"]


def test_a_broken_bot_holds_nobody_up(ann, monkeypatch):
    monkeypatch.setattr(bot_moves, "choose", lambda *_: 1 / 0)
    assert len(ann.my_turn(ann.create(NOVICE, me()))["log"]) == 1


def test_resigning_ends_a_duel_and_seats_a_bot_in_a_larger_game(ann, ben, duel):
    assert refusal(ben.attempt(duel, "resign", seat=0)) == 403
    assert ann.do(duel, "resign", seat=0)["verdict"] == "Ann resigned, so the win goes to Ben."
    table = ben.do(ann.create(me(), FRIEND, NOVICE), "sit", name="Ben")
    seat = ann.do(table, "resign", seat=0)["seats"][0]
    assert (seat["name"], seat["left_by"], seat["mine"]) == ("Novice 2", "Ann", False)
    assert ben.my_turn(table)["status"] == "playing"


def test_an_endless_game_is_stopped(ann, monkeypatch):
    monkeypatch.setattr(ending, "LONGEST_GAME", 2)
    assert "unfinished" in ann.move(ann.move(ann.create(me(), me("Ben"))))["verdict"]


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.splendor")), ids=lambda path: path.stem)
def test_a_record_opens_and_never_counts(ann, sample):
    game, table = splendor.load(sample), ann.open(sample.read_bytes())
    assert (table["status"] == "over") == game.over
    assert [entry["move"] for entry in table["log"]][: len(game.history)] == list(
        map(str, game.history_seen_by(None))
    )
    assert ann.get("/results") == []


def test_a_record_with_odd_names_and_an_unknown_bot_plays_on(ann, ben):
    game = splendor.Game(["\x1b\ud800", "x" * 99, "Ann", "ann"], seed=1)
    record = splendor.dumps(game) + "Bot: player 1 is random\nBot: player 2 is genius\n"
    table = ann.my_turn(ann.open(record))
    assert [seat["name"] for seat in table["seats"]] == ["Player", "x" * 32, "Ann", "ann 2"]
    assert [seat["mine"] for seat in table["seats"]] == [False, True, True, True]
    key = ann.fetch(table, "/seats/1/key").json()["key"]
    assert refusal(ben.attempt(table, "claim", key=key)) == 409


def test_results_keep_first_attempts_apart(ann):
    def win(table):
        bot = make_bot("novice", seed=1)
        while table["status"] != "over":
            table = ann.move(
                table, str(bot.choose(splendor.View.from_json(table["position"]["view"])))
            )
        assert table["position"]["view"]["winners"] == [0]
        return table

    won = win(ann.create(me(), solo="easy"))
    again = ann.do(won, "retry")
    assert again["position"] == ann.fetch(won, "/replay").json()["positions"][0]
    win(again)
    lost, seeded, peeked, undone = (
        ann.create(me(), solo="easy", **options) for options in ({}, {"seed": 1}, {}, {})
    )
    ann.do(peeked, "retry")
    ann.do(undone, "undo", version=ann.move(undone)["version"])
    for table in (lost, seeded, peeked, undone):
        ann.do(table, "resign", seat=0)
    firsts = {"played": 2, "won": 1, "fewest_turns": won["position"]["view"]["turn"]}
    others = {"other_played": 4, "other_won": 1}
    assert ann.get("/results") == [{"level": "easy", "goal": "points", **firsts, **others}]


def test_only_a_solo_player_retries(ann, ben, duel):
    assert refusal(ann.attempt(duel, "retry")) == 409
    assert refusal(ben.attempt(ann.create(me(), solo="easy"), "retry")) == 403


def test_an_idle_table_leaves_memory_and_comes_back_the_same(own_server):
    server = own_server(idle_seconds=0.02)
    ann = Person(server.url)
    idle, watched = ann.move(ann.create(me(), solo="easy")), ann.create(me(), FRIEND)
    with ann.live(watched) as socket:
        socket.recv()
        eventually(lambda: list(server.live_tables) == [watched["id"]])
    assert ann.see(idle) == idle


def test_when_memory_is_short_the_stalest_unwatched_tables_leave(own_server):
    server = own_server(steps_in_memory=30)
    ann = Person(server.url)
    watched = ann.create(me(), FRIEND)
    with ann.live(watched) as socket:
        socket.recv()
        tables = [ann.create(me(), FRIEND) for _ in range(6)]
        assert set(server.live_tables) >= {table["id"] for table in (watched, *tables[-3:])}
        assert tables[0]["id"] not in server.live_tables
    assert ann.see(tables[0]) == tables[0]


def test_on_a_busy_server_every_command_is_let_through_though_one_is_cancelled():
    async def wait_together():
        batcher = Batcher()
        waits = [asyncio.create_task(batcher.wait(-math.inf)) for _ in range(21)]
        await asyncio.sleep(0)
        waits.pop().cancel()
        return await asyncio.wait_for(asyncio.gather(*waits), 30)

    assert len(asyncio.run(wait_together())) == 20
