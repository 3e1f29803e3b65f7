"""Short captions for the pieces of the expansions, which the text board and the picture share."""

from splendor.rules.expansions import orient, posts
from splendor.rules.expansions.cities import cards_lacking, points_lacking
from splendor.rules.expansions.strongholds import in_stock
from splendor.rules.pieces import (
    ALL_CARDS,
    CITIES,
    LETTERS,
    ORIENT_DECKS,
    Effect,
    Tokens,
    deck_of,
    minus,
    tokens_of,
)
from splendor.rules.position import Player
from splendor.rules.state import View
from splendor.rules.words import SINGULAR, counted

EFFECTS: dict[Effect | None, str] = {
    "gold": "pays as 2 gold",
    "copy": "copies a bonus",
    "double": "2 bonuses",
    "copy_take1": "+free level 1",
    "take2": "+free level 2",
}
POWERS = {
    posts.GEM_AFTER_PURCHASE: "gem after a buy",
    posts.GEM_AFTER_PAIR: "gem after a pair",
    posts.DOUBLE_GOLD: "gold pays 2",
    posts.TWO_CARDS: "draw 2, keep 1",
    posts.POINTS_FOR_POSTS: "1pt for each post",
}


def counts(tokens: Tokens) -> str:
    """Returns a text such as "2U 1R"."""
    return " ".join(f"{count}{letter}" for count, letter in zip(tokens, LETTERS) if count)


def kind_of(card: int) -> str:
    """Returns a card's gem, or "gold" or "copy" for an Orient card that has none."""
    face = ALL_CARDS[card]
    if face.bonus is None:
        return "gold" if face.effect == "gold" else "copy"
    return SINGULAR[face.bonus]


def unseen(card: int) -> str:
    """Returns a text such as "level 2" or "level 2 Orient", for a card that is face down."""
    deck = deck_of(card)
    return f"level {deck.level}{' Orient' * (deck in ORIENT_DECKS)}"


def city_lack(city: int, player: Player) -> tuple[int, Tokens, int]:
    """Returns the points, the cards of named gems and the cards of a kind that a player lacks."""
    side, lack = CITIES[city], cards_lacking(city, player)
    named = tuple(count if need else 0 for count, need in zip(lack, side.needs))
    return points_lacking(city, player), named, sum(lack) - sum(named)


def holdings(view: View, seat: int) -> list[str]:
    """Lists what a player has of the expansions, other than plain cards."""
    player, parts = view.players[seat], list[str]()
    if player.posts:
        numbers = " ".join(f"#{post}" for post in player.posts)
        parts.append(f"post{'s' * (len(player.posts) > 1)} {numbers}")
    if gold := orient.gold_cards(player):
        parts.append(counted(len(gold), "gold card"))
    if player.copies:
        parts.append(f"copies {counts(tokens_of(gem for _, gem in player.copies))}")
    if any(doubles := minus(player.bonuses, player.card_counts)):
        parts.append(f"doubles {counts(doubles)}")
    if "strongholds" in view.rules.expansions and (stock := in_stock(view, seat)):
        parts.append(f"{counted(stock, 'stronghold')} in stock")
    return parts
