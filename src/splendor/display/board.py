"""Draws a view as lines of at most 80 columns, which can also be read without colour."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from splendor.display.text import printable
from splendor.rules.payments import shortfall, usual_payment
from splendor.rules.pieces import (
    ALL_CARDS,
    COLOURS,
    DECKS,
    GEMS,
    GOLD,
    LETTERS,
    NOBLES,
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
CARD_WIDTH = 16
NAME_WIDTH = 14


def board(view: View, names: Sequence[str], ascii_only: bool = False) -> Iterator[Text]:
    me = None if view.seat is None or view.over else view.players[view.seat]
    yield Text(headline(view), "bold")
    yield from _nobles(view.nobles)
    for deck in reversed(view.rules.decks):
        labels = deck.name, f"{view.decks[deck.row]} left", ""
        frame = PLAIN_FRAME if ascii_only else FRAME
        cards = [_card(card, me, frame) for card in view.market[deck.row]]
        for label, *parts in zip(labels, *cards):
            yield Text.assemble((label.ljust(8), "dim"), *parts)
    yield _row(Text("tokens+bonuses", "dim"), [_gem_title(c) for c in COLOURS], "held pts")
    yield _row(Text("Bank"), [Text(str(count)) for count in view.bank])
    for seat, player in enumerate(view.players):
        yield from _player(player, names[seat], seat == view.to_move, me if me is player else None)


def board_text(view: View, names: Sequence[str]) -> str:
    return "\n".join(line.plain.rstrip() for line in board(view, names, ascii_only=True))


def coloured(tokens: Tokens) -> Text:
    counts = [Text.assemble((f"{n}{LETTERS[c]}", STYLES[c])) for c, n in enumerate(tokens) if n]
    return Text(" ").join(counts)


def card_line(card: int, me: Player | None) -> Text:
    if card < 0:
        return Text(f"a level {DECKS[-card].level} card, unseen")
    line = Text.assemble(_card_title(card), "  costs ", coloured(ALL_CARDS[card].cost))
    return Text.assemble(line, "  ", _price_for(card, me)) if me else line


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
    return f"Round {this_round}{' (LAST ROUND)' * last}, playing to {rules.target} points{house}"


def _nobles(nobles: tuple[int, ...]) -> Iterator[Text]:
    tiles = [Text.assemble(f"#{noble} ", coloured(NOBLES[noble].needs)) for noble in nobles]
    yield Text.assemble(("nobles  ", "dim"), Text("   ").join(tiles) or "none left")


def _card(card: int | None, me: Player | None, frame: str) -> list[Text]:
    if card is None:
        return [Text(" " * (CARD_WIDTH + 2))] * 3
    top_left, top_right, bottom_left, bottom_right, across, down = list(frame)

    def line(left: str, content: Text, fill: str, right: str) -> Text:
        rest = fill * (CARD_WIDTH - content.cell_len)
        return Text.assemble((left, "dim"), content, (rest + right, "dim"))

    return [
        line(top_left, _card_title(card), across, top_right),
        line(down, Text.assemble("cost ", coloured(ALL_CARDS[card].cost)), " ", down),
        line(bottom_left, _price_for(card, me) if me else Text(), across, bottom_right),
    ]


def _card_title(id: int) -> Text:
    card = ALL_CARDS[id]
    points = f" {card.points}pt" if card.points else ""
    gem = SINGULAR[card.bonus], STYLES[card.bonus]
    return Text.assemble((f"#{id} ", "bold"), gem, (points, "bold"))


def _price_for(card: int, me: Player) -> Text:
    """Returns what the player would pay for a card, or the gems that they still lack."""
    if shortfall(me, card):
        return Text.assemble(("need ", "dim"), coloured(me.missing(card)))
    payment = coloured(usual_payment(me, card)) or Text("free")
    if payment.cell_len > CARD_WIDTH - len("BUY "):
        payment = Text(counted(sum(me.price(card)), "token"))
    return Text.assemble(("BUY", "bold reverse"), " ", payment)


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


def _gem_title(colour: int) -> Text:
    return Text.assemble((f"{LETTERS[colour]} {SINGULAR[colour]}", STYLES[colour]))


def _row(label: Text, cells: list[Text], totals: str = "") -> Text:
    label.truncate(NAME_WIDTH, overflow="crop", pad=True)
    for cell, name in zip(cells, SINGULAR):
        cell.align("center", len(name) + 3)
    return Text.assemble(label, " ", *cells, " ", totals)
