"""A client of the bots' socket that follows `docs/ladder.md`, for tests."""

import json
import secrets

from websockets.sync.client import connect


def new_bot(owner, name=None):
    body = {"name": name or secrets.token_hex(4)}
    return owner.request("POST", "/me/bots", json=body).raise_for_status().json()


def row_of(reader, bot):
    return next(row for row in reader.get("/ladder")["bots"] if row["id"] == bot["id"])


def faults_of(owner, bot):
    return next(own["faults"] for own in owner.get("/me/bots") if own["id"] == bot["id"])


def greedy(request):
    legal = request["legal"]
    return next((move for move in reversed(legal) if move.startswith("buy")), legal[0])


class Client:
    def __init__(self, url, bot, ready=True):
        self.socket = connect(
            f"{url.replace('http', 'ws')}/api/ladder/connect",
            additional_headers={"Authorization": f"Bearer {bot['key']}"},
            proxy=None,
            max_queue=None,
        ).__enter__()
        self.requests = []
        assert self.next()["type"] == "welcome"
        if ready:
            self.send("ready")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def next(self, *types):
        """Returns the next message of one of these types, or of any but a ping."""
        for _ in range(100):
            message = json.loads(self.socket.recv(30))
            if message["type"] in types or (not types and message["type"] != "ping"):
                return message
        raise AssertionError(f"no {types} came")

    def play(self, until="result", choose=greedy):
        """Answers requests until another message of that type comes, and returns it."""
        while (message := self.next("request", until))["type"] == "request":
            self.requests.append(message["request"])
            self.send("move", id=message["id"], move=choose(message["request"]))
        return message
