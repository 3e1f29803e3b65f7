"""Mangled input is read or refused with our own errors. SPLENDOR_FUZZ multiplies the runs."""

import os
import random

from helpers import SAMPLES

from splendor import Game, IllegalMove, RecordError, dumps, loads
from splendor.rules.variant import EXPANSIONS

SCALE = int(os.environ.get("SPLENDOR_FUZZ", "1"))
PIECES = [
    *'\n\r\t\0 ,.:#)-"\\0159WUGRKYB\xa0\xb2\u0130\u0663\u2028\u200b\ufeff\uff1a\ud800\U0001f642',
    *("take ", "reserve ", "buy ", "pay ", "pass", "return ", "noble ", "box ", "deck", "two "),
    *("\nPlayer: ", "\nSolo: ", "\nTarget: ", "\nBot: ", "\nResult: ", "\nNote: ", "9" * 30),
    *(
        "discard ",
        "gold card",
        "orient",
        "copy ",
        "gem ",
        "free ",
        "move ",
        " to ",
        "keep ",
        "post",
    ),
    *("\nAssisted: ", "\nTermination: round cap\n", "\nTermination: forfeit by player 1\n"),
]


def mangled(text, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(text))
        end = start + rng.choice([0, 0, 1, 1, 3, 30, len(text)])
        text = text[:start] + rng.choice(["", text[start:end] * 2, *PIECES]) + text[end:]
    return text


def test_moves():
    rng, game, accepted = random.Random(1), Game.solo("easy", "cards", seed=1), 0
    for _ in range(4000 * SCALE):
        if game.over:
            game = Game(rng.randint(2, 4), seed=accepted, expansions=rng.sample(EXPANSIONS, 3))
        before, moves = game.state, game.legal_moves()
        try:
            move = game.play(mangled(str(rng.choice(moves)), rng))
        except IllegalMove as error:
            assert str(error).isprintable()
            assert game.state == before
        else:
            assert move in moves
            accepted += 1
    assert accepted


def test_records():
    rng, accepted = random.Random(2), 0
    texts = [path.read_text(encoding="utf-8") for path in sorted(SAMPLES.glob("*.splendor"))]
    for _ in range(400 * SCALE):
        source = mangled(rng.choice(texts), rng)
        if rng.random() < 0.3:
            source = bytearray(source.encode(rng.choice(["utf-8", "utf-16", "cp1252"]), "replace"))
            if source and rng.random() < 0.5:
                source[rng.randrange(len(source))] = rng.randrange(256)
            source = bytes(source)
        try:
            game = loads(source)
        except RecordError as error:
            assert error.line >= 1
            assert str(error).isprintable()
        else:
            again = loads(dumps(game).encode())
            assert (again.state, again.names) == (game.state, game.names)
            accepted += 1
    assert accepted
