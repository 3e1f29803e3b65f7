"""A refusal names the rule and the numbers."""

import pytest
from helpers import player, position

from splendor import IllegalMove
from splendor.rules.variant import Rules

SOLO = Rules("hard", "points")
CHOOSING = position(player("", "WWWWUUUUGGG"), nobles=(1, 3, 6), step="noble")
RETURNING = position(player("WWWWUUUUGGGG"), step="return")

REFUSALS = [
    (position(bank="RRR"), "take RR", "two rubies need a pile of four; it holds three"),
    (position(), "take WUY", "gold cannot be taken"),
    (position(), "take WWU", "three different gems or two of one, not 2 diamonds and 1 sapphire"),
    (position(), "take WUGR", "three different gems or two of one"),
    (position(), "take WU", "take three different gems, not two: 5 colours are left"),
    (position(bank="WRK"), "take WUG", "the bank has no sapphires or emeralds"),
    (position(bank="WR"), "take W", "one of each colour that is left: diamond and ruby"),
    (position(player(reserved=[5, 6, 7])), "reserve 1", "three reserved cards at most"),
    (position(), "reserve 9", "card 9 is not face up"),
    (position(decks=((), (), ())), "reserve deck2", "deck 2 is empty"),
    (position(player("U")), "buy 2", "card 2 costs 2 sapphires more than you can pay"),
    (position(player("UY")), "buy 2", "your gold covers only 1"),
    (position(player("UUU")), "buy 2 pay UUY", "you hold 3 sapphires"),
    (position(player("UUUY")), "buy 2 pay UUUY", "payment is exact: card 2 costs you 3 sapphires"),
    (position(player("UUUW")), "buy 2 pay WUU", "payment is exact"),
    (position(), "pass", "only when no action is possible; you can take WUG"),
    (position(player("WW")), "return W", "only above ten; you hold 2"),
    (RETURNING, "take WUG", "you hold 12 tokens and may keep ten: return 2 tokens first"),
    (RETURNING, "return W", "return 2 tokens, not 1"),
    (RETURNING, "return WK", "you cannot give 1 diamond and 1 onyx"),
    (position(), "noble 2", "only when several could visit"),
    (CHOOSING, "pass", "first choose who visits: noble 1 or noble 6"),
    (CHOOSING, "noble 3", r"bonuses that you lack \(1 emerald and 4 rubies\)"),
    (CHOOSING, "noble 9", "noble 9 is not on the table"),
    (position(), "box W", "only in a solo game"),
    (position(rules=SOLO), "box W", "at the end of the turn"),
    (position(rules=SOLO, step="box"), "take WUG", "ends by boxing a token"),
    (position(player("W"), rules=SOLO, bank="U", step="box"), "box W", "it has no diamonds"),
    (position(player("W"), rules=SOLO, bank="", step="box"), "box U", "you have no sapphires"),
    (position(step=None), "take WUG", "the game is over"),
    (position(), None, "a Move or its text, not NoneType"),
]


@pytest.mark.parametrize(("game", "move", "reason"), REFUSALS)
def test_games_and_states_refuse_alike(game, move, reason):
    before = game.state
    for play in (game.play, before.play):
        with pytest.raises(IllegalMove, match=reason):
            play(move)
    assert (game.state, game.history) == (before, ())


@pytest.mark.parametrize("verb", ["buy", "reserve"])
def test_a_refusal_does_not_reveal_a_blind_reserve(verb):
    game = position()
    game.play("reserve deck1")  # Card 5; card 6 stays in the deck.
    reasons = set()
    for card in ("5", "6"):
        with pytest.raises(IllegalMove) as refusal:
            game.play(f"{verb} {card}")
        reasons.add(str(refusal.value).replace(card, "N"))
    assert len(reasons) == 1
