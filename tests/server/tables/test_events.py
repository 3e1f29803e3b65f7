"""Gives random commands, allowed or not, at every kind of table."""

import asyncio
import random
from contextlib import closing, suppress

from helpers import SAMPLES
from msgspec.structs import asdict, replace
from table_client import FRIEND, NOVICE, me

from splendor.rules.variant import OPTIONS
from splendor.server.infra.database_file import open_database
from splendor.server.infra.errors import Invalid
from splendor.server.players import changes as identity
from splendor.server.tables import opening
from splendor.server.tables.actions import decide, ending, playing, seating
from splendor.server.tables.history import EVENT_TYPES
from splendor.server.tables.opening import NewTable
from splendor.server.tables.store import TableStore, replay
from splendor.server.tables.summary import summary_of
from splendor.server.tables.table import Denied, Terms, TimeControl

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
        replace(three, holders=holders, members=PEOPLE).new_table(""), "cy", {}
    )
    yield opening.table_from_record((SAMPLES / "position.splendor").read_bytes(), "ann", BOTS)


def random_command(table, rng):
    legal, seat = table.game.legal_moves(), rng.choice(table.seats)
    holder = table.holders[seat]
    someone = rng.choice([*PEOPLE, *[holder.visitor if holder else table.host] * 4])
    version = table.version - (rng.random() < 0.05)
    if table.game.termination == ("abandoned", None) and rng.random() < 0.1:
        return rng.choice([ending.Reopen(), ending.ShowCards()])
    if table.status == "playing" and rng.random() < 0.85:
        move = rng.choice([move for move in legal if str(move).startswith("buy")] or legal)
        if table.bot_to_move:
            return playing.PlayBot(move if rng.random() < 0.98 else None)
        return playing.Play(table.player_at(table.game.state.mover), str(move), version)
    weights = {
        playing.Play(someone, "pass", version): 3,
        playing.Undo(someone, version): 15,
        playing.TakeHint(someone, version): 15,
        ending.Resign(someone, seat): 1,
        seating.Sit(opening.new_holder(rng.choice(PEOPLE)), "Guest"): 12,
        seating.SeatBot(rng.choice([someone, table.host]), seat, "random", BOTS, ("ann",)): 12,
        seating.Claim(opening.new_holder(rng.choice(PEOPLE)), holder.key if holder else ""): 2,
        seating.FreeSeat(table.host, seat, ("ann",)): 60 if table.status == "waiting" else 4,
        seating.Return(someone, seat): 20,
        seating.Join(someone): 1,
        seating.Leave(someone): 2,
        playing.RevealDeal(): 1,
        playing.ExportDecks(): 1,
        ending.CheckTimeout(): 3,
        ending.Close(undoable=True): 0.6,
        ending.LinkRematch("next"): 1,
    }
    return rng.choices(list(weights), list(weights.values()))[0]


def contents(table):
    game = table.game
    people = [*game.names], dict(game.bots), [*game.handovers]
    played = game.history, game.state, game.termination, sorted(game.assisted)
    return asdict(table) | {"holders": [*table.holders], "game": (people, played)}


async def play_and_compare(store, id, opened):
    table, seen, rng = opened.new_table(id), set(), random.Random(id)
    await store.create(table, opened)
    for now in range(150):
        command, before = random_command(table, rng), contents(table)
        with suppress(Denied, Invalid):
            happened, after = decide(table, command, now * 2)
            assert contents(table) == before and decide(table, command, now * 2).events == happened
            if not after.members:
                break
            await store.append(table, happened, after)
            table = after
            seen |= set(map(type, happened))
            if rng.random() < 0.03:
                assert contents(replay(id, await store.history(id))) == contents(table)
    assert contents(replay(id, await store.history(id))) == contents(table)
    for person in PEOPLE:
        listed = [row.summary for row in await store.listed(person, 1e18, 99) if row.id == id]
        assert listed == [summary_of(table)] * (person in table.members)
    return seen


def test_the_stored_events_replay_to_the_live_table(tmp_path, monkeypatch):
    from_commands = set(EVENT_TYPES) - {opening.Opened, ending.Stopped, seating.Merged}

    async def play_all(database):
        store, seen = TableStore(database), set()
        for seed in range(20):
            if seed > 1 and seen == from_commands:
                break
            openings = enumerate(first_events(random.Random(seed), monkeypatch))
            games = [play_and_compare(store, f"{seed}-{n}", opened) for n, opened in openings]
            seen = seen.union(*await asyncio.gather(*games))
            monkeypatch.undo()
        for id in await database.transact(lambda rows: identity.join(rows, *PEOPLE[:2])):
            joined = replay(id, await store.history(id))
            assert PEOPLE[0] not in joined.members | joined.holders_of(joined.seats)
            assert await store.summaries([id]) == {id: summary_of(joined)}
            seen.add(seating.Merged)
        return seen

    with closing(open_database(tmp_path / "tables.sqlite")) as database:
        database.writer.execute("PRAGMA synchronous = OFF")
        seen = asyncio.run(play_all(database))
    assert seen == from_commands | {seating.Merged}


def test_every_option_of_the_rules_can_be_chosen_and_a_rematch_keeps_it():
    assert OPTIONS.keys() <= NewTable.model_fields.keys()
    chosen = {"target": 21, "takes": "up-to-three", "extra_nobles": True}
    table = opening.new_table(NewTable(seats=[me(), NOVICE], **chosen), "ann", BOTS).new_table("")
    rematch = opening.rematch_of(table, "ann", {}).new_table("")
    assert summary_of(rematch).rules.house_rules == chosen


def test_stored_events_keep_their_tags_and_fields():
    stored = {
        "Opened": "record holders host members origin code day invited terms",
        "Moved": "move drawn at",
        "Undone": "steps",
        "Sat": "seat name holder",
        "BotSat": "seat name bot",
        "SeatFreed": "seat by_another",
        "SeatClaimed": "seat holder",
        "HostChanged": "host",
        "Unlisted": "visitor",
        "Merged": "old new",
        "Ended": "winners",
        "RematchOpened": "table",
        **dict.fromkeys(["Joined", "Returned"], "seat"),
        **dict.fromkeys(["Resigned", "TimedOut", "Forfeited", "Replaced"], "seat bot"),
        **dict.fromkeys(["Hinted", "Abandoned", "Stopped", "DealRevealed", "DecksExported"], ""),
    }
    today = {kind.__struct_config__.tag: kind.__struct_encode_fields__ for kind in EVENT_TYPES}
    for tag, fields in stored.items():
        assert set(fields.split()) <= set(today[tag]), tag
