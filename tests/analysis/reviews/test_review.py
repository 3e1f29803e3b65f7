import json
import random
import subprocess
import sys
from itertools import cycle, pairwise

import pytest
from helpers import MODES, player, position, random_game, review_step, with_on_top

import splendor
from splendor import Game
from splendor.analysis.best_moves import PASSES, Analyser
from splendor.analysis.explanations import Explainer
from splendor.analysis.explanations.voice import Reader
from splendor.analysis.reviews.decision import chance_after
from splendor.analysis.reviews.grading import grade
from splendor.analysis.reviews.luck import luck_at
from splendor.analysis.reviews.report import accuracy, key_moments, seat_reports
from splendor.analysis.reviews.steps import review_steps
from splendor.bots import make_bot
from splendor.rules.notation import parse_move
from splendor.rules.variant import Rules

_CARDS = cycle(splendor.CARDS)


def graded(game, move):
    return grade(game.view(game.to_move), parse_move(move))


def decision(seat, chance, loss=0.0, revision=0.0, luck=0.0, turn=1, best=None):
    """`chance` is seat 0's after the move."""
    win = (chance if seat == 0 else 1 - chance) + loss
    return {
        "turn": turn,
        "seat": seat,
        "move": "pass",
        "best": best or f"reserve {next(_CARDS)}",
        "win": win,
        "loss": loss,
        "mark": "mistake" if loss >= 0.1 else "good",
        "chances": [chance, 1 - chance],
        "luck": [luck, -luck],
        "revision": [revision, -revision],
    }


def test_a_win_thrown_away_is_a_blunder():
    game = position(player("RRRRR", points=14), player("RRRRR", points=13, cards=1))
    assert graded(game, "buy 43").mark == "best"
    thrown = graded(game, "take WUG")
    assert (thrown.mark, str(thrown.best.move)) == ("blunder", "buy 43")
    assert thrown.win > 0.9


def test_a_win_passed_over_is_marked_however_large_the_lead():
    game = position(player(), player("RRRRR", points=14))
    game.play("take WUG")
    passed = review_step(game.state, parse_move("reserve deck1"), ids=True)
    assert (passed["mark"], passed["loss"] < 0.01) == ("inaccuracy", True)
    assert passed["advice"].endswith("it wins the game.")


def test_a_loss_left_open_is_faulted_with_the_reason():
    game = position(player("UUU", "WWUUGGRRKK", points=12), player("RRRRR", points=13))
    reviewed = review_step(game.state, parse_move("take WUG"), ids=True)
    assert reviewed["mark"] in ("inaccuracy", "mistake", "blunder")
    assert reviewed["chances"][0] < 0.05
    assert reviewed["advice"] == (
        "Better was to reserve card 43: after the move played, Ben would probably reach 15 points"
        " with that card; this stops that."
    )
    reason = reviewed["params"]["reason"]
    assert (reviewed["code"], reason["code"]) == ("reason.better_was", "reason.threat")
    assert reason["params"]["player"] == "Ben"


def test_advice_is_worded_without_the_engine():
    code = (
        "import sys, splendor; from splendor.analysis.explanations import Explainer;"
        "view = splendor.Game(seed=7).view(0); a, b = view.legal_moves()[:2];"
        "print(Explainer(view).advise([a], [b]));"
        "assert 'splendor.engine' not in sys.modules"
    )
    said = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert said.startswith("Better was to take 1 diamond, 1 sapphire and 1 emerald: it leaves you")


def test_the_last_chance_in_solo():
    game = position(player("R", "RRRR", points=13), rules=Rules("hard", "points"), bank="")
    assert graded(game, "buy 43").mark == "best"
    thrown = graded(game, "reserve 71")
    assert (thrown.mark, thrown.win) == ("blunder", 1)


@pytest.mark.parametrize("mode", MODES[:7:2])
def test_cards_that_a_player_had_not_seen_never_change_the_grade(mode):
    rng = random.Random(1)
    states = [game.state for game in random_game(mode, 3) if not game.over]
    for state in states[10::25][:2]:
        move, twin = rng.choice(state.legal_moves()), state.view(state.mover).sample(rng)
        assert twin != state
        first, second = (
            review_step(s, move) | {"luck": None, "revision": None} for s in (state, twin)
        )
        assert first == second


