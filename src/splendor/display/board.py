"""Draws a view as lines of at most 80 columns, which can also be read without colour."""

import textwrap
from collections.abc import Iterator, Sequence

from rich.text import Text

from splendor.display import captions
from splendor.display.text import printable
from splendor.rules.expansions import orient
from splendor.rules.expansions.cities import nearest_city
from splendor.rules.expansions.posts import POSTS
from splendor.rules.payments import can_buy, shortfall, usual_discard, usual_payment
from splendor.rules.pieces import (
    ALL_CARDS,
    BASE_DECKS,
    CITIES,
    COLOURS,
    GEMS,
    GOLD,
    LETTERS,
    NOBLES,
    ORIENT_DECKS,
    Deck,
    Tokens,
)
from splendor.rules.position import Player
from splendor.rules.state import View
from splendor.rules.turn import is_last_round, tokens_left
from splendor.rules.variant import BONUS_GOAL, TOKEN_LIMIT
from splendor.rules.words import SINGULAR, counted

# Each colour sets its own background, so that it reads on a dark terminal and on a light one.
STYLES = (
    "black on grey89",
    "bright_white on dodger_blue3",
    "bright_white on green4",
    "bright_white on red3",
    "bright_white on grey27",
    "black on gold1",
)
FRAME, PLAIN_FRAME = "┌┐└┘─│", "++++-|"
WIDTH = 80
LABEL_WIDTH = 8
CARD_WIDTH = 16
NAME_WIDTH = 14


def board(view: View, names: Sequence[str], ascii_only: bool = False) -> Iterator[Text]:
    me = None if view.seat is None or view.over else view.players[view.seat]
    yield Text(headline(view), "bold")
    yield from _cities(view.cities, me) if view.cities else _nobles(view.nobles)
    if "posts" in view.rules.expansions:
        yield from _posts()
    for deck, orient_deck in zip(reversed(BASE_DECKS), reversed(ORIENT_DECKS)):
        yield from _framed_row(view, deck, names, me, PLAIN_FRAME if ascii_only else FRAME)
        if orient_deck in view.rules.decks:
            yield from _listed_row(view, orient_deck, names, me)
    yield _row(Text("tokens+bonuses", "dim"), [_gem_title(c) for c in COLOURS], "held pts")
    yield _row(Text("Bank"), [Text(str(count)) for count in view.bank])
    for seat, player in enumerate(view.players):
        mine = me if seat == view.seat else None
        yield from _player(player, names[seat], seat == view.to_move, mine)
        yield from _holdings(view, seat, shows_city=mine is None)
        for card in view.offered if seat == view.to_move else ():
            yield Text.assemble(("  drawn    ", "dim"), card_line(card, mine))


def board_text(view: View, names: Sequence[str]) -> str:
    return "\n".join(line.plain.rstrip() for line in board(view, names, ascii_only=True))


def coloured(tokens: Tokens) -> Text:
    counts = [Text.assemble((f"{n}{LETTERS[c]}", STYLES[c])) for c, n in enumerate(tokens) if n]
    return Text(" ").join(counts)


def card_line(card: int, me: Player | None) -> Text:
    if card < 0:
        return Text(f"a {captions.unseen(card)} card, unseen")
    line = Text.assemble(_card_title(card), "  costs ", _cost(card))
    if effect := captions.EFFECTS.get(ALL_CARDS[card].effect):
        line.append(f"  {effect}")
    return Text.assemble(line, "  ", _price_for(card, me)) if me else line


def owned_cards(player: Player) -> Iterator[Text]:
    """Yields a line for each gem of which the player has cards, with their numbers and points."""
    for colour in COLOURS:
        cards = [card for card in sorted(player.cards) if player.gem_of(card) == colour]
        if cards := orient.gold_cards(player) if colour == GOLD else cards:
            yield Text.assemble(
                "  ", _padded(_gem_title(colour), 11), ", ".join(map(_owned, cards))
            )


def _owned(id: int) -> str:
    card = ALL_CARDS[id]
    kind = " copy" if id in orient.COPY_CARDS else " double" * (card.effect == "double")
    return f"#{id}{kind}{f' {card.points}pt' if card.points else ''}"


