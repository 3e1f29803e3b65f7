"""A reason says "you" only of its reader, and names everybody else."""

import re
from itertools import islice
from random import Random

import pytest
from helpers import MODES, player, position, random_game

from splendor import Game, parse_move
from splendor.analysis.explanations import Explainer
from splendor.analysis.explanations.voice import Reader, Voice, voice_at
from splendor.analysis.lines import Line
from splendor.messages import catalogue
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
    description = Explainer(view, voice).describe(parse_move("buy 46"))
    assert str(description) == f"Buy {hand} reserved 3-point diamond card."
    advice = Explainer(view, voice, ids=True).advise(line("reserve 43"), line("take WUG,buy 43"))
    assert str(advice) == (
        f"Better was to reserve card 43: after the move played, {rival} would probably buy that"
        " card; this takes it first."
    )


def as_told_to(name, text):
    """Puts a text for a spectator into the second person for this player."""
    for third, second in ("is", "are"), ("has", "have"), ("holds", "hold"), ("lacks", "lack"):
        text = text.replace(f"{name} {third} ", f"you {second} ")
    text = text.replace(f"{name}'s", "your").replace(name, "you")
    return re.sub(r"(^|\. )you\b(?!r reserved)", r"\1You", text)


def test_every_sentence_about_a_player_has_a_form_for_the_reader():
    templates = catalogue("reason")
    named = {code: forms for code, forms in templates.items() if "{player" in forms[0]}
    assert {code: forms for code, forms in templates.items() if ".you." in code} == {
        code.replace(".", ".you.", 1): tuple(
            as_told_to("Ann", re.sub("{player.*?}", "Ann", form)) for form in forms
        )
        for code, forms in named.items()
    }


@pytest.mark.parametrize("mode", MODES[:9:2])
def test_you_stands_exactly_where_a_spectator_reads_the_readers_name(mode):
    rng, names = Random(0), NAMES[: mode[1]]
    for game in islice(random_game(mode, seed=3), 100):
        if not (moves := game.legal_moves()):
            break
        view, chosen = game.view(game.to_move), Line(rng.choice(moves), [], [], 0)
        public, *told = (
            "{} {}".format(*Explainer(view, Voice(names, reader)).explain(chosen)[1:])
            for reader in (None, *range(len(names)))
        )
        assert not re.search(r"\b(you|yours?|opponent)\b", public, re.IGNORECASE)
        if "their" not in public:
            assert told == [as_told_to(name, public) for name in names]


def test_whoever_had_the_seat_at_that_move_is_named():
    game = Game(["Ann", "Player", "Cy"], seed=1)
    game.play("take WUG")
    give_to_bot(game, 0, "resigned", "novice")
    ann = Reader(0, "Ann")
    assert voice_at(game, 0, ann) == Voice(("Ann", "Player", "Cy"), reader=0)
    assert voice_at(game, 1, ann) == Voice(("Novice", "Player", "Cy"), reader=None)


def test_no_reason_speaks_of_an_unknown_reserve():
    view = position(player("WWWWW", reserved=[46])).view(0)
    take = Line(parse_move("take WUG"), [], [], 0.5)
    assert "card 46" in str(Explainer(view, ids=True).explain(take).reason)
    unknown = view._replace(players=(view.player._replace(reserved=(-2,)), *view.players[1:]))
    assert "card 46" not in str(Explainer(unknown, ids=True).explain(take).reason)
