"""What follows from a view by the rules of the expansions, worked out for the page."""

from collections.abc import Sequence

from splendor.display.captions import city_lack
from splendor.rules.expansions import orient
from splendor.rules.expansions.strongholds import in_stock
from splendor.rules.payments import Payment, all_gold, gold_worth, payment_worth
from splendor.rules.pieces import ALL_CARDS, LETTERS, NO_TOKENS
from splendor.rules.position import Player, face_up
from splendor.rules.state import View
from splendor.server.schemas import CityProgress, Move, Obstacle, Standing


def standing_of(view: View, seat: int) -> Standing:
    player = view.players[seat]
    return {
        "cards": dict(zip(LETTERS, player.card_counts)),
        "gold": all_gold(player),
        "gold_worth": gold_worth(player),
        "strongholds": in_stock(view, seat) if "strongholds" in view.rules.expansions else 0,
        "cities": [_progress(city, player) for city in view.cities],
    }


def _progress(city: int, player: Player) -> CityProgress:
    points, cards, of_a_kind = city_lack(city, player)
    return {
        "city": city,
        "points": points,
        "cards": dict(zip(LETTERS, cards)),
        "any": of_a_kind,
        "met": not (points or any(cards) or of_a_kind),
    }


def obstacles(view: View) -> dict[str, Obstacle]:
    """Says what, other than a lack of gems, keeps the viewing seat from buying each card."""
    if view.seat is None:
        return {}
    me = view.players[view.seat]
    closed = {each.card for each in view.strongholds if each.seat != view.seat}
    found: dict[str, Obstacle] = {}
    for card in (card for card in (*face_up(view), *me.reserved) if card > 0):
        gem = ALL_CARDS[card].discard
        if card in closed:
            found[str(card)] = "stronghold"
        elif not orient.may_gain(me, card):
            found[str(card)] = "nothing_to_copy"
        elif gem is not None and not orient.discard_prices(me, gem):
            found[str(card)] = "too_few_cards"
    return found


def marking_equivalents(moves: Sequence[Move], player: Player) -> list[Move]:
    """Gives `same_as` to each purchase that differs from an earlier one only in cards' ids."""
    first: dict[object, str] = {}
    marked = []
    for move in moves:
        if "discard" in move:
            lost = payment_worth(player, Payment(NO_TOKENS, tuple(move["discard"])))
            same = first.setdefault((move["card"], move["tokens"], lost), move["move"])
            move = move if same == move["move"] else {**move, "same_as": same}
        marked.append(move)
    return marked
