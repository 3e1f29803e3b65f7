from xml.etree import ElementTree

from splendor import Game


def test_a_game_shows_its_board_and_no_blind_reserve():
    game = Game(["<b>Ann\x1b", "Ben"], seed=7)
    game.play("reserve deck2")
    drawn = "".join(f"{text} " for text in ElementTree.fromstring(game._repr_html_()).itertext())
    for shown in (str(game), drawn):
        assert all(f"#{card} " in shown for row in game.state.market for card in row)
        assert f"#{game.state.players[0].reserved[0]}" not in shown
        assert "<b>Ann?" in shown and "unseen" in shown
    game.resign(1)
    assert "Ben resigned" in str(game) and "Ben resigned" in game._repr_html_()


def test_resigning_leaves_the_round_as_it_was():
    game = Game(seed=7)
    for move in ("take WUG", "take WUG"):
        game.play(move)
    game.resign(0)
    assert str(game).startswith("Round 2,")