def headline(view: View) -> str:
    rules = view.rules
    house = "" if rules.takes == "three" else "; take 1 to 3"
    if rules.solo:
        aims = [f"{rules.target} points"] * rules.needs_points
        aims += [f"{BONUS_GOAL} of each gem"] * rules.needs_bonuses
        left = tokens_left(view.bank, view.players[0])
        turn = f"turn {view.turn + (not view.over)}, {counted(left, 'token')} left"
        return f"Solo {rules.solo}: {' and '.join(aims)}; {turn}{house}"
    last, seats = is_last_round(view), len(view.players)
    ended_by_move = view.over and (view.passes >= seats or (last and not view.mover))
    this_round, last = (view.turn - ended_by_move) // seats + 1, last and not view.over
    aim = "for a city" if view.cities else f"to {rules.target} points"
    return f"Round {this_round}{' (LAST ROUND)' * last}, playing {aim}{house}"


def _nobles(nobles: tuple[int, ...]) -> Iterator[Text]:
    tiles = [Text.assemble(f"#{noble} ", coloured(NOBLES[noble].needs)) for noble in nobles]
    yield Text.assemble(("nobles  ", "dim"), Text("   ").join(tiles) or "none left")


def _cities(cities: tuple[int, ...], me: Player | None) -> Iterator[Text]:
    for label, id in zip(("cities", *[""] * len(cities)), cities):
        city = CITIES[id]
        demands = _padded(_demands(city.points, city.needs, city.any), 23)
        line = Text.assemble(_label(label), f"#{id} {city.name}".ljust(19), demands)
        yield Text.assemble(line, _city_progress(id, me)) if me else line


def _demands(points: int, cards: Tokens, of_a_kind: int) -> Text:
    parts = [Text(f"{points}pt")] * (points > 0) + [coloured(cards)] * any(cards)
    return Text(" ").join(parts + [Text(f"+{of_a_kind} of a kind")] * (of_a_kind > 0))


def _city_progress(city: int, player: Player) -> Text:
    lack = _demands(*captions.city_lack(city, player))
    return Text.assemble(("need ", "dim"), lack) if lack else Text("MET", "bold")


def _posts() -> Iterator[Text]:
    tiles = [
        Text.assemble(f"#{post} ", coloured(needs), f" {captions.POWERS[post]}")
        for post, needs in POSTS.items()
    ]
    yield Text.assemble(_label("posts"), _padded(tiles[0], 27), _padded(tiles[1], 25), tiles[2])
    yield Text.assemble(_label(""), _padded(tiles[3], 27), tiles[4])


def _framed_row(
    view: View, deck: Deck, names: Sequence[str], me: Player | None, frame: str
) -> Iterator[Text]:
    """Draws a deck's face-up cards side by side, with any strongholds on a line below them."""
    row = view.market[deck.row]
    cards = [_card(card, _offer(view, card, me), frame) for card in row]
    for label, *parts in zip((deck.name, f"{view.decks[deck.row]} left", ""), *cards):
        yield Text.assemble(_label(label), *parts)
    if any(marks := [_strongholds(view, card, names) for card in row]):
        yield Text.assemble(_label(""), *(_padded(mark, CARD_WIDTH + 2) for mark in marks))


def _listed_row(view: View, deck: Deck, names: Sequence[str], me: Player | None) -> Iterator[Text]:
    """Draws an Orient deck's face-up cards on a line each, which leaves room for their effects."""
    for label, card in zip((deck.name, f"{view.decks[deck.row]} left"), view.market[deck.row]):
        if card is None:
            yield _label(label)
            continue
        face = Text.assemble("cost ", _cost(card))
        if effect := captions.EFFECTS.get(ALL_CARDS[card].effect):
            face = Text.assemble(_padded(face, 18), effect)
        title = _padded(Text.assemble(" ", _card_title(card)), 19)
        yield Text.assemble(_label(label), title, _padded(face, 36), _offer(view, card, me))
        if mark := _strongholds(view, card, names):
            yield Text.assemble(_label(""), mark)


def _strongholds(view: View, card: int | None, names: Sequence[str]) -> Text:
    """Returns a mark such as " ^^ Ann", to print below a card. It is empty for most cards."""
    for each in view.strongholds:
        if each.card == card:
            name = Text(printable(names[each.seat]))
            name.truncate(CARD_WIDTH - each.towers - 1, overflow="crop")
            return Text.assemble(f" {'^' * each.towers} ", name, style="bold magenta")
    return Text()


def _offer(view: View, card: int | None, me: Player | None) -> Text:
    """Returns what a face-up card would cost the reader, unless a stronghold closes it to them."""
    if card is None or me is None:
        return Text()
    is_closed = any(each.card == card and each.seat != view.seat for each in view.strongholds)
    return Text.assemble(("closed", "dim")) if is_closed else _price_for(card, me)


