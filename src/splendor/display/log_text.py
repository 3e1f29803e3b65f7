"""A game told in plain words, from public facts only."""

from splendor.display.names import name_for
from splendor.rules.game import Game
from splendor.rules.handovers import departure
from splendor.rules.moves import Box, Buy, Move, Pass, Reserve, ReserveBlind, Return, Take
from splendor.rules.pieces import CARDS, GOLD, minus
from splendor.rules.state import State
from splendor.rules.turn import short_of_points
from splendor.rules.variant import BONUS_GOAL
from splendor.rules.words import SINGULAR, counted, describe, listed

_LEAVING = {"resigned": "resigned", "timeout": "ran out of time", "replaced": "left the game"}
_ENDING = {"resignation": "resigned", "timeout": "ran out of time", "forfeit": "forfeited"}


def step_phrases(before: State, move: Move, after: State, ids: bool = True) -> list[str]:
    """What a step did, as phrases that follow the mover's name; `ids` adds the pieces' numbers."""
    old, new = before.players[before.mover], after.players[before.mover]
    gold = " and took a gold" if new.tokens[GOLD] > old.tokens[GOLD] else ""
    told = []
    match move:
        case Take(tokens):
            told.append(f"took {describe(tokens)}")
        case Reserve(card):
            told.append(f"reserved {_card(card, ids)}{gold}")
        case ReserveBlind(level):
            told.append(f"reserved a level {level} card blind{gold}")
        case Buy(card):
            told.append(f"bought {_card(card, ids)} for {describe(minus(old.tokens, new.tokens))}")
        case Pass():
            told.append("had to pass")
        case Return(tokens):
            told.append(f"returned {describe(tokens)}")
        case Box(colour):
            told.append(f"boxed 1 {SINGULAR[colour]}")
    if new.nobles != old.nobles:
        told.append(f"won noble {new.nobles[-1]}" if ids else "won a noble")
    return told


def _card(id: int, ids: bool) -> str:
    card = CARDS[id]
    gem, points = SINGULAR[card.bonus], counted(card.points, "point")
    if ids:
        return f"card {id} ({gem}, {points})"
    return f"a level {card.level} {gem} card" + (f" worth {points}" if card.points else "")


def verdict(game: Game, reader: int | None = None) -> str:
    """Who won a finished game, why, and who left it. `reader` is the seat that this is for."""
    seats = range(len(game.names))
    gone = [left for seat in seats if (left := departure(game, seat))]
    names = [name_for(game.names[seat], seat == reader and seat not in game.bots) for seat in seats]
    leaving = [
        f"{name_for(left.name, left.seat == reader)} {_LEAVING[left.cause]}." for left in gone
    ]
    return " ".join([_outcome(game, names), *leaving])


def _outcome(game: Game, names: list[str]) -> str:
    state = game.state
    winners = listed(names[seat] for seat in state.winners) if state.winners else ""
    winners = "you" if winners == "You" else winners
    if game.termination:
        cause, seat = game.termination
        if seat is None:
            return f"The game was stopped unfinished after {counted(state.turn, 'turn')}."
        ending = f"{names[seat]} {_ENDING[cause]}"
        return f"{ending}, so the win goes to {winners}." if winners else f"{ending}."
    if game.rules.solo:
        return _solo_verdict(state)
    best = state.players[state.winners[0]]
    points, cards = counted(best.points, "point"), counted(len(best.cards), "card")
    stuck = "Nobody could move. " if state.passes >= len(state.players) else ""
    if len(state.winners) > 1:
        return f"{stuck}{winners} share the win, level on {points} and {cards}."
    rivals = [p for p in state.players if p.points == best.points and p is not best]
    if rivals:
        theirs = listed(len(rival.cards) for rival in rivals)
        fewer = f"who bought fewer cards: {len(best.cards)} against {theirs}"
        return f"{stuck}The tie at {points} goes to {winners}, {fewer}."
    return f"{stuck}The win goes to {winners}, with {points}."


def _solo_verdict(state: State) -> str:
    rules, player = state.rules, state.players[0]
    if state.winners:
        return f"Won in {counted(state.turn, 'turn')}, with {counted(player.points, 'point')}."
    if short_of_points(rules, player):
        return f"Lost: the last token was boxed at {player.points} of {rules.target} points."
    lack = sum(max(0, BONUS_GOAL - bonus) for bonus in player.bonuses)
    return f"Lost: no action is left, {counted(lack, 'card')} short of {BONUS_GOAL} of every gem."
