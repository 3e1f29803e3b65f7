from collections import Counter
from itertools import combinations, islice

import pytest

from splendor.arena.tournament.seating import games_by_deal

DEALS = 5


def schedule(bots, players, played=(), gauntlet=False):
    deals = islice(games_by_deal(bots, players, gauntlet, played), DEALS)
    return [game for deal in deals for game in deal]


def meetings(games):
    return Counter(pair for game in games for pair in combinations(sorted(game.seats), 2))


def check_balance(games, bots, players):
    met, seats = meetings(games), Counter(seat for g in games for seat in enumerate(g.seats))
    assert len(set(games)) == len(games) and set(met) == set(combinations(bots, 2))
    assert DEALS * players <= min(met.values()) <= max(met.values()) <= (DEALS + 4) * players
    assert all(len({seats[seat, bot] for seat in range(players)}) == 1 for bot in bots)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("size", [5, 8, 30])
def test_bots_meet_about_equally_often_also_after_an_entry_or_a_departure(size, players):
    bots = range(1, size + 1)
    games = schedule(bots, players)
    check_balance(games, bots, players)
    fewest = DEALS * size * (size - 1) / (players - 1)
    assert len(games) <= fewest * (1.06 if size == 30 else 1.25)

    with_late = schedule(range(size + 1), players, games)
    check_balance(with_late, range(size + 1), players)
    assert {game for game in with_late if 0 not in game.seats} == set(games)

    without_first = schedule(bots[1:], players, games)
    check_balance(without_first, bots[1:], players)
    assert {game for game in games if 1 not in game.seats} <= set(without_first)


@pytest.mark.parametrize("players", [3, 4])
def test_the_schedule_is_the_same_wherever_play_was_stopped(players):
    games = schedule(range(7), players)
    assert all(schedule(range(7), players, games[:n]) == games for n in range(1, len(games), 5))


def test_in_a_gauntlet_the_first_bot_is_at_every_table():
    games = schedule([9, *range(9)], 4, gauntlet=True)
    assert all(9 in game.seats for game in games)
    assert {meetings(games)[bot, 9] for bot in range(9)} == {4 * DEALS}
