"""Analysis and reviews with expansions. No test here depends on the network's taste."""

from functools import reduce
from random import Random

import pytest
from expansion_games import game_before, whole_game
from expansion_positions import ALL, owner, played, table
from helpers import review_step

import splendor
from splendor import Game, parse_move
from splendor.analysis import Line, analyse, best_moves
from splendor.analysis.best_moves import Analyser
from splendor.analysis.explanations import Explainer
from splendor.analysis.forced_wins import forced_win
from splendor.analysis.playouts import known_part, play_out
from splendor.analysis.position import evaluate
from splendor.analysis.reviews import luck
from splendor.analysis.reviews.grading import grade
from splendor.analysis.reviews.luck import luck_at
from splendor.rules.facts import Drew
from splendor.rules.position import replaced
from splendor.rules.state import State
from splendor.server.reviews.views import lines_json

STEPS = "keep", "copy", "free", "stronghold", "gem", "conquest"


@pytest.mark.parametrize("step", STEPS)
def test_a_line_from_any_step_is_legal_whatever_is_drawn(step):
    game, _ = game_before(lambda state, _: state.step == step)
    view = game.view(game.to_move)
    for line in analyse(view, simulations=400, lines=2):
        ends = [reduce(State.play, line.moves, view.sample(Random(seed))) for seed in range(1, 4)]
        assert ends[0].step in ("action", "keep", None)
        assert known_part(view, [*map(str, line.moves)])[0] == line.move


def test_the_stronghold_step_takes_few_searches_and_ranks_every_move(monkeypatch):
    towers = [(1, 0, 1), (2, 0, 1), (3, 0, 1)]
    game = played(table(ALL, owner("RRRRR"), towers=towers), "buy 43")
    searches, start = [], best_moves.start_search
    monkeypatch.setattr(best_moves, "start_search", lambda *a: searches.append(a) or start(*a))
    ranked = Analyser(game.view(0)).candidates(200, 100)
    assert sorted(map(str, ranked)) == sorted(map(str, game.legal_moves()))
    assert len(ranked) > 40 and len(searches) == 1 + len(towers)


def test_a_choice_of_posts_is_searched_and_explained():
    view = played(table("posts", owner(gems="WWKKK")), "take WUG").view(0)
    told = map(Explainer(view).explain, analyse(view, simulations=64))
    reasons = {str(each.description): str(each.reason) for each in told}
    assert "a third gem" in reasons["Take trading post 2."]
    assert "a choice of two cards" in reasons["Take trading post 4."]


def test_any_payment_can_be_searched_and_an_equal_one_is_no_worse(monkeypatch):
    rich = owner("RR", cards=[96, 97, 98, 99], points=13)
    view = table("orient", owner(), rich, turn=1).view(1)
    for move in (move for move in view.legal_moves() if move.verb == "buy" and move.card == 2):
        assert 0 <= evaluate(view, move, simulations=16).chances[1] <= 1
    view = table("orient", owner("RRR", cards=[96, 97], points=14), owner(points=14)).view(0)
    best = Line(parse_move("buy 43"), [1, 0], [], 1)
    monkeypatch.setattr(Analyser, "favourite", lambda *_: best)
    monkeypatch.setattr(Analyser, "evaluate_move", lambda _, m, *a, **k: Line(m, [0, 1], [], 0))
    assert grade(view, parse_move("buy 43 discard 97")).mark == "best"


def test_a_win_through_later_steps_is_proven_and_passing_it_over_is_a_fault():
    ben = owner("RRRR", points=13)
    game = table("strongholds", owner(), ben, towers=[(43, 1, 3)], turn=1)
    win = forced_win(game.view(1))
    assert win.turns == 1 and parse_move("take WUR") in win.moves
    assert parse_move("take WUG") not in win.moves
    declined = review_step(game.state.play("take WUR"), "decline", ids=True)
    assert declined["advice"] == "Better was to conquer card 43: it wins the game."
    assert forced_win(table("strongholds", ben, towers=[(43, 0, 3)]).view(0)) is None


def test_fifteen_points_win_nothing_with_cities():
    assert forced_win(table("cities", owner(), owner("RRRRR", points=14), turn=1).view(1)) is None
    assert forced_win(table("cities", owner(), owner("RRRRR", points=15), turn=1).view(1))


