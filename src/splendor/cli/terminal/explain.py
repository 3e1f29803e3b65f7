"""Explains a card, a noble, a city, a trading post or a whole expansion in a few sentences."""

import re

from splendor.cli.inputs import BadInput
from splendor.rules import nouns
from splendor.rules.expansions import posts
from splendor.rules.pieces import ALL_CARDS, CITIES, NOBLES, Effect, Tokens
from splendor.rules.spelling import fold
from splendor.rules.state import View
from splendor.rules.words import SINGULAR, counted, describe, listed, quoted

EXPANSIONS = {
    "cities": "Cities take the place of the nobles, and points alone end nothing. When a player "
    "ends a turn with both the points and the cards of a city, the round is played to its end. "
    "Among those who meet a city, the most points win.",
    "posts": "A player who ends a turn with the cards for a trading post gains it, one post a "
    "turn. It costs nothing, every player may have it, and its power lasts for the whole game.",
    "orient": "The Orient adds two cards to each level, from decks of their own. They are bought "
    "and reserved like any card, and each has an effect when it is bought or taken free. "
    "'reserve orient2' reserves one blind.",
    "strongholds": "After each purchase you put one of your three strongholds (^) on a face-up "
    "card, from your stock or from another card, or else remove an opponent's that stands alone. "
    "Only its owner may buy or reserve a card under a stronghold. With all three on one card, "
    "you may buy it after your action, at its usual price. That is a conquest.",
}
_POWERS = {
    posts.GEM_AFTER_PURCHASE: "After each purchase, its owner takes one gem from the bank.",
    posts.GEM_AFTER_PAIR: "After taking two of one gem, its owner takes one of another.",
    posts.DOUBLE_GOLD: "Each gold that its owner pays stands in for two of one gem.",
    posts.TWO_CARDS: "When reserving from a deck, its owner sees the top two cards, keeps one, "
    "and puts the other under the deck.",
    posts.POINTS_FOR_POSTS: "It is worth one point for each post that its owner has, itself too.",
}
_COPY = "Only a player who has a bonus may buy it. It becomes a card of one of their gems for good."
_EFFECTS: dict[Effect | None, str] = {
    None: "Its bonus makes later cards cheaper by one {gem}.",
    "gold": "It has no bonus. In a later purchase it may be given up to pay as two gold.",
    "copy": _COPY,
    "double": "It gives two {gem} bonuses, but counts as one card for nobles, posts and cities.",
    "copy_take1": f"{_COPY} Then they take a face-up level 1 card for free.",
    "take2": "It gives one {gem} bonus, and its buyer takes a face-up level 2 card for free.",
    "discard": "It gives one {gem} bonus. The two cards leave the game with their points and "
    "bonuses, and copies must go first. Neither bonuses nor gold lower this price.",
}


def explain(typed: str, view: View) -> list[str]:
    """Returns a paragraph for each piece that a text such as "101" or "post 3" names."""
    text = " ".join(fold(typed).replace("#", " ").split()).removeprefix("the ")
    text = text.removeprefix("trading ")
    if found := re.fullmatch(r"(card|noble|city|post|) ?([0-9]{1,9})", text):
        kind, id = found[1] or "card", int(found[2])
        pieces, told = {
            "card": (ALL_CARDS, _card),
            "noble": (NOBLES, _noble),
            "city": (CITIES, _city),
            "post": (posts.POSTS, _post),
        }[kind]
        if id not in pieces:
            raise BadInput(f"there is no {kind} {id}; they go from 1 to {len(pieces)}")
        return [told(id)]
    if cities := [city for city in view.cities if CITIES[city].name.lower() == text]:
        return [*map(_city, cities)]
    if text in ("city", "cities"):
        return [EXPANSIONS["cities"], *map(_city, view.cities)]
    if text in ("post", "posts"):
        return [EXPANSIONS["posts"], *map(_post, posts.POSTS)]
    if text in ("stronghold", "strongholds", "conquest", "^"):
        return [EXPANSIONS["strongholds"]]
    if text == "orient":
        return [EXPANSIONS["orient"]]
    if text in ("noble", "nobles") and view.nobles:
        return [*map(_noble, view.nobles)]
    asked = f"there is no piece {quoted(typed)}; " if text else ""
    raise BadInput(f"{asked}write {listed(map(repr, examples(view)), 'or')}")


def examples(view: View) -> list[str]:
    """Returns a command for each kind of piece in this game."""
    expansions = view.rules.expansions
    pieces = ["101" if "orient" in expansions else "47"]
    pieces += [f"city {view.cities[0]}" if view.cities else "noble 3"]
    pieces += ["post 3"] * ("posts" in expansions)
    pieces += [name for name in ("orient", "strongholds") if name in expansions]
    return [f"explain {piece}" for piece in pieces]


def _card(id: int) -> str:
    card = ALL_CARDS[id]
    price = describe(card.cost) if card.discard is None else f"two {SINGULAR[card.discard]} cards"
    effect = _EFFECTS[card.effect].format(gem="" if card.bonus is None else SINGULAR[card.bonus])
    return f"Card {id} is {nouns.card(id)}, and costs {price}. {effect}"


def _noble(id: int) -> str:
    noble = NOBLES[id]
    needs = listed(_cards(noble.needs))
    return f"Noble {id} is worth {noble.points} points, and visits the first player with {needs}."


def _city(id: int) -> str:
    city = CITIES[id]
    needs = [f"{city.points} points", *_cards(city.needs)]
    if city.any:
        needs.append(f"{city.any} cards of any one {'other ' * any(city.needs)}gem")
    return f"City {id}, {city.name}, asks for at least {listed(needs)}."


def _post(id: int) -> str:
    return f"Trading post {id} asks for {listed(_cards(posts.POSTS[id]))}. {_POWERS[id]}"


def _cards(needs: Tokens) -> list[str]:
    return [counted(count, f"{gem} card") for count, gem in zip(needs, SINGULAR) if count]
