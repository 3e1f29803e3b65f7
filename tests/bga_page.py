"""Writes a game in the shape of a replay page saved from Board Game Arena."""

import json

from splendor import CARDS
from splendor.records.from_position.draws import as_drawn, cards_drawn
from splendor.rules.payments import usual_payment
from splendor.rules.pieces import NOBLES, colours_of
from splendor.rules.turn import play


def letters(tokens):
    return "".join("CSEROG"[colour] for colour in colours_of(tokens))


def tile(id, location="market"):
    """Returns a card or noble under another id, as that site has ids of its own."""
    return {"type": str(500 - id), "location": location}


def notes(before, move, after, viewer):
    """Each list is one move of that site: its public notes, and those for its player alone."""
    seat, old = before.mover, before.players[before.mover]
    who, public, private = {"player_id": str(101 + seat)}, [], []
    drawn = as_drawn(cards_drawn(play(before, move)[1]))
    level = drawn and CARDS[drawn].level

    def coins(income="", expense=""):
        return "coins", who | {"income_coins": income, "expense_coins": expense}

    if move.kind == "return":
        yield from (([coins(expense=letter)], []) for letter in letters(move.tokens))
    elif move.kind == "take":
        public = [coins(letters(move.tokens))]
    elif move.kind == "buy":
        card = tile(move.card, "hand" if move.card in old.reserved else "market_1")
        paid = letters(move.payment or usual_payment(old, move.card))
        public = [("buyCard", who | {"card": card}), coins(expense=paid)]
    elif move.kind.startswith("reserve"):
        what = {"card": tile(move.card)} if move.kind == "reserve" else {"drawpile": str(level)}
        public = [("reserveCard", who | what), *[coins("G")] * (before.bank[5] > 0)]
    if move.kind == "reserve_blind":
        private = [("reserveCard", who | {"card": tile(drawn, "draw")})] * (seat == viewer)
    elif drawn:
        public.append(("revealCard", {"card": tile(drawn)}))
    visitors = after.players[seat].nobles[len(old.nobles) :]
    yield [*public, *(("claimNoble", who | {"card": tile(n)}) for n in visitors)], private


def page_of(game, viewer=0, padding=0, **changes):
    moves = [each for step in game.steps() for each in notes(*step, viewer)]
    cause, culprit = game.termination or (None, None)
    results = [
        {"player": str(101 + seat), "score": str(player.points), "rank": 1 + (seat == culprit)}
        | {"concede": "0", "zombie": str(int((cause, culprit) == ("forfeit", seat)))}
        for seat, player in enumerate(game.state.players)
    ]
    end = {"id": 99, "args": {"table": {"concede": cause == "resignation"}, "result": results}}
    moves += [([("gameStateChange", end)], [])] * game.over
    packets = [
        {"channel": to, "move_id": str(n), "data": [{"type": t, "args": a} for t, a in sent]}
        for n, both in enumerate(moves)
        for to, sent in zip(("/table/t1", "/player/p1"), both)
    ]
    ids, decks = [101 + seat for seat in range(len(game.names))], game.deal.decks
    rows = {f"row_{n}": {"cards": {c: tile(c) for c in d[:4]}} for n, d in enumerate(decks, 1)}
    setup = {
        "players": {id: {"name": name} for id, name in zip(ids, game.names)},
        "market": rows | {"nobles": {noble: tile(noble) for noble in game.deal.nobles}},
        "first_player": "101",
        "playerorder": ids[1:] + ids[:1],
        "carddb": {
            500 - id: {"type": card.bonus, "points": card.points, "cost": letters(card.cost)}
            for id, card in CARDS.items()
        },
        "nobledb": {500 - id: {"cost": letters(noble.needs)} for id, noble in NOBLES.items()},
        "expansion_orient": "2",
    } | changes
    return (
        f"<!doctype html><!-- {'-' * padding} -->\n<script>\n"
        f"g_gamelogs = {json.dumps({'data': {'data': packets}})};\n"
        f'gameui.completesetup( "splendor", "Splendor", 1, "b", {json.dumps(setup)});</script>'
    )
