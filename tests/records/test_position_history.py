"""What the editor refuses because no game can have led there."""

import os

import pytest
from helpers import MODES, player, position, random_game

from splendor.records.from_position.history import check_history
from splendor.records.from_position.setup import Setup
from splendor.rules.variant import Rules


def check(state):
    check_history(
        Setup(state.rules, state.turn, state.bank, state.market, state.nobles, state.players),
        ["Ann", "Ben", "Cy", "Di"][: len(state.players)],
    )


@pytest.mark.parametrize(
    ("ann", "turns"),
    [
        (player("WUG"), 1),
        (player("WW"), 1),
        (player("WWU"), 2),
        (player("WUGR"), 2),
        (player("WWWW"), 3),  # The last two of a pile come one at a time.
        (player("WWUUGGRRKK"), 4),
        (player("Y", reserved=[5]), 1),
        (player("YYYWUG", reserved=[5, 6, 7]), 4),
        (player(bonuses="K"), 3),  # No card can be paid with a single take.
        (player(bonuses="K", points=5), 8),  # Three gold, four takes and the purchase.
        (player(bonuses="WWWWUUUU", points=3)._replace(nobles=(1,)), 13),
    ],
)
def test_holdings_need_their_turns(ann, turns):
    check(position(ann, turn=2 * turns, nobles=()).state)
    with pytest.raises(ValueError, match=f"needs at least {turns} for .* must be {turns + 1} or"):
        check(position(ann, turn=2 * turns - 2, nobles=()).state)


def test_those_who_have_moved_in_this_round_have_had_one_more_turn():
    check(position(player("WUG"), player(), turn=1).state)
    with pytest.raises(ValueError, match="Ben has had 0 turns, and needs at least 1 for 2 rubies"):
        check(position(player("WUG"), player("RR"), turn=1).state)


def test_in_solo_the_boxed_tokens_count_the_turns():
    rules, ann = Rules("hard", "cards"), player(bonuses="K")
    check(position(ann, rules=rules, bank="WUGRK" * 4 + "YY").state)
    with pytest.raises(ValueError, match=r"has had 2 turns.*check the bank"):
        check(position(ann, rules=rules, bank="WUGRK" * 4 + "YYY").state)
    check(position(player(bonuses="WUGRK" * 6), rules=rules, bank="", nobles=()).state)


@pytest.mark.parametrize(
    ("ann", "reason"),
    [
        (player("YY", reserved=[5]), "cannot hold 2 gold"),
        (player(bonuses="WWWWUUUU"), "a noble must have visited"),
        (player(bonuses="W", points=6), "cannot have paid"),
    ],
)
def test_what_no_number_of_turns_can_bring(ann, reason):
    with pytest.raises(ValueError, match=reason):
        check(position(ann, turn=100, nobles=(1,)).state)


@pytest.mark.parametrize("mode", MODES)
def test_no_position_of_a_real_game_is_refused(mode):
    """Every early one is checked, since those have no turn to spare, and a few later ones."""
    for seed in range(int(os.environ.get("SPLENDOR_FUZZ", "1"))):
        for game in random_game(mode, seed):
            state = game.state
            if state.step == "action" and (state.turn < 6 * mode[1] or state.turn % 37 == 0):
                check(state)
