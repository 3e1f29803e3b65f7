"""Noun phrases for the pieces of the game, to use as the parameters of a `Message`."""

from functools import cache, lru_cache

from splendor.messages import Message, Param, all_of
from splendor.rules.pieces import ALL_CARDS, CITIES, Card, Tokens
from splendor.rules.words import SINGULAR


def gem(colour: int) -> Message:
    """Returns a phrase such as "ruby"."""
    return Message(f"common.gem.{SINGULAR[colour]}")


def gems(colour: int) -> Message:
    """Returns a phrase such as "rubies"."""
    return Message(f"common.gems.{SINGULAR[colour]}")


@lru_cache(maxsize=256)
def counted_gems(colour: int, count: int) -> Message:
    """Returns a phrase such as "2 rubies"."""
    return Message(f"common.counted.{SINGULAR[colour]}", count=count)


@lru_cache(maxsize=4096)
def tokens(counts: Tokens) -> Param:
    """Returns a phrase such as "2 sapphires and 1 ruby", or "nothing"."""
    parts = [counted_gems(colour, count) for colour, count in enumerate(counts) if count]
    return all_of(parts) if parts else Message("common.nothing")


@cache
def card(id: int) -> Message:
    """Returns a phrase such as "a level 2 ruby card worth 1 point"."""
    face = ALL_CARDS[id]
    level, bonus = face.level, kind(face)
    if face.points:
        return Message("common.scoring_card", card=id, level=level, gem=bonus, count=face.points)
    return Message("common.card", card=id, level=level, gem=bonus)


def numbered_card(id: int) -> Message:
    """Returns a phrase such as "card 47 (ruby, 1 point)", for players who type their moves."""
    face = ALL_CARDS[id]
    return Message("common.numbered_card", card=id, gem=kind(face), count=face.points)


def kind(face: Card) -> Message:
    """Returns what sort of card this is, such as "ruby", "double ruby" or "copy"."""
    if face.bonus is None:
        return Message("common.kind.gold" if face.effect == "gold" else "common.kind.copy")
    if face.effect is None:
        return gem(face.bonus)
    code = "common.kind.double" if face.effect == "double" else "common.kind.orient"
    return Message(code, gem=gem(face.bonus))


def city(id: int) -> Message:
    """Returns a city's name, such as "Madrid"."""
    return Message("common.city", city=id, name=CITIES[id].name)


def post(id: int) -> Message:
    """Returns a phrase such as "trading post 3"."""
    return Message("common.post", post=id)


def numbered_noble(id: int) -> Message:
    return Message("common.numbered_noble", noble=id)


def points(count: int) -> Message:
    return Message("common.points", count=count)


def cards(count: int) -> Message:
    return Message("common.cards", count=count)


def turns(count: int) -> Message:
    return Message("common.turns", count=count)


def nobles(count: int) -> Message:
    return Message("common.nobles", count=count)


def token_count(count: int) -> Message:
    """Returns a phrase such as "3 tokens"."""
    return Message("common.tokens", count=count)
