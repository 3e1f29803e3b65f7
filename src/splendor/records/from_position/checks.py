"""Checks that the pieces of a position fit the rules."""

from collections import Counter
from collections.abc import Sequence

from splendor.messages import all_of
from splendor.records.from_position.setup import (
    LATEST_ROUND,
    Setup,
    impossible,
    points_on_cards,
    tokens_not_held,
    unknown_bonuses,
)
from splendor.rules import nouns
from splendor.rules.deal import nobles_in_play
from splendor.rules.expansions import orient
from splendor.rules.expansions.cities import CITIES_IN_PLAY, cities_met
from splendor.rules.expansions.posts import POSTS, points_of
from splendor.rules.expansions.strongholds import STRONGHOLDS_EACH
from splendor.rules.pieces import (
    ALL_CARDS,
    BASE_DECKS,
    CARDS,
    CITIES,
    COLOURS,
    GEMS,
    NOBLES,
    Tokens,
    lacking,
    plus,
    tokens_of,
)
from splendor.rules.position import Player
from splendor.rules.turn import tokens_left
from splendor.rules.variant import HAND_LIMIT, TOKEN_LIMIT

CARDS_PER_GEM = len(CARDS) // len(GEMS)
_MOST_TOKENS_GAINED = 4
"""A turn can bring three tokens, and a conquest one more."""


def check(setup: Setup, names: Sequence[str]) -> None:
    """Raises `ValueError` for the first thing in the position that the rules do not allow."""
    if setup.turn not in range(LATEST_ROUND * len(names)):
        raise impossible("position.round", latest=LATEST_ROUND)
    _check_expansions(setup)
    _check_cards(setup)
    _check_nobles(setup)
    _check_cities(setup)
    _check_strongholds(setup, names)
    for seat, name in enumerate(names):
        _check_bought_cards(setup, seat, name)
        _check_limits(setup, seat, name)
        _check_earned(setup, setup.players[seat], name)
    _check_boxed(setup)
    _check_supply(setup)
    _check_not_over(setup, names)


def _check_expansions(setup: Setup) -> None:
    pieces = {
        "cities": setup.cities,
        "posts": any(player.posts for player in setup.players),
        "orient": setup.boxed or len(setup.market) > len(BASE_DECKS),
        "strongholds": setup.strongholds,
    }
    for expansion, is_used in pieces.items():
        if is_used and expansion not in setup.rules.expansions:
            raise impossible("position.no_expansion", expansion=expansion)


def _check_cards(setup: Setup) -> None:
    decks = setup.rules.decks
    for deck in decks:
        row = setup.market[deck.row] if deck.row < len(setup.market) else ()
        if len(row) != deck.face_up or not {*row} <= {None, *deck.cards}:
            code = "position.row" if deck in BASE_DECKS else "position.orient_row"
            raise impossible(code, level=deck.level, places=deck.face_up)
    in_play = {card for deck in decks for card in deck.cards}
    reserves = [card for player in setup.players for card in player.reserved]
    known = [card for card in reserves if -card not in (deck.id for deck in decks)]
    known += [*setup.boxed, *(card for player in setup.players for card in player.cards)]
    for card in (*known, *(setup.midturn.offered if setup.midturn else ())):
        if card not in in_play:
            raise impossible("position.no_such_card", card=card)
    for id, times in Counter(setup.named_cards()).items():
        if times > 1 and id in CARDS:
            gem, cost = nouns.gem(_gem(id)), nouns.tokens(CARDS[id].cost)
            raise impossible("position.card_twice", gem=gem, cost=cost)
        if times > 1:
            raise impossible("position.orient_card_twice", card=nouns.card(id))


def _gem(card: int) -> int:
    """Returns the gem of a base card."""
    return CARDS[card].bonuses.index(1)


def _check_nobles(setup: Setup) -> None:
    nobles = [*setup.nobles, *(noble for player in setup.players for noble in player.nobles)]
    if "cities" in setup.rules.expansions:
        if nobles:
            raise impossible("position.nobles_with_cities")
        return
    for noble, times in Counter(nobles).items():
        if noble not in setup.rules.nobles:
            raise impossible("position.no_such_noble", noble=noble)
        if times > 1:
            raise impossible("position.noble_twice", needs=nouns.tokens(NOBLES[noble].needs))
    if len(nobles) != (dealt := nobles_in_play(len(setup.players))):
        raise impossible("position.noble_count", dealt=dealt, given=len(nobles))


def _check_cities(setup: Setup) -> None:
    if "cities" not in setup.rules.expansions:
        return
    for place, city in enumerate(setup.cities):
        if city not in CITIES:
            raise impossible("position.no_such_city", city=city)
        if any(CITIES[other].tile == CITIES[city].tile for other in setup.cities[:place]):
            raise impossible("position.tile_twice", city=nouns.city(city))
    if len(setup.cities) != CITIES_IN_PLAY:
        raise impossible("position.city_count", dealt=CITIES_IN_PLAY, given=len(setup.cities))


def _check_strongholds(setup: Setup, names: Sequence[str]) -> None:
    for card, seat, _ in setup.strongholds:
        if not any(card in row for row in setup.market):
            raise impossible("position.stronghold_off_table", player=names[seat], card=card)
        if len(owners := [names[s.seat] for s in setup.strongholds if s.card == card]) > 1:
            raise impossible("position.shared_card", players=all_of(owners))
    for seat, name in enumerate(names):
        if sum(each.towers for each in setup.strongholds if each.seat == seat) > STRONGHOLDS_EACH:
            raise impossible("position.too_many_strongholds", player=name, most=STRONGHOLDS_EACH)


