"""Everything sent to a seat and to a spectator over whole games holds nothing hidden."""

import json
import random

import pytest
from table_client import FRIEND, Person, me

from splendor import CARDS, Game
from splendor.rules.moves import Buy, ReserveBlind
from splendor.server.tables import opening


def scripted_game(players):
    """Seat 1 never buys what it reserved blind, so those cards stay hidden to the end."""
    game, rng = Game(players, seed=players, target=6), random.Random(players)
    while legal := game.legal_moves():
        kept = game.state.players[1].reserved
        legal = [move for move in legal if not (isinstance(move, Buy) and move.card in kept)]
        blind = [move for move in legal if isinstance(move, ReserveBlind)]
        game.play(rng.choice(blind or [move for move in legal if isinstance(move, Buy)] or legal))
    return game


def disguised(deal, unseen):
    """The deal with each unseen card swapped for another of its level."""
    swap = {old: new for cards in unseen for old, new in zip(cards, cards[1:] + cards[:1])}
    return deal._replace(decks=tuple(tuple(swap.get(c, c) for c in deck) for deck in deal.decks))


def transcript(url, game, seat):
    """All that reaches the observer, with each text the number of moves played before it."""
    people = [Person(url) for _ in game.names]
    observer = Person(url) if seat is None else people[seat]
    table = people[0].create(me(), *[FRIEND] * (len(people) - 1), target=game.rules.target)
    for person in people[1:]:
        table = person.do(table, "sit", name="Guest")
    secret_card, heard = game.state.players[1].reserved[0], []
    with observer.live(table) as socket:
        for played, (before, move, _) in enumerate(game.steps()):
            while (pushed := socket.recv(30)) == '{"type":"ping"}':
                pass
            texts = [pushed]
            if played % 7 == 0:
                for part in ("", "/record", "/replay", "/seats/1/key"):
                    texts.append(observer.fetch(table, part).text)
                texts.append(json.dumps([s | {"updated": 0} for s in observer.get("/tables")]))
                for probe in (f"buy {secret_card}", f"reserve {secret_card}"):
                    body = {"move": probe, "version": table["version"]}
                    texts.append(observer.attempt(table, "moves", **body).text)
            heard += [(played, text.replace(table["id"], "ID")) for text in texts]
            mover = people[before.mover]
            table = mover.do(table, "moves", move=str(move), version=table["version"])
            if mover is observer:
                heard.append((played + 1, json.dumps(table).replace(table["id"], "ID")))
    assert table["status"] == "over"
    return heard


def cards_in(data, key=""):
    if isinstance(data, dict) and data.get("code") in ("rules.not_for_sale", "rules.not_face_up"):
        return set()  # These refusals only repeat the card that the request named.
    if isinstance(data, dict):
        named = set(map(int, data)) if key == "missing" else set()
        return named.union(*(cards_in(value, name) for name, value in data.items()))
    if isinstance(data, list):
        return set().union(*(cards_in(item, key) for item in data))
    return {data} & set(CARDS) if key in ("market", "cards", "reserved", "card") else set()


@pytest.mark.parametrize(("players", "seat"), [(2, 0), (2, None), (4, 2), (3, None)])
def test_nothing_hidden_is_sent(server, monkeypatch, players, seat):
    game = scripted_game(players)
    unseen = game.view(seat).unseen()
    assert game.state.players[1].reserved[0] in {card for cards in unseen for card in cards}
    transcripts = []
    for deal in (game.deal, disguised(game.deal, unseen)):
        monkeypatch.setattr(opening, "shuffle_deal", lambda *_, deal=deal: deal)
        transcripts.append(transcript(server.url, game, seat))
    assert transcripts[0] == transcripts[1]  # No byte depends on a card that is never seen.

    states = [*(before for before, _, _ in game.steps()), game.state]
    for played, text in transcripts[0]:  # And no card is named before it is seen.
        hidden = {card for cards in states[played].view(seat).unseen() for card in cards}
        assert not cards_in(json.loads(text)) & hidden
    assert len(cards_in(json.loads(transcripts[0][0][1]))) == 12


def test_people_cannot_choose_their_deal(ann):
    for other in (FRIEND, me("Ben")):
        body = {"seats": [me(), other], "seed": 1}
        assert ann.request("POST", "/tables", json=body).status_code == 422


def test_only_the_hash_of_a_secret_is_stored(own_server):
    server = own_server()
    ann = Person(server.url)
    table = ann.create(me(), FRIEND)
    stored = "\n".join(server.database.iterdump())
    assert table["id"] in stored and ann.secret not in stored