@pytest.fixture
def by_ids(monkeypatch):
    """Puts in the search's place a value that depends on every card in sight."""

    def chances_after(state, move):
        then = state.play(move)
        value = sum(filter(None, (*sum(then.market, ()), *then.offered))) / 1000
        return [value, 1 - value]

    monkeypatch.setattr(luck, "_chances_after", chances_after)


def mean(cards):
    return sum(cards) / len(cards)


def test_luck_comes_with_the_refill_and_counts_each_card(by_ids):
    game = table(ALL, owner("UUUUUUGGGR", reserved=[116]))
    start = game.state
    played(game, "buy 116", "free 41", "place 1")
    assert luck_at(game, 0) == luck_at(game, 1) == [0, 0] != luck_at(game, 2)
    market, decks = replaced(start.market, 5, (116, 112)), replaced(start.decks, 5, (111, 113, 120))
    game = table(ALL, owner("UUUUUUGGGR"), market=market, decks=decks)
    start = game.state
    played(game, "buy 116", "free 41", "place 1")
    drawn = [fact for fact in game.facts(2) if isinstance(fact, Drew)]
    expected = sum(fact.card - mean(start.decks[fact.deck - 1]) for fact in drawn) / 1000
    assert len(drawn) == 2
    assert luck_at(game, 2) == pytest.approx([expected, -expected])


def test_both_offered_cards_are_luck_and_the_one_put_under_the_deck_could_not_come(by_ids):
    start, lucks = table("posts", owner(gems="KKK", posts=[4])).state, []
    cards = start.decks[2][:4]
    for order in ((a, b) for a in cards for b in cards if a != b):
        deck = (*order, *(card for card in cards if card not in order))
        game = Game.from_position(start._replace(decks=replaced(start.decks, 2, deck)), "AB")
        played(game, "reserve deck3", f"keep {deck[0]}", "reserve 71")
        lucks.append(luck_at(game, 0)[0])
        assert luck_at(game, 2)[0] == pytest.approx((deck[2] - mean(deck[2:])) / 1000)
    assert len(set(lucks)) > len(cards) and sum(lucks) == pytest.approx(0)


def test_a_kept_card_that_the_record_does_not_name_is_not_judged():
    start = table("posts", owner(gems="KKK", posts=[4]), turn=8, nobles=(1, 2, 3)).state
    record = splendor.dumps(Game.from_position(start, ["Ann", "Ben"]))
    game = splendor.loads(record + "\n9. reserve deck3, keep -3\n")
    _, kept = splendor.analysis.review(game).moves
    assert (str(kept.move), kept.mark, kept.luck) == ("keep -3", "forced", [0, 0])
    view = game.known_view(0, 1)
    [line] = analyse(view, simulations=64)
    assert "does not name" in str(Explainer(view).explain(line).description)
    assert play_out(view, known_part(view, ["keep -3"]), 0).turns > 1


def test_a_line_on_the_page_shows_no_guess_at_the_offered_cards():
    game = played(table("posts", owner(gems="KKK", posts=[4])), "reserve deck3")
    kept = played(game, game.legal_moves()[0]).history[-1]
    offer, choice = (
        lines_json(game, at, {"best": str(move), "move": str(move)})["better"]
        for at, move in enumerate(game.history)
    )
    assert offer["positions"][1]["view"]["offered"] == [-3, -3]
    assert choice["log"][0]["card"] == kept.card


def test_a_played_out_game_counts_cards_and_not_bonuses():
    game = whole_game()
    before, move, end = next(game.steps(game.step_count - 1))
    outcome, player = play_out(before.view(before.mover), [move], 0), end.players[before.mover]
    assert (outcome.cards, outcome.points) == (len(player.cards), player.points)
    assert outcome.cards != sum(player.bonuses)


def test_the_commands(printed, tmp_path):
    game = played(table(ALL, owner("WWWRR", "GK"), turn=20), "buy 91", "copy G")
    splendor.dump(game := Game.from_position(game.state, game.names), tmp_path / "game.splendor")
    assert "%  place " in printed("analyse game.splendor --simulations 200")
    splendor.dump(played(game, "place 1"), tmp_path / "game.splendor")
    assert "Ann: accuracy" in printed("review game.splendor")
    assert splendor.loads(printed("review game.splendor --annotated")).history == game.history
