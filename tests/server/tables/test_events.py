"""Random commands, allowed or not, at every kind of table."""

import asyncio
import random
from contextlib import closing, suppress

import pytest
from helpers import SAMPLES
from msgspec.structs import asdict, replace
from table_client import FRIEND, NOVICE, me

from splendor import dumps
from splendor.server.infra.upgrades import open_database
from splendor.server.players import changes as identity
from splendor.server.tables import commands, events, opening
from splendor.server.tables import opening as reopening
from splendor.server.tables.decide import decide
from splendor.server.tables.denial import Denied, Reason, refusal_for
from splendor.server.tables.fold import opened_table
from splendor.server.tables.schemas import NewTable
from splendor.server.tables.store import TableStore, replay
from splendor.server.tables.summary import summary_of
from splendor.server.tables.table import Terms, TimeControl

PEOPLE, BOTS = ("ann", "ben", "cy", "di"), ("novice", "random")
REQUESTS = [
    {"seats": [me()], "solo": "insane"},
    {"seats": [me(), NOVICE]},
    {"seats": [NOVICE, me(), NOVICE, NOVICE]},
    {"seats": [me(), me("Ben")]},
    {"seats": [me(), FRIEND]},
    {"seats": [me(), FRIEND, FRIEND]},
    {"seats": [me(), FRIEND, me("Di"), NOVICE]},
    {"seats": [me(), FRIEND], "rated": True},
]


def first_events(rng, monkeypatch):
    shuffle = opening.shuffle_deal
    monkeypatch.setattr(opening, "shuffle_deal", lambda n, *_: shuffle(n, rng.getrandbits(32)))
    for request in REQUESTS:
        yield opening.new_table(NewTable.model_validate(request | {"target": 3}), "ann", BOTS)
    three = opening.new_table(NewTable(seats=[me(), me("Ben"), me("Cy")], target=2), "ann", BOTS)
    holders = [opening.new_holder(person) for person in PEOPLE[:3]]
    yield replace(three, holders=holders, members=list(PEOPLE[:3]))
    yield replace(three, holders=holders, members=list(PEOPLE[:3]), terms=Terms(TimeControl(9)))
    yield opening.rematch_of(
        opened_table("", replace(three, holders=holders, members=PEOPLE)), "cy", {}
    )
    yield reopening.table_from_record((SAMPLES / "position.splendor").read_bytes(), "ann", BOTS)


def random_command(table, rng):
    legal, seat = table.game.legal_moves(), rng.choice(table.seats)
    holder = table.holders[seat]
    someone = rng.choice([*PEOPLE, *[holder.visitor if holder else table.host] * 4])
    version = table.version - (rng.random() < 0.05)
    if table.status == "playing" and rng.random() < 0.85:
        move = rng.choice([move for move in legal if str(move).startswith("buy")] or legal)
        if table.bot_to_move:
            return commands.PlayBot(move if rng.random() < 0.98 else None)
        return commands.Play(table.player_at(table.game.state.mover), str(move), version)
    weights = {
        commands.Play(someone, "pass", version): 3,
        commands.Undo(someone, version): 6,
        commands.TakeHint(someone, version): 5,
        commands.Resign(someone, seat): 1,
        commands.Sit(opening.new_holder(rng.choice(PEOPLE)), "Guest"): 12,
        commands.SeatBot(rng.choice([someone, table.host]), seat, "random", BOTS, ("ann",)): 12,
        commands.Claim(opening.new_holder(rng.choice(PEOPLE)), holder.key if holder else ""): 2,
        commands.FreeSeat(table.host, seat, ("ann",)): 8,
        commands.Return(someone, seat): 20,
        commands.Join(someone): 1,
        commands.Leave(someone): 2,
        commands.RevealDeal(): 1,
        commands.CheckFlag(): 3,
        commands.Close(): 0.6,
        commands.LinkRematch("next"): 1,
    }
    return rng.choices(list(weights), list(weights.values()))[0]


def contents(table):
    return asdict(table) | {"game": (dumps(table.game), table.game.state, table.game.bots)}


async def play_and_compare(store, id, opened, rng):
    table, seen = opened_table(id, opened), set()
    await store.create(table, opened)
    for now in range(150):
        command, before = random_command(table, rng), contents(table)
        with suppress(Denied):
            happened, after = decide(table, command, now * 2)
            assert contents(table) == before and decide(table, command, now * 2).events == happened
            if not after.members:
                break
            await store.append(table, happened, after)
            table = after
            seen |= set(map(type, happened))
            if rng.random() < 0.15:
                assert contents(replay(id, await store.history(id))) == contents(table)
    assert contents(replay(id, await store.history(id))) == contents(table)
    for person in PEOPLE:
        listed = [row.summary for row in await store.listed(person, 1e18, 99) if row.id == id]
        assert listed == [summary_of(table)] * (person in table.members)
    return seen


def test_the_stored_events_fold_to_the_live_table(tmp_path, monkeypatch):
    async def play_all(database):
        store, seen = TableStore(database), set()
        for seed in range(8):
            rng = random.Random(seed)
            for number, opened in enumerate(first_events(rng, monkeypatch)):
                seen |= await play_and_compare(store, f"{seed}-{number}", opened, rng)
            monkeypatch.undo()
        for id in await database.transact(lambda rows: identity.join(rows, *PEOPLE[:2])):
            joined = replay(id, await store.history(id))
            assert PEOPLE[0] not in joined.members | joined.holders_of(joined.seats)
            assert await store.summaries([id]) == {id: summary_of(joined)}
            seen.add(events.Merged)
        return seen

    with closing(open_database(tmp_path / "tables.sqlite")) as database:
        database.writer.execute("PRAGMA synchronous = OFF")
        seen = asyncio.run(play_all(database))
    assert seen == set(events.Change.__args__) - {events.Stopped}


@pytest.mark.parametrize("reason", Reason)
def test_every_reason_has_a_sentence(reason):
    facts = {"cause": "no", "bot": "x", "offered": BOTS, "steps": 1, "name": "Ann"}
    text = str(refusal_for(Denied(reason, **facts)))
    assert text[0].isupper() and text.endswith(".")
