import re
from itertools import islice
from random import Random

import pytest
from helpers import MODES, player, position, random_game

from splendor import CARDS
from splendor.analysis.explanations import Explainer
from splendor.analysis.lines import Line
from splendor.rules import nouns
from splendor.rules.moves import Buy
from splendor.rules.pieces import GOLD
from splendor.rules.variant import Rules

PLURAL = [str(nouns.gems(gem)) for gem in range(5)]


def short_of(card, holder):
    costs = zip(CARDS[card].cost, holder.bonuses, holder.tokens)
    lack = sum(max(0, cost - bonus - held) for cost, bonus, held in costs)
    return max(0, lack - holder.tokens[GOLD])


def check(state, move, reason):
    """Reads the claims back, and holds them against what the move really does."""
    after = state.play(move)
    me, then = state.players[state.mover], after.players[state.mover]
    cards = [*(card for row in state.market for card in row if card), *me.reserved]
    reason = re.sub(r"(of|for) that card\b", rf"\1 card {getattr(move, 'card', 0)}", reason)
    assert ("wins the game" in reason) == (after.winners == (state.mover,))
    for count, card in re.findall(r"(\d+) tokens? short of card (\d+)", reason):
        assert short_of(int(card), then) == int(count)
    for card in re.findall(r"hold enough for card (\d+)", reason):
        assert short_of(int(card), then) == 0
    for points in re.findall(r"takes you to (\d+)", reason):
        assert then.points == int(points)
    for count in re.findall(r"makes (\d+) cards? in sight cheaper", reason):
        assert int(count) == sum(then.price(c) != me.price(c) for c in cards if c != move.card)
    for gem, card in re.findall(r"lack no (\w+) for (?:any|card (\d+))", reason):
        assert not any(me.missing(c)[PLURAL.index(gem)] for c in ([int(card)] if card else cards))
    for count in re.findall(r"The bank keeps (\d+)", reason):
        assert after.bank[move.colour] == int(count)
    if "completes a noble" in reason:
        assert after.step == "noble" or then.nobles != me.nobles
    if "further away" in reason:
        assert all(short_of(card, then) == short_of(card, me) for card in cards)


@pytest.mark.parametrize("mode", MODES)
def test_every_move_has_a_reason_that_is_true(mode):
    rng = Random(0)
    for game in islice(random_game(mode, seed=3), 120):
        moves = game.legal_moves()
        for move in rng.sample(moves, min(3, len(moves))):
            explainer = Explainer(game.view(game.to_move), ids=True)
            reason = str(explainer.explain(Line(move, [], [], 0)).reason)
            assert reason
            check(game.state, move, reason)


def test_cards_that_look_alike_are_told_apart_by_cost():
    view = position(player("WUGRKYYYYY")).view(0)
    texts = [str(Explainer(view).describe(Buy(card))) for card in view.market[0]]
    assert len(set(texts)) == len(texts)
    assert all(" card that costs " in text for text in texts)


def test_points_are_no_reason_when_the_goal_is_cards():
    for goal in ("points", "cards"):
        view = position(player("RRRRR"), rules=Rules("easy", goal)).view(0)
        reason = str(Explainer(view).explain(Line(Buy(43), [], [], 0)).reason)
        assert ("2 of 15 points" in reason) == (goal == "points")
