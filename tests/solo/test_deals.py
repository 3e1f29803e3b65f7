import datetime
import zlib

import pytest

from splendor import Game
from splendor.rules.deal import SplitMix64, shuffle_deal
from splendor.rules.moves import Buy, Reserve, ReserveBlind
from splendor.rules.variant import GOALS, SOLO_LEVELS, Rules
from splendor.solo import shipped
from splendor.solo.challenge import Challenge
from splendor.solo.deals import daily_deal, winnable_deal
from splendor.solo.odds import ODDS
from splendor.solo.solver import solve


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("level", SOLO_LEVELS)
def test_the_line_wins_in_par(level, goal):
    found = winnable_deal(Rules(level, goal), seed=1)
    game = Game.from_deal(Rules(level, goal), ["Solo"], found.deal)
    for move in found.line:
        game.play(move)
    assert (game.winners, game.state.turn) == ((0,), found.par)
    assert found.arranged == (level == "insane" and goal != "cards")
    assert sorted(card for deck in found.deal.decks for card in deck) == list(range(1, 91))


def test_a_deal_that_is_not_arranged_is_a_real_shuffle():
    draws = SplitMix64(5)
    shuffles = [shuffle_deal(1, draws.next()) for _ in range(12)]
    assert winnable_deal(Rules("hard", "points"), seed=5).deal in shuffles


@pytest.mark.parametrize("seed", range(3))
def test_an_arranged_deal_can_be_won_with_the_cards_that_lie_face_up(seed):
    rules = Rules("insane", "points")
    state = Game.from_deal(rules, ["Solo"], winnable_deal(rules, seed).deal).state
    line = solve(state._replace(decks=((), (), ())), 60).line
    face_up = {card for row in state.market for card in row}
    assert {move.card for move in line if isinstance(move, Buy | Reserve)} <= face_up
    assert not any(isinstance(move, ReserveBlind) for move in line)


def test_daily_deals_never_change():
    """People compare results by date. If this fails, mend the code and not the test."""
    days = [datetime.date(2027, 1, 1) + datetime.timedelta(400 * n) for n in range(3)]
    deals = {level: [daily_deal(level, day) for day in days] for level in SOLO_LEVELS}
    checksums = {
        level: zlib.crc32(repr([((d.deal.decks, d.deal.nobles), d.par) for d in found]).encode())
        for level, found in deals.items()
    }
    assert checksums == {
        "easy": 513423454,
        "medium": 304263398,
        "hard": 4182303708,
        "insane": 2247719918,
    }


def test_shipped_days_have_no_gap_and_are_the_dealers():
    first = datetime.date(2026, 12, 25)
    lines = shipped.FILE.read_text("ascii").splitlines()
    days = sorted({line.split()[1] for line in lines} - set(GOALS))
    assert days == [str(first + datetime.timedelta(ahead)) for ahead in range(len(days))]
    assert all(len(shipped.codes(level, day)) == 1 for level in SOLO_LEVELS for day in days[:-1])
    for level, index in zip(SOLO_LEVELS, (0, len(days) // 2, -2, -2)):  # The last may be partial.
        day = datetime.date.fromisoformat(days[index])
        dealt = Challenge(Rules(level, "points"), *daily_deal(level, day))
        assert shipped.daily(level, day) == dealt


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("level", SOLO_LEVELS)
def test_the_stock_holds_proven_deals(level, goal):
    stock = list(shipped.stock(Rules(level, goal)))  # Reading a code replays its line.
    assert len({challenge.deal for challenge in stock}) >= 12
    assert all(challenge.par and challenge.rules == Rules(level, goal) for challenge in stock)


def test_a_target_out_of_reach_is_refused():
    with pytest.raises(ValueError, match="no winnable insane deal to 99 points"):
        winnable_deal(Rules("insane", "points", target=99), seed=1)


def test_there_are_odds_for_every_level_and_goal():
    assert set(ODDS) == {(level, goal) for level in SOLO_LEVELS for goal in GOALS}
    assert all(kinds["winnable"].solver == 1 for kinds in ODDS.values())
