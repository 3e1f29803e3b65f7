"""A reason says "you" only of its reader, and names everybody else."""

import re
from itertools import islice
from random import Random

import pytest
from helpers import MODES, player, position, random_game

from splendor import Game, parse_move
from splendor.analysis.explanations import advice_for, advise, explain
from splendor.analysis.explanations.one_move import advice_without_lines
from splendor.analysis.explanations.voice import Reader, Voice, voice_at
from splendor.analysis.lines import Line
from splendor.rules.handovers import give_to_bot

NAMES = "Ann", "Ben", "Cy", "Di"


def line(text):
    return [*map(parse_move, text.split(","))]


@pytest.mark.parametrize(
    ("reader", "hand", "rival"),
    [(0, "your", "Ben"), (1, "Ann's", "you"), (None, "Ann's", "Ben")],
    ids=["the mover", "their opponent", "a spectator"],
)
def test_each_reader_is_spoken_to_as_themselves(reader, hand, rival):
    ann, ben = player("WWWWWW", reserved=[46]), player("RRRRR")
    view, voice = position(ann, ben).view(0), Voice(NAMES[:2], reader)
    deed = explain(view, parse_move("buy 46"), voice=voice).deed
    assert deed == f"buy {hand} reserved 3-point diamond card"
    assert advice_for(
        view, line("reserve 43"), line("take WUG,buy 43"), 0.2, True, voice=voice
    ) == (
        f"Better was to reserve card 43: after the move played, {rival} would probably buy that"
        " card; this takes it first."
    )


def as_told_to(name, text):
    """Puts a text for a spectator into the second person for this player."""
    for third, second in ("is", "are"), ("has", "have"), ("holds", "hold"), ("lacks", "lack"):
        text = re.sub(rf"{name}( then)? {third}\b", rf"you\1 {second}", text)
    return text.replace(f"{name}'s", "your").replace(name, "you")


@pytest.mark.parametrize("mode", MODES[:9:2])
def test_you_stands_exactly_where_a_spectator_reads_the_readers_name(mode):
    rng, names = Random(0), NAMES[: mode[1]]
    for game in islice(random_game(mode, seed=3), 100):
        if not (moves := game.legal_moves()):
            break
        view, (one, other) = game.view(game.to_move), rng.choices(moves, k=2)

        def told(reader, view=view, one=one, other=other):
            voice = Voice(names, reader)
            _, deed, reason = explain(view, one, voice=voice)
            return f"{deed} {reason} {advice_without_lines(view, one, other, voice=voice)}"

        public = told(None)
        assert not re.search(r"\b(you|yours?|opponent)\b", public)
        for reader, name in enumerate(names):
            if not re.search(r"\b(they|them|their)\b", public):
                assert told(reader) == as_told_to(name, public)


def test_whoever_had_the_seat_at_that_move_is_named():
    game = Game(["Ann", "You", "Cy"], seed=1)
    game.play("take WUG")
    give_to_bot(game, 0, "resigned", "novice")
    ann = Reader(0, "Ann")
    assert voice_at(game, 0, ann) == Voice(("Ann", "Player", "Cy"), reader=0)
    assert voice_at(game, 1, ann) == Voice(("Novice", "Player", "Cy"), reader=None)


def test_no_reason_speaks_of_a_placeholder():
    view = position(player("WWWWW", reserved=[46])).view(0)
    lines = [Line(parse_move("take WUG"), [], [], 0.5)]
    assert "card 46" in advise(view, lines, ids=True)[0].reason
    assert "card 46" not in advise(view, lines, ids=True, unknown={46})[0].reason
