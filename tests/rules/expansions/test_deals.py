import pytest
from expansion_positions import ALL

from splendor import CITIES, Game


@pytest.mark.parametrize("expansions", ["orient", "posts strongholds", "cities", ALL])
def test_expansions_leave_the_base_decks_and_nobles_of_a_seed_as_they_are(expansions):
    for seed in range(5):
        base, deal = Game(3, seed=seed).deal, Game(3, seed=seed, expansions=expansions).deal
        assert deal.decks[:3] == base.decks
        assert deal.nobles == (() if "cities" in expansions else base.nobles)


def test_every_side_is_dealt_but_never_both_of_a_tile():
    deals = [Game(seed=seed, expansions=["cities"]).deal.cities for seed in range(40)]
    assert all(len({CITIES[city].tile for city in cities}) == 3 for cities in deals)
    assert set().union(*deals) == set(CITIES)


def test_a_seed_gives_these_pieces_for_ever():
    deal = Game(seed=7, expansions=ALL).deal
    assert deal.decks[3:] == (
        (97, 100, 96, 95, 98, 92, 93, 91, 94, 99),
        (110, 107, 104, 109, 108, 103, 102, 106, 105, 101),
        (115, 114, 116, 119, 117, 112, 113, 118, 111, 120),
    )
    assert deal.cities == (12, 2, 8)
    assert Game(seed=7, expansions=["cities"]).deal.cities == (11, 6, 9)
