"""Says why a move is refused, where the rule that it breaks belongs to an expansion."""

from splendor.messages import Listing, Message, all_of, one_of
from splendor.rules import nouns
from splendor.rules.expansions import orient, posts, strongholds
from splendor.rules.expansions.orient import DISCARD_PRICE, GOLD_ON_A_CARD, Copy, TakeFree
from splendor.rules.expansions.posts import POSTS, Keep, TakeGem, TakePost
from splendor.rules.expansions.strongholds import MoveStronghold, PlaceStronghold, RemoveStronghold
from splendor.rules.moves import Buy, Move, Reserve, ReserveBlind, Take
from splendor.rules.payments import all_gold, can_buy, gold_worth, usual_payment
from splendor.rules.pieces import ALL_CARDS, DECKS, GOLD, ORIENT_CARDS, ORIENT_DECKS, lacking
from splendor.rules.position import AnyPosition, Player, face_up, for_sale, open_cards
from splendor.rules.turn import legal_moves

_EXPANSION_OF = {
    kind: name
    for name, module in (("posts", posts), ("orient", orient), ("strongholds", strongholds))
    for kind in module.KINDS
}
_NEW_STEPS = {kind.step for kind in _EXPANSION_OF}


def expansion_refusal(position: AnyPosition, move: Move) -> Message | None:
    """Returns None if a rule of the base game explains the refusal."""
    if absent := _absent(position, move):
        return absent
    if not move.is_for(position.step):
        return _wrong_step(position, move)
    player = position.player
    match move:
        case Take(tokens) if posts.GEM_AFTER_PAIR in player.posts and sorted(tokens)[-3:] == [
            0,
            1,
            2,
        ]:
            return Message("rules.pair_then_gem")
        case Buy(card) if position.step == "conquest" and card != _conquest(position):
            return Message("rules.conquest_other_card", card=_conquest(position))
        case Buy(card) | Reserve(card) if _is_closed(position, card):
            return Message("rules.closed", card=card)
        case Buy(card) if card in for_sale(position):
            return _bad_purchase(player, move)
        case Copy(colour) if colour == GOLD:
            return Message("rules.copy_gold", choices=_gems(position))
        case Copy(colour):
            return Message("rules.copy_unowned", gem=nouns.gem(colour), choices=_gems(position))
        case TakeGem(colour) if colour == GOLD:
            return Message("rules.take_gold")
        case TakeGem(colour) if colour == position.pair:
            return Message("rules.gem_of_the_pair", choices=_gems(position))
        case TakeGem(colour):
            return Message("rules.take_empty", gems=nouns.gems(colour))
        case TakePost(post) if post in player.posts:
            return Message("rules.post_owned", post=post, choices=_posts(position))
        case TakePost(post) if post in POSTS:
            short = nouns.tokens(lacking(POSTS[post], player.card_counts))
            return Message("rules.post_unmet", post=post, short=short, choices=_posts(position))
        case Keep():
            return Message("rules.keep_offered")
        case TakeFree(card) if card not in face_up(position):
            return Message("rules.not_face_up", card=card)
        case TakeFree(card) if ALL_CARDS[card].level != orient.free_level(player):
            return Message("rules.free_level", card=card, level=orient.free_level(player))
        case TakeFree(card):
            return Message("rules.closed", card=card)
        case PlaceStronghold() | MoveStronghold() | RemoveStronghold():
            return _bad_stronghold(position, move)
    return None


def _absent(position: AnyPosition, move: Move) -> Message | None:
    """Refuses a move, card or deck of an expansion that is not in play."""
    expansions = position.rules.expansions
    if (needed := _EXPANSION_OF.get(type(move))) and needed not in expansions:
        return Message(f"rules.without.{needed}", move=str(move))
    if "orient" not in expansions:
        if (card := move.named_card) and card in ORIENT_CARDS:
            return Message("rules.orient_card", card=card)
        is_orient_deck = isinstance(move, ReserveBlind) and DECKS.get(move.deck) in ORIENT_DECKS
        if is_orient_deck or (isinstance(move, Buy) and move.discard):
            return Message("rules.without.orient", move=str(move))
    if move.step == "noble" and "cities" in expansions:
        return Message("rules.no_nobles")
    return None


def _wrong_step(position: AnyPosition, move: Move) -> Message | None:
    match position.step:
        case "keep":
            return Message("rules.keep_first")
        case "copy":
            return Message("rules.copy_first", choices=_gems(position))
        case "free":
            level = orient.free_level(position.player)
            return Message("rules.free_first", level=level, example=_example(position))
        case "stronghold":
            return Message("rules.stronghold_first", example=_example(position))
        case "gem":
            return Message("rules.gem_first", example=_example(position))
        case "conquest":
            return Message("rules.conquest_first", card=_conquest(position))
        case "post":
            return Message("rules.post_first", choices=_posts(position))
        case "action" if move.step in _NEW_STEPS:
            return Message(f"rules.not_due.{move.step}")
    return None


