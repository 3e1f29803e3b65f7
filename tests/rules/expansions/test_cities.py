import pytest
from expansion_positions import owner, played, table

from splendor import Game
from splendor.rules.expansions.cities import cities_met


@pytest.mark.parametrize(
    ("city", "gems", "points", "is_met"),
    [
        (8, "WWWGGGRRRKKK", 12, True),
        (8, "WWWGGGRRRKKK", 11, False),
        (8, "WWWUUUGGGRRR", 20, False),
        (5, "", 17, True),
        (9, "WWWWKKKK", 14, True),
        (9, "WWWWWUUGG", 14, False),
        (10, "KKKKKKK", 14, False),
        (12, "GGGGGG", 13, True),
    ],
)
def test_a_city_needs_its_points_and_its_cards(city, gems, points, is_met):
    assert bool(cities_met((city,), owner(gems=gems, points=points))) == is_met


def test_a_double_is_one_card_for_a_city_and_a_copy_is_one_too():
    assert not cities_met((11,), owner(gems="GGG", cards=[103], points=15))
    assert cities_met((11,), owner(gems="GGG", cards=[103], copies={93: "G"}, points=15))


@pytest.mark.parametrize("target", [15, 3])
def test_points_alone_end_nothing(target):
    game = table("cities", owner(points=16), target=target)
    assert not played(game, "take WUG", "take WUG").over


def test_the_round_is_finished_and_only_a_player_with_a_city_can_win():
    game = table("cities", owner(gems="GGGKKKK", points=13), owner(points=16))
    assert not played(game, "take WUG").over
    assert played(game, "take WUG").winners == (0,)


def test_several_players_may_meet_one_city_and_the_fewest_cards_break_a_tie():
    game = table("cities", owner(gems="W", points=17), owner(points=17), owner(points=17))
    assert played(game, "take WUG", "take WUG", "take WUG").winners == (1, 2)


def test_if_all_pass_and_nobody_meets_a_city_the_most_points_win():
    stuck = owner(reserved=[80, 81, 82], points=3), owner(reserved=[83, 84, 85], points=4)
    assert played(table("cities", *stuck, bank=""), "pass", "pass").winners == (1,)


def test_the_points_of_a_post_count_for_a_city_in_the_same_turn():
    game = table("cities posts", owner(), owner(gems="GGGGG", points=16), turn=1)
    assert played(game, "take WUG").winners == (1,)


def test_there_are_no_nobles_even_with_the_extra_ones():
    state = Game(4, seed=1, expansions=["cities"], extra_nobles=True).state
    assert (state.nobles, len(state.cities)) == ((), 3)
