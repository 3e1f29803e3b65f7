"""Properties that hold for any game and any text. Hypothesis shrinks a failure to a small case."""

from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import splendor
from splendor.rules.deal import shuffle_deal
from splendor.rules.variant import GOALS, HOUSE_RULES, SOLO_LEVELS, Rules
from splendor.server.infra.errors import Invalid
from splendor.server.players.names import checked_name, distinct_name, looks_like_any
from splendor.solo import codes
from splendor.solo.challenge import Challenge

QUICK = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
WORDS = "take reserve buy return noble box pass pay deck2 level red WUG RR 2 47 0 ( ) , gold ² 一"
TYPED = st.text() | st.lists(st.sampled_from(WORDS.split())).map(" ".join)


@st.composite
def games(draw, players=(1, 2, 3, 4), most_steps=120):
    """Draws a game under any rules, stopped at any step."""
    count = draw(st.sampled_from(players))
    options = {
        option.name: draw(st.sampled_from(option.choices))
        for option in HOUSE_RULES
        if count > 1 or option.in_solo
    }
    if count == 1:
        options |= {
            "solo": draw(st.sampled_from(SOLO_LEVELS)),
            "goal": draw(st.sampled_from(GOALS)),
        }
    rules = Rules(**options)
    deal = shuffle_deal(count, draw(st.integers(0, 2**64)), rules)
    game = splendor.Game.from_deal(rules, ["Ann", "Ben", "Cy", "Di"][:count], deal)
    rng = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(0, most_steps))):
        if not game.over:
            game.play(rng.choice(game.legal_moves()))
    return game


@settings(QUICK, max_examples=40)
@given(games())
def test_a_game_and_each_of_its_views_survive_being_written_and_read(game):
    assert splendor.loads(splendor.dumps(game)).state == game.state
    for seat in (None, *range(len(game.names))):
        assert splendor.View.from_json(game.view(seat).to_json()) == game.view(seat)


@settings(QUICK, max_examples=150)
@given(games(most_steps=12), TYPED)
def test_any_text_is_played_as_a_legal_move_or_refused_with_a_sentence(game, text):
    before, legal = game.state, game.legal_moves()
    try:
        assert game.play(text) in legal
    except splendor.IllegalMove as refusal:
        assert game.state == before and str(refusal.message).endswith((".", "?"))


@settings(QUICK, max_examples=40)
@given(games(players=[1], most_steps=0))
def test_a_deal_code_keeps_its_rules_and_its_deal(game):
    challenge = Challenge(game.rules, game.deal)
    assert codes.decode(codes.encode(challenge)) == challenge


@settings(QUICK, max_examples=200)
@given(st.text(max_size=40))
def test_any_accepted_name_can_be_told_from_its_copy_and_kept_in_a_record(typed):
    with suppress(Invalid):
        name = checked_name(typed)
        names = [name, distinct_name(name, [name])]
        assert checked_name(name) == name and not looks_like_any(name, names[1:])
        assert splendor.loads(splendor.dumps(splendor.Game(names))).names == names
