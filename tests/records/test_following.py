import io
from types import SimpleNamespace

import pytest
from helpers import MODES, random_game

from splendor import IllegalMove, dumps, loads, parse_move
from splendor.records.from_position import following
from splendor.records.from_position.draws import NO_CARD, as_drawn, cards_drawn
from splendor.records.from_position.game import PositionGame
from splendor.records.from_position.setup import Setup
from splendor.server.tables.actions.playing import Moved


def entered(state, names):
    players = tuple(player._replace(cards=()) for player in state.players)
    setup = Setup(state.rules, state.turn, state.bank, state.market, state.nobles, players)
    return PositionGame(setup, names)


def followed(real, first):
    """From a step on, with each card named as it came."""
    game = entered(next(real.steps(first))[0], real.names)
    for step, move in enumerate(real.history[first:], first):
        drawn = as_drawn(cards_drawn(real.facts(step)))
        assert following.decks_to_name(game, move) or not drawn
        game.play_drawing(move, drawn or NO_CARD)
    return loads(dumps(game))


@pytest.mark.parametrize("seed", range(4))
def test_a_real_deck_may_run_out_sooner_or_later_than_the_guessed_one(seed):
    *_, real = random_game(MODES[5], seed)
    steps = [before for before, _, _ in real.steps()]
    empty = next(n for n, state in enumerate(steps) if None in state.market[0])
    while real.step_count > empty + 2:
        real.undo()
    first = next(n for n in range(empty - 14, empty) if steps[n].step == "action")
    game = followed(real, first)
    assert game.state.market == real.state.market and "draw none" in dumps(game)


def test_a_stored_table_is_replayed_from_its_events_whatever_the_stand_ins():
    *_, real = random_game(MODES[5], 0)
    steps = [before for before, _, _ in real.steps()]
    empty = next(n for n, state in enumerate(steps) if None in state.market[0])
    first = next(n for n in range(empty - 30, empty) if steps[n].step == "action")
    table = SimpleNamespace(game=entered(steps[first], real.names))
    for step, move in enumerate(real.history[first:], first):
        Moved(str(move), as_drawn(cards_drawn(real.facts(step)))).apply(table)
    assert (table.game.state.market, table.game.winners) == (real.state.market, real.winners)


def test_a_deck_that_was_followed_from_the_start_is_not_empty_early():
    game = entered(next(random_game(MODES[0], 1)).state, "AB")
    with pytest.raises(IllegalMove, match="cannot be empty yet"):
        game.play_drawing(parse_move(f"reserve {game.state.market[0][0]}"), NO_CARD)


def test_a_correction_keeps_the_turns_or_says_which_could_not_have_been():
    *_, (_, real) = zip(range(30), random_game(MODES[0], 2))
    game = followed(real, 0)
    game.headers.append(("Event", "Club"))
    wrong, right = game.state.market[2][0], following.possible_cards(game, 3)[0]
    record, history = dumps(game), game.history
    following.correct_card(game, wrong, right)
    assert (game.state.market[2][0], game.history) == (right, history)
    following.correct_card(game, right, wrong)
    assert dumps(game) == record
    with pytest.raises(IllegalMove, match=r"then turn \d+, by A, could not have been played"):
        following.correct_card(game, game.state.players[0].cards[0], 8)
    assert dumps(game) == record


def test_the_terminal_asks_for_each_card_and_makes_none_up(printed, monkeypatch, tmp_path):
    (tmp_path / "a.splendor").write_text(dumps(entered(next(random_game(MODES[0], 7)).state, "AB")))
    typed = [
        *("reserve 27", "47", "red", "cancel", "r 27", "red (3 white)"),
        *("reserve deck1", "unseen", "take WUG", "take WRK", "correct 23 to 24", "take WRK"),
        "buy white (2 red, 1 black)",
    ]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed)))
    shown = printed("play a.splendor --save b.splendor")
    assert "of another level" in shown and "that fits 6 cards" in shown
    assert "a level 1 card, unseen" in shown
    record = (tmp_path / "b.splendor").read_text()
    assert "row 1 shows 22 27 28 24" in record
    assert "1. reserve 27, draw 26\n2. reserve deck1, draw 1\n" in record and "6. buy 1\n" in record
