"""The route that tells a client about the pieces, bots and limits."""

from fastapi import APIRouter
from typing_extensions import TypedDict

from splendor import CARDS, NOBLES
from splendor.rules import variant
from splendor.rules.expansions.orient import DISCARD_PRICE, GOLD_ON_A_CARD
from splendor.rules.expansions.posts import POSTS
from splendor.rules.expansions.strongholds import STRONGHOLDS_EACH
from splendor.rules.pieces import BASE_NOBLES, CITIES, GEMS, LETTERS, ORIENT_CARDS, Effect
from splendor.server.context import Call
from splendor.server.infra.addresses import Share
from splendor.server.infra.limits import LONGEST_NAME
from splendor.server.schemas import Gem, GemCounts, Goal, LevelCounts, SoloLevel
from splendor.solo.odds import ODDS

router = APIRouter()


class Card(TypedDict):
    id: int
    level: int
    bonus: Gem
    points: int
    cost: GemCounts


class OrientCard(TypedDict):
    id: int
    level: int
    deck: int
    """A view shows an unseen card as minus this number."""
    bonus: Gem | None
    points: int
    cost: GemCounts
    effect: Effect
    discard: Gem | None
    """The whole price of a `discard` card is two cards of this gem."""


class City(TypedDict):
    """This is one side of a city's tile."""

    id: int
    tile: int
    name: str
    points: int
    needs: GemCounts
    any: int
    """It also needs this many cards of any single gem that `needs` does not name."""


class Post(TypedDict):
    id: int
    needs: GemCounts


class Noble(TypedDict):
    id: int
    points: int
    needs: GemCounts
    extra: bool
    """This is true for a noble that is drawn only under the house rule `extra_nobles`."""


class Limits(TypedDict):
    name: int
    tokens: int
    hand: int
    bonus_goal: int
    strongholds: int
    gold_on_a_card: int
    discard_price: int


class Odds(TypedDict):
    """These are the shares of `deals` won by the solver, which sees the decks, and by a bot."""

    level: SoloLevel
    goal: Goal
    winnable: bool
    solver: float
    bot: float
    deals: int


class About(TypedDict):
    cards: list[Card]
    """These are the base game's 90. The ids of `orient_cards` follow on from theirs."""
    nobles: list[Noble]
    orient_cards: list[OrientCard]
    cities: list[City]
    posts: list[Post]
    bots: list[str]
    """The built-in bots come first, from the weakest up, and then those that this server adds."""
    share: Share
    limits: Limits
    solo_turns: LevelCounts
    """At each solo level, the tokens last for this many turns."""
    odds: list[Odds]
    """This lists only the odds that have been measured, under the standard rules."""


def _letter(gem: int | None) -> str | None:
    return None if gem is None else LETTERS[gem]


@router.get("/about")
async def about(call: Call) -> About:
    """Get the pieces, bots and limits, and the address that links to this server use."""
    return {
        "cards": [
            {
                "id": card.id,
                "level": card.level,
                "bonus": LETTERS[card.bonus],
                "points": card.points,
                "cost": dict(zip(LETTERS, card.cost)),
            }
            for card in CARDS.values()
            if card.bonus is not None
        ],
        "nobles": [
            {
                "id": noble.id,
                "points": noble.points,
                "needs": dict(zip(LETTERS, noble.needs)),
                "extra": noble.id not in BASE_NOBLES,
            }
            for noble in NOBLES.values()
        ],
        "orient_cards": [
            {
                "id": card.id,
                "level": card.level,
                "deck": card.deck,
                "bonus": _letter(card.bonus),
                "points": card.points,
                "cost": dict(zip(LETTERS, card.cost)),
                "effect": card.effect,
                "discard": _letter(card.discard),
            }
            for card in ORIENT_CARDS.values()
            if card.effect
        ],
        "cities": [
            {
                "id": city.id,
                "tile": city.tile,
                "name": city.name,
                "points": city.points,
                "needs": dict(zip(LETTERS, city.needs)),
                "any": city.any,
            }
            for city in CITIES.values()
        ],
        "posts": [{"id": id, "needs": dict(zip(LETTERS, needs))} for id, needs in POSTS.items()],
        "bots": call.services.bots,
        "share": call.services.site.share,
        "limits": {
            "name": LONGEST_NAME,
            "tokens": variant.TOKEN_LIMIT,
            "hand": variant.HAND_LIMIT,
            "bonus_goal": variant.BONUS_GOAL,
            "strongholds": STRONGHOLDS_EACH,
            "gold_on_a_card": GOLD_ON_A_CARD,
            "discard_price": DISCARD_PRICE,
        },
        "solo_turns": {
            level: each * len(GEMS) + variant.GOLD_TOKENS
            for level, each in variant.GEMS_BY_SOLO_LEVEL.items()
        },
        "odds": [
            {
                "level": level,
                "goal": goal,
                "winnable": kind == "winnable",
                "solver": odds.solver,
                "bot": odds.bot,
                "deals": odds.deals,
            }
            for (level, goal), kinds in ODDS.items()
            for kind, odds in kinds.items()
        ],
    }
