from expansion_games import whole_game

from splendor import Game
from splendor.analysis.insights.own_moves import steps_of
from splendor.analysis.insights.summary import HABITS, summary_of
from splendor.bots import make_bot
from splendor.rules.facts import Bought, Returned, TookFree
from splendor.rules.handovers import give_to_bot
from splendor.rules.pieces import ALL_CARDS, CARDS


def verdict(best, loss=0.0, mark="good"):
    return {"best": str(best), "loss": loss, "mark": mark}


def test_the_habits_of_a_whole_game_are_what_the_player_did_in_it():
    totals = [0] * len(HABITS)
    for seed, name in enumerate(["novice", "random"]):
        game, bot = Game(["Ann", "Ben"], seed=seed), make_bot(name, seed=seed)
        while not game.over:
            game.play(bot.choose(game.view(game.to_move)))
        for seat, player in enumerate(game.state.players):
            steps = steps_of(game, seat, game.names[seat])
            summary = summary_of(game, seat, {at: verdict(game.history[at]) for at in steps})
            returns = [f for at in steps for f in game.facts(at) if isinstance(f, Returned)]
            levels = [CARDS[card].level for card in player.cards]
            assert (
                summary.own
                == summary.master
                == [
                    sum(game.history[at].verb == "reserve" for at in steps),
                    sum(sum(fact.tokens) for fact in returns),
                    *map(levels.count, (1, 2, 3)),
                    len(player.nobles),
                ]
            )
            assert summary.moves["phase.middle"] == sum(
                10 <= next(game.steps(at))[0].turn // 2 < 20 for at in steps
            )
            totals = [total + count for total, count in zip(totals, summary.own)]
    assert all(totals)


def test_a_move_belongs_to_its_phase_its_kind_and_the_habits_in_which_it_differs():
    game = Game(["Ann", "Ben"], seed=1)
    for move in ("take WUG", "take WUG", "reserve deck1", "take WUG", "take RR"):
        game.play(move)
    verdicts = {
        0: verdict("reserve deck2", 0.1, "mistake"),
        2: verdict("take RR", 0.01),
        4: verdict("take RR", mark="forced"),
    }
    summary = summary_of(game, 0, verdicts)
    assert (summary.rivals, summary.moves["all"]) == (["Ben"], 2)
    assert summary.losses == {
        "all": 0.11,
        "phase.opening": 0.11,
        "kind.take": 0.1,
        "less.reserves": 0.1,
        "kind.reserve": 0.01,
        "more.reserves": 0.01,
    }
    assert [(slip.step, slip.turn, slip.is_fault) for slip in summary.slips] == [(0, 1, True)]


def test_the_moves_of_a_bot_that_took_over_are_not_the_players():
    game = Game(["Ann", "Ben"], seed=1)
    for step in range(4):
        game.play("reserve deck1")
        if step == 0:
            give_to_bot(game, 0, "replaced", "novice")
    assert (steps_of(game, 0, "ANN"), steps_of(game, 0, "Novice")) == ([0], [2])


def test_with_expansions_the_habits_count_every_step_of_a_turn():
    game = whole_game()
    steps = steps_of(game, 0, "Ann")
    summary = summary_of(game, 0, {at: verdict(game.history[at]) for at in steps})
    facts = [fact for at in steps for fact in game.facts(at)]
    levels = [ALL_CARDS[f.card].level for f in facts if isinstance(f, Bought | TookFree)]
    returned = sum(sum(fact.tokens) for fact in facts if isinstance(fact, Returned))
    assert summary.own[1:5] == [returned, *map(levels.count, (1, 2, 3))]
    assert summary.moves["kind.choice"] and summary.moves["kind.stronghold"]
