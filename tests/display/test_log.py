"""The sentences of the log and of verdicts, whose codes are put together at run time."""

import pytest
from helpers import player, position, tokens

from splendor import Game
from splendor.display.log import describe, verdict
from splendor.rules import facts, nouns
from splendor.rules.game import Termination
from splendor.rules.handovers import give_to_bot
from splendor.rules.pieces import DECKS


@pytest.mark.parametrize(
    ("fact", "ids", "told"),
    [
        (facts.Took(tokens("WRK")), False, "took 1 diamond, 1 ruby and 1 onyx"),
        (facts.Reserved(28, False, False), False, "reserved a level 1 ruby card"),
        (
            facts.Reserved(28, False, True),
            True,
            "reserved card 28 (ruby, 0 points) and took a gold",
        ),
        (facts.Reserved(43, True, False), True, "reserved a level 2 card blind"),
        (facts.Reserved(43, True, True), False, "reserved a level 2 card blind and took a gold"),
        (facts.Bought(28, tokens("")), False, "bought a level 1 ruby card for nothing"),
        (facts.Bought(43, tokens("YY")), True, "bought card 43 (diamond, 2 points) for 2 gold"),
        (facts.Passed(), False, "had to pass"),
        (facts.Returned(tokens("UU")), False, "returned 2 sapphires"),
        (facts.NobleCame(3), False, "won a noble"),
        (facts.NobleCame(3), True, "won noble 3"),
        (facts.Boxed(2), False, "boxed 1 emerald"),
        (facts.Reserved(101, True, False), True, "reserved a level 2 Orient card blind"),
        (
            facts.Reserved(-6, True, True),
            True,
            "reserved a level 3 Orient card blind and took a gold",
        ),
        (facts.CityMet(13), False, "met the demands of Delhi"),
        (facts.TookPost(3), False, "gained trading post 3"),
        (facts.TookGem(3, 1), False, "took 1 ruby with trading post 1"),
        (facts.Looked(2, False), True, "drew two level 2 cards"),
        (facts.Looked(2, True), True, "drew two level 2 cards and took a gold"),
        (facts.Looked(4, False), True, "drew two level 1 Orient cards"),
        (facts.Looked(4, True), True, "drew two level 1 Orient cards and took a gold"),
        (facts.Copied(91, 2), False, "chose emerald for the copy card"),
        (facts.TookFree(28), False, "took a level 1 ruby card for free"),
        (facts.PlacedStronghold(28, None), False, "placed a stronghold on a level 1 ruby card"),
        (
            facts.PlacedStronghold(28, 43),
            True,
            "moved a stronghold from card 43 (diamond, 2 points) to card 28 (ruby, 0 points)",
        ),
        (
            facts.RemovedStronghold(28, 1),
            False,
            "removed an opponent's stronghold from a level 1 ruby card",
        ),
        (facts.Declined(), False, "declined a conquest"),
    ],
)
def test_each_fact_is_told_of_a_player_and_to_the_reader(fact, ids, told):
    for name in ("Ann", None):
        sentences = describe([fact, facts.Drew(1, 5)], name, ids)
        assert list(map(str, sentences)) == [f"{name or 'You'} {told}."]


@pytest.mark.parametrize(("is_conquest", "verb"), [(False, "bought"), (True, "conquered")])
def test_a_purchase_names_all_that_was_given_for_it(is_conquest, verb):
    card, gold = nouns.card(43), nouns.card(96)
    prices = {
        ("R", ()): "for 1 ruby",
        ("", (96,)): f"by giving up {gold}",
        ("R", (96,)): f"for 1 ruby and gave up {gold}",
    }
    for (paid, discarded), price in prices.items():
        for name in ("Ann", None):
            [told] = describe([facts.Bought(43, tokens(paid), discarded, is_conquest)], name)
            assert str(told) == f"{name or 'You'} {verb} {card} {price}."


@pytest.mark.parametrize("deck", DECKS.values())
def test_every_card_kept_from_a_deck_is_told_alike(deck):
    for name in ("Ann", None):
        [told] = {describe([facts.Kept(card)], name, ids=True)[0] for card in deck.cards}
        assert f"reserved one level {deck.level} " in str(told)


@pytest.mark.parametrize(
    ("rival", "told"),
    [
        (player(points=20), "who met the demands of Delhi and has 14 points."),
        (player(points=14), "who met the demands of Delhi and has 14 points."),
        (player("", "UUUGGGG", points=13), "with 14 points, the most among those who met a city."),
        (player("", "UUUGGGG", points=14, cards=1), "who bought fewer cards: 0 against 1."),
    ],
)
def test_with_cities_a_winner_is_compared_only_with_those_who_met_one(rival, told):
    game = position(player("", "UUUGGGG", points=14), rival, turn=1, cities=(13,), nobles=())
    game.play("take WUG")
    assert str(verdict(game)).endswith(f" goes to Ann, {told}")


@pytest.mark.parametrize(
    ("cause", "verb"),
    [("resignation", "resigned"), ("timeout", "ran out of time"), ("forfeit", "forfeited")],
)
def test_an_early_end_is_told_to_each_reader(cause, verb):
    duel, solo = Game(["Player", "Player"]), Game.solo(name="Player")
    for game in (duel, solo):
        game.terminate(Termination(cause, 0))
    assert [str(verdict(duel, reader)) for reader in (None, 0, 1)] == [
        f"Player {verb}, so the win goes to Player.",
        f"You {verb}, so the win goes to Player.",
        f"Player {verb}, so the win goes to you.",
    ]
    assert [str(verdict(solo, seat)) for seat in (None, 0)] == [f"Player {verb}.", f"You {verb}."]


@pytest.mark.parametrize(
    ("rival", "told"),
    [
        (player(), "The win goes to you, with 15 points."),
        (player(points=15, cards=1), "The tie at 15 points goes to you, who bought fewer cards: 0"),
        (player(points=15), "You share the win with Ben, level on 15 points and 0 cards."),
    ],
)
def test_only_a_winner_who_gave_no_name_is_addressed_as_you(rival, told):
    game = position(player(points=15), rival, turn=1)
    game.play("take WUG")
    assert verdict(game, 0) == verdict(game)
    game.names[0] = "Player"
    assert str(verdict(game, 0)).startswith(told)


def test_a_reader_who_left_is_not_told_that_the_bots_win_is_theirs():
    game = position(player(points=15), player(), player(), turn=2)
    game.names[0] = "Player"
    give_to_bot(game, 0, "replaced", "novice")
    game.play("take WUG")
    assert str(verdict(game, 0)) == "The win goes to Novice, with 15 points. You left the game."
