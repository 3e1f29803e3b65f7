"""Players, rated games and leagues at the server's API, for tests."""

import math
import secrets

from table_client import FRIEND, Person, me

from splendor.server.infra import timers


def post(person, path, **body):
    return person.request("POST", path, json=body)


def did(person, path, **body):
    answer = post(person, path, **body).raise_for_status()
    return answer.json() if answer.content else None


def another_device(person, kind="link"):
    device = Person(person.url)
    did(device, "/me/claim", key=did(person, f"/me/{kind}")["key"])
    return device


def named(url, name=None):
    person = Person(url)
    person.player = did(person, "/me", name=name or secrets.token_hex(4))["player"]
    return person


def seated(host, *guests, **options):
    table = host.create(me(), *[FRIEND] * len(guests), **options)
    for guest in guests:
        table = guest.do(table, "sit", name="Ben")
    return table


def begun(table, *people):
    """Each has had a turn, so the clocks run."""
    for person in people:
        table = person.move(table)
    return table


def rated_win(winner, loser):
    table = begun(seated(winner, loser, rated=True), winner, loser)
    return loser.do(table, "resign", seat=1)


def ratings(person):
    return {row["name"]: row for row in person.get("/standings")["players"]}


class Season:
    def __init__(self, url, players, name="Mondays", **options):
        self.people = {one.player["id"]: one for one in (named(url) for _ in range(players))}
        self.organiser = next(iter(self.people.values()))
        self.path = f"/leagues/{did(self.organiser, '/leagues', name=name, **options)['id']}"
        for person in self.people.values():
            did(person, f"{self.path}/join", name="")

    def now(self):
        return self.organiser.get(self.path)

    def game(self, round, number=0):
        league = self.now()
        game = league["rounds"][round][number]
        ids = (league["entrants"][one]["player"]["id"] for one in game["players"])
        return {"id": game["table"]}, *(self.people[id] for id in ids)

    def settle(self, round, outcome, by=None, **body):
        return post(
            by or self.organiser,
            f"{self.path}/settle",
            round=round,
            game=0,
            outcome=outcome,
            **body,
        )

    def do(self, action, **body):
        return did(self.organiser, f"{self.path}/{action}", **body)

    def enter(self, round, game=0, by=None, **result):
        return post(by or self.organiser, f"{self.path}/result", round=round, game=game, **result)

    def scores(self, *people):
        league = self.now()
        players = (league["entrants"][row["entrant"]]["player"] for row in league["standings"])
        found = {one["id"]: row["score"] for one, row in zip(players, league["standings"]) if one}
        return [found[person.player["id"]] for person in people]


class FakeTime:
    """What clocks go by. It moves only when a test says so."""

    def __init__(self, monkeypatch):
        self.now = 0
        # A jump would otherwise be taken for a suspended process.
        monkeypatch.setattr(timers, "LONGEST_GAP_SECONDS", math.inf)
        monkeypatch.setattr(timers, "monotonic", lambda: self.now)