def test_a_refill_that_hands_the_rival_the_game_is_bad_luck():
    game = position(player(points=12, bonuses="WWUURRKK"), player("GGGGGG", points=12))
    deck = tuple(sorted(game.state.decks[1], key=lambda card: card != 58))  # 3 points, 6 emeralds.
    state = game.state._replace(decks=(game.state.decks[0], deck, game.state.decks[2]))
    mine, theirs = review_step(state, "reserve 44")["luck"]
    assert mine < -0.1 < 0.1 < theirs
    assert review_step(state, "take WUR")["luck"] == [0, 0]


@pytest.mark.parametrize(("players", "verb"), [(1, "reserve {}"), (4, "reserve deck3")])
def test_luck_averages_zero_over_the_cards_that_could_come(players, verb):
    start = (Game(players, seed=1) if players > 1 else Game.solo("hard", seed=1)).state
    lucks = []
    for card in start.decks[2]:
        game = Game.from_position(with_on_top(start, card), list("ABCD")[:players])
        game.play(verb.format(start.market[2][0]))
        lucks.append(luck_at(game, 0))
    for seat in zip(*lucks):
        assert min(seat) < 0 < max(seat) and sum(seat) == pytest.approx(0, abs=1e-9)


def test_a_turn_that_passes_to_the_holder_of_a_blind_reserve_is_no_luck():
    ben = player("GGGGGG", reserved=[58], points=12)._replace(
        blind=(True,)
    )  # It wins him the game.
    reviewed = review_step(position(player(points=12, bonuses="WWUURRKK"), ben).state, "take WUR")
    assert reviewed["luck"] == [0, 0]
    assert reviewed["chances"][1] < 0.95 < chance_after(reviewed, 1)


def test_the_story_names_a_forced_win_that_was_missed():
    lost, _ = seat_reports([decision(0, 0.04, 0.96) | {"wins_in": 4}], lost_by_ann())
    assert lost["story"].endswith("missed a forced win in 4, and the chance fell to 4%.")


def test_the_story_blames_no_card_for_a_revised_estimate():
    decisions = [decision(0, 0.5), decision(1, 0.5, revision=-0.48)]
    assert seat_reports(decisions, lost_by_ann())[0]["code"] == "review.lost_gradually"


@pytest.mark.parametrize("mode", [MODES[0], MODES[4], (Rules("hard", "points"), 1)])
def test_a_position_has_one_chance_wherever_the_review_starts(mode, monkeypatch):
    for budget in ("SEARCH", "MOVE_SEARCH", "RECHECK_SEARCH"):  # Noise makes it harder.
        monkeypatch.setattr(f"splendor.analysis.reviews.grading.{budget}", 30)
    monkeypatch.setattr("splendor.analysis.reviews.luck.CARD_SEARCH", 1)
    monkeypatch.setattr("splendor.analysis.reviews.steps.grade", grade.__wrapped__)
    game = next(game for game in random_game(mode, 2) if game.step_count == 40)
    decisions = list(review_steps(game))
    assert list(review_steps(game, 33)) == decisions[33:]
    for (this, following), (before, _, after) in zip(pairwise(decisions), game.steps()):
        seat, own = following["seat"], this["seat"]
        assert chance_after(this, seat) == pytest.approx(following["win"], abs=1e-3)
        assert this["win"] - this["loss"] == pytest.approx(this["chances"][own], abs=1e-3)
        assert 0 <= this["loss"] <= this["win"] <= 1
        assert this["loss"] >= 0.01 or not this["advice"]
        if before.decks == after.decks:
            assert not any(this["luck"])
            assert not any(this["revision"]) or any(any(p.blind) for p in after.players)


def test_a_win_that_can_wait_is_no_fault():
    game = position(player("RRRRR", reserved=[58], points=14), rules=Rules("easy", "points"))
    assert graded(game, "take WUG").mark == "good"


def test_analysis_ranks_the_winning_move_first():
    game = position(player(points=5), player("RRRRR", points=13), turn=1)
    lines = Analyser(game.view(1)).best_lines(PASSES[0])
    assert (str(lines[0].move), round(lines[0].chances[1], 1)) == ("buy 43", 1)


def lost_by_ann():
    game = Game(["Ann", "Ben"], seed=1)
    for move in ("take WUG", f"reserve {game.state.market[0][0]}", *["take WUG"] * 3):
        game.play(move)
    game.resign(0)
    return game


def test_a_game_lost_without_a_mistake_still_says_where_it_slipped():
    decisions = [decision(0, 0.5), decision(1, 0.5, luck=-0.3, turn=2), decision(0, 0.2, turn=3)]
    lost, won = seat_reports(decisions, lost_by_ann())
    assert (lost["slipped"], lost["moments"], lost["accuracy"], won["story"]) == (1, [], 100, None)
    assert "turn 2: the card that was drawn cost 30 points" in lost["story"]


