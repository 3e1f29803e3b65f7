import pytest
from helpers import MODES, player, position, random_game
from pydantic import TypeAdapter

from splendor import CARDS, NOBLES
from splendor.rules.pieces import LETTERS
from splendor.server.views.position import LogEntry, Position, log_entry, position_of


@pytest.mark.parametrize("mode", MODES[:8:2])
def test_positions_and_the_log_agree_with_the_rules(mode):
    shape, entry_shape = TypeAdapter(Position), TypeAdapter(LogEntry)
    for game in random_game(mode, seed=1):
        shown = position_of(game.view(game.to_move))
        assert shape.validate_python(shown, strict=True) == shown
        assert [move["move"] for move in shown["legal"]] == list(map(str, game.legal_moves()))
        assert not set(shown["refusals"]) & {move["move"] for move in shown["legal"]}
    for before, move, after in game.steps():
        entry = entry_shape.validate_python(log_entry(before, move, after), strict=True)
        old, new = before.players[entry["seat"]], after.players[entry["seat"]]
        if entry["verb"] != "box":
            moved = [abs(had - has) for had, has in zip(old.tokens, new.tokens)]
            assert [entry["tokens"].count(letter) for letter in LETTERS] == moved
        assert (entry["noble"] in NOBLES) == (old.nobles != new.nobles)


def test_a_position_says_why_not_and_what_is_missing():
    game = position(player(reserved=[5, 6, 7]), player(points=15), bank="WWWWUGGGGKKKK")
    shown = position_of(game.view(0))
    assert set(shown["refusals"]) == {"take R", "take Y", "take UU", "take RR", "reserve"}
    assert shown["refusals"]["take UU"] == "Two sapphires need a pile of four; it holds one."
    assert len(shown["missing"]) == 15 and len(shown["missing"]["5"]) == sum(CARDS[5].cost)
    assert shown["last_round"]
    assert position_of(game.view(1))["refusals"] == position_of(game.view(None))["missing"] == {}