def _card(card: int | None, offer: Text, frame: str) -> list[Text]:
    if card is None:
        return [Text(" " * (CARD_WIDTH + 2))] * 3
    top_left, top_right, bottom_left, bottom_right, across, down = list(frame)

    def line(left: str, content: Text, fill: str, right: str) -> Text:
        rest = fill * (CARD_WIDTH - content.cell_len)
        return Text.assemble((left, "dim"), content, (rest + right, "dim"))

    return [
        line(top_left, _card_title(card), across, top_right),
        line(down, Text.assemble("cost ", coloured(ALL_CARDS[card].cost)), " ", down),
        line(bottom_left, offer, across, bottom_right),
    ]


def _card_title(id: int) -> Text:
    card = ALL_CARDS[id]
    points = f" {card.points}pt" if card.points else ""
    colour = GOLD if card.effect == "gold" else card.bonus
    kind = captions.kind_of(id), "reverse" if colour is None else STYLES[colour]
    return Text.assemble((f"#{id} ", "bold"), kind, (points, "bold"))


def _cost(id: int) -> Text:
    card = ALL_CARDS[id]
    if card.discard is None:
        return coloured(card.cost)
    gem = SINGULAR[card.discard], STYLES[card.discard]
    return Text.assemble(f"{orient.DISCARD_PRICE} of your ", gem, " cards")


def _price_for(card: int, me: Player) -> Text:
    """Returns what the player would pay for a card, or what they still lack."""
    if not can_buy(me, card):
        return Text.assemble(("need ", "dim"), _lack(card, me))
    tokens, discard = usual_payment(me, card), usual_discard(me, card)
    if ALL_CARDS[card].discard is None:
        cards = [Text(f"#{given}") for given in discard]
    else:
        lost = sum(ALL_CARDS[given].points for given in discard)
        cards = [Text(counted(len(discard), "card"))] + [Text(f"-{lost}pt")] * (lost > 0)
    wordings = (
        Text(" ").join([coloured(tokens)] * any(tokens) + cards) or Text("free"),
        Text(" ").join([Text(counted(sum(tokens), "token")), *cards]),
        Text("+gold cards"),
    )
    payment = next(text for text in wordings if text.cell_len <= CARD_WIDTH - len("BUY "))
    return Text.assemble(("BUY", "bold reverse"), " ", payment)


def _lack(card: int, me: Player) -> Text:
    if (gem := ALL_CARDS[card].discard) is not None:
        return Text(counted(orient.DISCARD_PRICE - me.card_counts[gem], f"{LETTERS[gem]} card"))
    return coloured(me.missing(card)) if shortfall(me, card) else Text("a bonus")


def _player(player: Player, name: str, to_move: bool, me: Player | None) -> Iterator[Text]:
    label = Text(printable(f"> {name}" if to_move else name), "bold" if to_move else "")
    cells = [Text(f"{player.tokens[gem]}+{player.bonuses[gem]}") for gem in GEMS]
    totals = f"{sum(player.tokens):>2}/{TOKEN_LIMIT}{player.points:>3}"
    yield _row(label, [*cells, Text(str(player.tokens[GOLD]))], totals)
    for card, blind in zip(player.reserved, player.blind):
        label = Text("  blind    " if blind else "  reserved ", "dim")
        yield Text.assemble(label, card_line(card, me))
    if player.nobles:
        yield Text.assemble(("  nobles   ", "dim"), " ".join(f"#{n}" for n in player.nobles))


def _holdings(view: View, seat: int, shows_city: bool) -> Iterator[Text]:
    """Yields the lines about a player's pieces of the expansions, and their nearest city."""
    player = view.players[seat]
    lines = textwrap.wrap(", ".join(captions.holdings(view, seat)), WIDTH - len("  has      "))
    for label, line in zip(("has", "", ""), lines):
        yield Text.assemble((f"  {label:9}", "dim"), line)
    if view.cities and shows_city:
        city = nearest_city(view.cities, player)
        progress = _city_progress(city, player)
        yield Text.assemble(("  nearest  ", "dim"), f"{CITIES[city].name}: ", progress)


def _label(text: str) -> Text:
    return Text.assemble((text.ljust(LABEL_WIDTH), "dim"))


def _padded(text: Text, width: int) -> Text:
    return Text.assemble(text, " " * (width - text.cell_len))


def _gem_title(colour: int) -> Text:
    return Text.assemble((f"{LETTERS[colour]} {SINGULAR[colour]}", STYLES[colour]))


def _row(label: Text, cells: list[Text], totals: str = "") -> Text:
    label.truncate(NAME_WIDTH, overflow="crop", pad=True)
    for cell, name in zip(cells, SINGULAR):
        cell.align("center", len(name) + 3)
    return Text.assemble(label, " ", *cells, " ", totals)