def test_the_story_passes_over_a_spike_and_tells_the_mistakes():
    steps = [(0, 0.3, 0.2), (1, 0.3), (0, 0.18, 0.12), (1, 0.18, 0, 0.3), (0, 0.48, 0, -0.46)]
    decisions = [decision(*step, turn=turn) for turn, step in enumerate(steps, 1)]
    lost, _ = seat_reports(decisions, lost_by_ann())
    assert lost["slipped"] == 0
    assert lost["story"] == (
        "It slipped at turn 1: the chance fell from 50% to 30%, by the move played."
        " Much was also given up at turn 3."
    )


def test_the_story_names_only_key_moments_even_if_one_was_made_good():
    losses = [(0.3, 0.31), (0.35, 0.26), (0.04, 0.36), (0.0, 0.12), (0.0, 0.0)]
    steps = [(0, chance, loss) for chance, loss in losses]
    decisions = [decision(*step, turn=turn) for turn, step in enumerate(steps, 1)]
    lost, _ = seat_reports(decisions, lost_by_ann())
    assert lost["moments"] == [0, 1, 2] and lost["story"].endswith("at turns 1 and 2.")


def test_key_moments_and_accuracy_follow_the_losses():
    decisions = [decision(0, 0.4, loss) for loss in (0.3, 0.01, 0.1, 0, 0.2)]
    assert key_moments(decisions) == [0, 2, 4]
    assert accuracy(decisions) < accuracy(decisions[1:]) < accuracy(decisions[3:4]) == 100


def test_a_card_left_on_the_table_is_one_key_moment_and_one_lesson():
    losses = {0: 0.2, 2: 0.4, 4: 0.3}
    decisions = [decision(n % 2, 0.4, losses.get(n, 0), turn=n + 1, best="buy 7") for n in range(5)]
    lost, _ = seat_reports(decisions, lost_by_ann())
    assert (lost["mistakes"], lost["oversights"], lost["moments"]) == (3, [2], [2])


def test_the_story_says_your_move_only_to_whoever_made_it():
    decisions = [decision(0, 0.6), decision(1, 0.02, 0.1, turn=2)]
    for reader, cause in (Reader(1, "Ben"), "your move"), (Reader(0, "Ann"), "the move of Ben"):
        assert seat_reports(decisions, lost_by_ann(), reader)[0]["story"].endswith(
            f"after {cause}."
        )


def test_the_command(printed, tmp_path):
    game, bot = Game(["Ann", "Ben"], seed=1), make_bot("novice", seed=1)
    for _ in range(6):
        game.play(bot.choose(game.view(game.to_move)))
    game.resign(0)
    splendor.dump(game, tmp_path / "game.splendor")
    moves = json.loads(printed("review game.splendor --json"))["moves"]
    assert [(m["turn"], m["seat"], m["move"]) for m in moves] == [
        (before.turn + 1, before.mover, str(move)) for before, move, _ in game.steps()
    ]
    for entry, (before, _, _) in zip(moves, game.steps()):
        assert 0 <= entry["loss"] <= entry["win"] <= 1
        assert parse_move(entry["best"]) in before.legal_moves()
    report = printed("review game.splendor")
    assert "Ann: accuracy" in report
    assert max(map(len, report.splitlines())) <= 80


def test_a_game_given_up_while_ahead_says_so():
    lost, _ = seat_reports([decision(0, 0.6), decision(1, 0.8)], lost_by_ann())
    assert lost["story"] == "The game ended early, with the chance at 80%."
    assert (lost["code"], lost["params"]) == ("review.ended_early", {"chance": 0.8})


def test_a_noble_who_waits_for_a_return_is_not_missed():
    view = position(player("WUGRKWUGR", "WWWWUUUU"), nobles=(1,)).view(0)
    lines = [parse_move("reserve 1")], [parse_move("take WUG")]
    assert Explainer(view).kind_of_mistake(*lines) == "return"


def test_a_rival_who_has_the_target_is_not_said_to_need_a_card_for_it():
    view = position(player(points=3), player("RRRRR", points=15)).view(0)
    lines = [parse_move("reserve 43")], [parse_move("take WUG"), parse_move("buy 43")]
    assert Explainer(view).kind_of_mistake(*lines) == "contested"