def _check_bought_cards(setup: Setup, seat: int, name: str) -> None:
    player, copied = setup.players[seat], dict(setup.players[seat].copies)
    is_copying = seat == setup.mover and setup.midturn and setup.midturn.step == "copy"
    settled = player.cards[:-1] if is_copying else player.cards
    if wrong := copied.keys() ^ orient.COPY_CARDS.intersection(settled):
        code = "position.no_copy" if min(wrong) in copied else "position.copy_without_gem"
        raise impossible(code, player=name, card=min(wrong))
    if min(unknown := unknown_bonuses(player)) < 0:
        short = nouns.tokens(tuple(max(0, -count) for count in unknown))
        raise impossible("position.bonuses_too_few", player=name, short=short)
    for gem, copies in Counter(copied.values()).items():
        if player.card_counts[gem] == copies:
            raise impossible("position.nothing_copied", player=name, gem=nouns.gem(gem))


def _check_limits(setup: Setup, seat: int, name: str) -> None:
    player, step = setup.players[seat], setup.midturn and setup.midturn.step
    is_before_return = seat == setup.mover and step not in (None, "noble", "post", "box")
    most = TOKEN_LIMIT + _MOST_TOKENS_GAINED * is_before_return
    if (held := sum(player.tokens)) > most:
        raise impossible("position.too_many_tokens", player=name, held=held, most=TOKEN_LIMIT)
    if len(player.reserved) + (seat == setup.mover and step == "keep") > HAND_LIMIT:
        raise impossible("position.too_many_reserves", player=name, most=HAND_LIMIT)


def _check_earned(setup: Setup, player: Player, name: str) -> None:
    """Checks the nobles and posts, which stay when the cards that earned them are given up."""
    cards = plus(player.card_counts, _given_up_for((*player.cards, *setup.boxed)))
    for noble in player.nobles:
        if any(short := lacking(NOBLES[noble].needs, cards)):
            raise impossible("position.noble_not_earned", player=name, short=nouns.tokens(short))
    for post, times in Counter(player.posts).items():
        if post not in POSTS or times > 1:
            raise impossible("position.bad_posts", player=name, most=len(POSTS))
        if any(short := lacking(POSTS[post], cards)):
            facts = {"post": nouns.post(post), "short": nouns.tokens(short)}
            raise impossible("position.post_not_earned", player=name, **facts)
    listed = sum(ALL_CARDS[card].points for card in player.cards)
    if points_on_cards(player) < listed:
        least, nobles = player.points - points_on_cards(player) + listed, len(player.nobles)
        if listed or points_of(player.posts):
            raise impossible("position.too_few_points_for_pieces", player=name, least=least)
        raise impossible("position.too_few_points", player=name, count=nobles, least=least)


def _given_up_for(cards: Sequence[int]) -> Tokens:
    """Returns how many cards of each gem were the price of these cards."""
    gems = [gem for card in cards if (gem := ALL_CARDS[card].discard) is not None]
    return tokens_of(gems * orient.DISCARD_PRICE)


def _check_boxed(setup: Setup) -> None:
    due = _given_up_for([*setup.boxed, *(card for p in setup.players for card in p.cards)])
    given = [card for card in setup.boxed if card not in orient.GOLD_CARDS]
    printed = tokens_of(gem for card in given if (gem := ALL_CARDS[card].bonus) is not None)
    if given and not any(due):
        raise impossible("position.boxed_for_nothing")
    if len(given) != sum(due) or any(lacking(printed, due)):
        raise impossible("position.boxed_price", cards=nouns.tokens(due))


def _check_supply(setup: Setup) -> None:
    spare = tokens_not_held(setup.rules, setup.players)
    for colour in COLOURS:
        held = sum(player.tokens[colour] for player in setup.players)
        placed = held + max(0, setup.bank[colour])
        if placed > (supply := held + spare[colour]):
            supplied = nouns.counted_gems(colour, supply)
            raise impossible("position.token_supply", supply=supplied, given=placed)
    if min(setup.bank) < 0 or (setup.bank != spare and not setup.rules.solo):
        raise impossible("position.bank")
    shown = Counter(_gem(card) for card in setup.named_cards() if card in CARDS)
    for gem in GEMS:
        used = shown[gem] + sum(unknown_bonuses(player)[gem] for player in setup.players)
        if used > CARDS_PER_GEM:
            raise impossible(
                "position.card_supply", most=CARDS_PER_GEM, gem=nouns.gem(gem), used=used
            )


def _check_not_over(setup: Setup, names: Sequence[str]) -> None:
    rules, players = setup.rules, setup.players
    if rules.solo and not setup.midturn:
        if rules.goal_met(players[0]):
            raise impossible("position.won")
        if rules.lacks_points(players[0]) and not tokens_left(setup.bank, players[0]):
            raise impossible("position.lost")
        return
    for seat in range(setup.mover + bool(setup.midturn), len(players)):
        if met := cities_met(setup.cities, players[seat]):
            raise impossible("position.over_by_city", player=names[seat], city=nouns.city(met[0]))
        if not setup.cities and rules.goal_met(players[seat]):
            raise impossible("position.over", player=names[seat], target=rules.target)
