"""A refusal names the rule of the expansion."""

import pytest
from expansion_positions import ALL, owner, played, table

from splendor import IllegalMove

BASE = table("")
TOWERS = [(1, 1, 1), (3, 1, 2), (71, 0, 1)]
PLACING = played(table(ALL, owner("UUU"), towers=TOWERS), "buy 2")
CONQUERING = played(table(ALL, owner("UURRK"), towers=[(2, 0, 3)]), "take WUG")
COPYING = played(table(ALL, owner("WWWRR", "GK")), "buy 91")
FREE = played(table(ALL, owner("UUUUUUGGGR", reserved=[116]), towers=[(41, 1, 1)]), "buy 116")
PAIR = played(table(ALL, owner(posts=[2]), bank="RRRRUKY"), "take RR")
POSTS = played(table(ALL, owner(gems="WWKKKGGGGG", posts=[5])), "take WUG")
KEEPING = played(table(ALL, owner(posts=[4])), "reserve deck1")
GOLD = table(ALL, owner("UUY", "W", [96, 97, 98]))
DISCARDING = table(ALL, owner("Y", "UUK", copies={93: "U"}, reserved=[13]))

REFUSALS = [
    (BASE, "buy 91", "belongs to the expansion The Orient; in this game, cards go from 1 to 90"),
    (BASE, "reserve orient2", "needs the expansion The Orient"),
    (BASE, "buy 2 discard 9", "needs the expansion The Orient"),
    (BASE, "copy R", "needs the expansion The Orient"),
    (BASE, "place 1", "needs the expansion Strongholds"),
    (table("orient"), "gem R", "needs the expansion Trading Posts"),
    (table("cities"), "noble 3", "has no nobles"),
    (table(ALL), "keep 5", "only after reserving from a deck with trading post 4"),
    (table(ALL), "copy R", "just after gaining a copy card"),
    (table(ALL), "free 1", "an Orient card that brings one"),
    (table(ALL), "move 1 2", "only after a purchase"),
    (table(ALL), "gem R", "after a purchase with trading post 1"),
    (table(ALL), "decline", "all three of your strongholds"),
    (table(ALL), "post 2", "only when you have the cards for several"),
    (table(ALL, decks=((),) * 6), "reserve orient2", "the level 2 Orient deck is empty"),
    (table(ALL, owner("RRK"), towers=TOWERS), "buy 1", "under an opponent's stronghold"),
    (table(ALL, towers=TOWERS), "reserve 3", "under an opponent's stronghold"),
    (PLACING, "take WUG", "you must place, move or remove a stronghold"),
    (PLACING, "place 1", "an opponent's stronghold stands on card 1"),
    (PLACING, "place 2", "card 2 is not face up"),
    (PLACING, "move 1 4", "you have no stronghold on card 1"),
    (PLACING, "move 71 71", "must move to another card"),
    (PLACING, "remove 3", "stands alone can be removed, and card 3 has two"),
    (PLACING, "remove 71", "no opponent's stronghold stands on card 71"),
    (played(table(ALL, owner("UUU"), towers=[(1, 0, 3)]), "buy 2"), "place 3", "all three"),
    (CONQUERING, "buy 1", "a conquest buys only card 2"),
    (CONQUERING, "buy 2 pay UUR", "payment is exact"),
    (CONQUERING, "pass", "first conquer card 2 with 'buy 2', or say 'decline'"),
    (table(ALL, owner("WWWRR")), "buy 91", "must first own a card with a bonus"),
    (COPYING, "place 1", "first choose the gem of your copy card: emerald or onyx"),
    (COPYING, "copy R", "you own no ruby card"),
    (COPYING, "copy Y", "gold is none"),
    (FREE, "place 1", "first take a free level 2 card"),
    (FREE, "free 1", "must be of level 2"),
    (FREE, "free 41", "under an opponent's stronghold"),
    (FREE, "free 45", "not face up"),
    (table(ALL, owner(posts=[2])), "take RRU", "take the two gems first"),
    (PAIR, "pass", "first take the gem that your trading post gives, as in 'gem U'"),
    (PAIR, "gem R", "another colour than the two; choose sapphire or onyx"),
    (PAIR, "gem W", "the bank has no diamonds"),
    (PAIR, "gem Y", "gold cannot be taken"),
    (POSTS, "pass", "first choose trading post 2 or trading post 4"),
    (POSTS, "post 5", "you already have trading post 5"),
    (POSTS, "post 1", r"cards that you lack \(3 rubies\)"),
    (KEEPING, "pass", "first keep one of the two cards"),
    (KEEPING, "keep 7", "only one of the two cards that you drew"),
    (KEEPING, "keep -1", "only one of the two cards that you drew"),
    (GOLD, "buy 2 discard 99", "you do not own card 99"),
    (GOLD, "buy 2 discard 96 96", "only once"),
    (GOLD, "buy 2 discard 5", "only gold cards help"),
    (GOLD, "buy 2 discard 96 97 98", "at most one gold of your gold cards may go unused"),
    (GOLD, "buy 2 pay UU discard 96", "so add 1 sapphire to those cards, not 2 sapphires"),
    (GOLD, "buy 2 pay U discard 96 97", "so add nothing to those cards"),
    (GOLD, "buy 43 discard 96", "needs more of your gold cards than 96"),
    (GOLD, "buy 71", "with your gold cards, covers only 7"),
    (GOLD, "buy 2 discard 4 gold cards", "you own 3 gold cards"),
    (table(ALL, owner("RY", posts=[3])), "buy 1", "each covers at most two of one gem"),
    (table(ALL, owner("UUUY", posts=[3])), "buy 2 pay Y", "covers one or two of one gem"),
    (DISCARDING, "buy 112", "two of your onyx cards, whatever your bonuses and gold; you own one"),
    (DISCARDING, "buy 111 pay Y", "and no tokens"),
    (DISCARDING, "buy 111 discard 9 10", "copies of sapphire must be given up first"),
    (DISCARDING, "buy 111 discard 33 93", "exactly two of your sapphire cards"),
    (DISCARDING, "buy 111 discard 13 93", "you do not own card 13"),
]


@pytest.mark.parametrize(("game", "move", "reason"), REFUSALS)
def test_a_refusal_names_its_rule(game, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        game.play(move)


@pytest.mark.parametrize("move", ["buy N", "reserve N", "keep N", "place N", "buy 2 discard N"])
def test_a_refusal_tells_no_kept_card_from_one_put_back_or_never_drawn(move):
    game = played(table(ALL, owner(posts=[4]), owner("UUU")), "reserve deck1", "keep 5")
    reasons = set()
    for card in "567":
        with pytest.raises(IllegalMove) as refusal:
            game.play(move.replace("N", card))
        reasons.add(str(refusal.value).replace(card, "N"))
    assert len(reasons) == 1