def _bad_purchase(player: Player, move: Buy) -> Message | None:
    card, (tokens, discard) = move.card, move.in_full(player)
    if not orient.may_gain(player, card):
        return Message("rules.copy_needs_bonus", card=card)
    for place, given in enumerate(discard):
        if given not in player.cards:
            return Message("rules.discard_unowned", card=given)
        if given in discard[:place]:
            return Message("rules.discard_twice", card=given)
    if (gem := ALL_CARDS[card].discard) is not None:
        return _bad_discard_price(player, move, gem)
    if others := [given for given in discard if given not in orient.GOLD_CARDS]:
        return Message("rules.discard_not_gold", card=card, given=others[0])
    if not can_buy(player, card):
        return _too_dear(player, card)
    price = player.price(card)
    if GOLD_ON_A_CARD * len(discard) > sum(price) + 1:
        return Message("rules.gold_wasted", card=card, price=nouns.tokens(price))
    if discard and usual_payment(player, card, discard)[GOLD] > player.tokens[GOLD]:
        return Message("rules.more_gold_cards", card=card, given=all_of(discard))
    if any(lacking(tokens, player.tokens)) or not (discard or gold_worth(player) > 1):
        return None
    code = "rules.pay_with_gold_cards" if discard else "rules.pay_with_double_gold"
    usual, paid = nouns.tokens(usual_payment(player, card, discard)), nouns.tokens(tokens)
    return Message(code, card=card, price=nouns.tokens(price), usual=usual, given=paid)


def _too_dear(player: Player, card: int) -> Message | None:
    missing, gold = nouns.tokens(player.missing(card)), all_gold(player)
    if gold and gold_worth(player) > 1:
        return Message("rules.too_dear_with_double_gold", card=card, missing=missing, gold=gold)
    if gold > player.tokens[GOLD]:
        return Message("rules.too_dear_with_gold_cards", card=card, missing=missing, gold=gold)
    return None


def _bad_discard_price(player: Player, move: Buy, colour: int) -> Message:
    card, gem, (tokens, discard) = move.card, nouns.gem(colour), move.in_full(player)
    if (owned := player.card_counts[colour]) < DISCARD_PRICE:
        return Message("rules.discard_too_few", card=card, gem=gem, owned=owned)
    if any(tokens):
        return Message("rules.discard_no_tokens", card=card, gem=gem)
    example = " ".join(map(str, ["discard", *orient.discard_prices(player, colour)[0]]))
    is_a_pair = [player.gem_of(given) for given in discard] == [colour] * DISCARD_PRICE
    code = "rules.discard_copies_first" if is_a_pair else "rules.discard_price"
    return Message(code, card=card, gem=gem, example=example)


def _bad_stronghold(
    position: AnyPosition, move: PlaceStronghold | MoveStronghold | RemoveStronghold
) -> Message:
    card, towers = move.card, {each.card: each for each in position.strongholds}
    own = [each.card for each in position.strongholds if each.seat == position.mover]
    match move:
        case PlaceStronghold() if not strongholds.in_stock(position, position.mover):
            return Message("rules.no_stock", example=_example(position))
        case MoveStronghold(source) if source not in own:
            return Message("rules.no_stronghold_there", card=source)
        case MoveStronghold(source) if source == card:
            return Message("rules.move_changes_card", card=card)
        case _ if card not in face_up(position):
            return Message("rules.not_face_up", card=card)
        case RemoveStronghold() if not _is_closed(position, card):
            return Message("rules.nothing_to_remove", card=card)
        case RemoveStronghold():
            return Message("rules.not_alone", card=card, towers=towers[card].towers)
    return Message("rules.occupied", card=card)


def _is_closed(position: AnyPosition, card: int) -> bool:
    return card in face_up(position) and card not in open_cards(position)


def _conquest(position: AnyPosition) -> int:
    return strongholds.conquerable(position)[0]


def _example(position: AnyPosition) -> str:
    return str(legal_moves(position)[0])


def _gems(position: AnyPosition) -> Listing:
    moves = legal_moves(position)
    return one_of(nouns.gem(move.colour) for move in moves if isinstance(move, Copy | TakeGem))


def _posts(position: AnyPosition) -> Listing:
    return one_of(map(nouns.post, posts.eligible_posts(position.player)))
