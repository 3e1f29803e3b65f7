"""Tells a person what to type in each step of a turn, and spells out their short answers."""

import re

from splendor.cli.terminal.explain import examples
from splendor.rules.errors import IllegalMove
from splendor.rules.expansions.orient import free_level
from splendor.rules.expansions.posts import GEM_AFTER_PAIR, GEM_AFTER_PURCHASE
from splendor.rules.expansions.strongholds import RemoveStronghold, conquerable
from splendor.rules.notation import phrases
from splendor.rules.spelling import VERB, fold
from splendor.rules.state import View
from splendor.rules.variant import TOKEN_LIMIT
from splendor.rules.words import counted, listed

_TURN = """\
Gems: W diamond, U sapphire, G emerald, R ruby, K onyx. Y is gold, a joker.
A turn is one of:
  take WUG   take RR         three different gems, or two from a pile of four
  buy 47     buy 47 pay WWY  a card from the table or your hand
  reserve 47 reserve deck2   keep a card for later (three at most), get a gold
Each bought card is a bonus: it makes later cards cheaper by one of its gem."""
_NOBLES = "A noble (3 points) visits when you own the cards that it needs."
_EXPANSIONS = {
    "cities": "Cities: the game ends when someone has both the points and the cards of a city.",
    "posts": "Trading posts: with the cards for a post, you gain its power for good.",
    "orient": """\
The Orient: its cards have effects, and 'reserve orient2' draws from its decks.
  buy 47 discard 96          give up a gold card, which pays as two gold
  buy 113 discard 2 7        choose the two cards that are its price""",
    "strongholds": """\
Strongholds (^): only its owner may take a card under one. After a purchase:
  place 47   move 47 52      claim a card; three on one allow an extra purchase
  remove 47                  send home an opponent's that stands alone""",
}
_COMMANDS = """\
Short forms: WUG alone takes, returns or boxes; 47 or b 47 buys; r 47 reserves.
A card also goes by its face: buy red (2 white, 2 red), or reserve level 3 red.
Commands: moves, board, cards, hint, undo, save [FILE], resign, quit, help
Following a real table: correct 27 to 28 puts a wrongly named card right."""

_SHORT = {"t": "take", "b": "buy", "r": "reserve"}
_STRONGHOLD_VERBS = {
    "place": "claims a card",
    "move": "moves one of yours",
    "remove": "sends an opponent's home",
}


def help_lines(view: View) -> list[str]:
    parts = [_TURN, *[_NOBLES] * (not view.cities)]
    parts += [*map(_EXPANSIONS.__getitem__, view.rules.expansions), _COMMANDS]
    parts.append(f"To have a piece explained: {', '.join(examples(view))}.")
    return "\n".join(parts).splitlines()


def instruction(view: View) -> str:
    moves = view.legal_moves()
    choices = listed(moves, "or")
    match view.step:
        case "return":
            excess = counted(sum(view.players[view.mover].tokens) - TOKEN_LIMIT, "token")
            return f"You may keep ten tokens. Return {excess}, as in '{moves[0]}'."
        case "noble":
            return f"Choose who visits: {choices}."
        case "box":
            source = "the bank" if any(view.bank) else "your own"
            return f"One token of {source} leaves the game: {choices}."
        case "keep" if min(view.offered) < 0:
            return f"One of the two cards is kept. If you did not see it, type '{moves[-1]}'."
        case "keep":
            return f"Keep one card, and the other goes under its deck: {choices}."
        case "copy":
            return f"Choose the gem of your copy card, for good: {choices}."
        case "free":
            return f"Take a level {free_level(view.player)} card for free: {choices}."
        case "gem":
            post = GEM_AFTER_PURCHASE if view.pair is None else GEM_AFTER_PAIR
            return f"Trading post {post} gives you a gem: {choices}."
        case "post":
            return f"You gain one trading post now, and the others in later turns: {choices}."
        case "stronghold":
            first_of_verb = {move.verb: move for move in reversed(moves)}
            ways = (
                f"'{first_of_verb[verb]}' {does}"
                for verb, does in _STRONGHOLD_VERBS.items()
                if verb in first_of_verb
            )
            return f"Use a stronghold: {'; '.join(ways)}. 'moves' lists all."
        case "conquest":
            [card] = conquerable(view)
            return f"Your three strongholds let you conquer #{card} now: 'buy {card}' or 'decline'."
    if str(moves[0]) == "pass":
        return "No action is possible; type 'pass'."
    return f"Take, buy or reserve, as in '{moves[0]}'. 'help' explains."


def spelled_out(typed: str, view: View) -> str:
    """Returns a short form such as "wug" as a whole move, and anything else unchanged."""
    text = fold(typed).replace("#", "").strip()
    verb, _, rest = text.partition(" ")
    if view.step == "conquest":
        if text in ("n", "no"):
            return "decline"
        if text in ("y", "yes", "b", "buy", "conquer"):
            return f"buy {conquerable(view)[0]}"
    if VERB.match(text) or text.startswith(("reserve", "buy", "noble")):
        return text
    if view.rules.expansions and _is_a_move(text):
        return text
    if view.step == "stronghold":
        return _stronghold_move(text, view)
    if view.step not in ("action", "conquest"):
        return f"{view.step} {text}"
    if verb in _SHORT and (verb == "t" or any(char.isdigit() for char in rest)):
        return f"{_SHORT[verb]} {rest}"
    if verb.isdigit():
        return f"buy {text}"
    return f"take {text}" if set(text) <= set("wugrkyb ,") else typed


def _is_a_move(text: str) -> bool:
    """Says whether the text starts with a verb of any expansion, or with a synonym of one."""
    try:
        return bool(phrases(text, has_expansions=True))
    except IllegalMove:
        return False


def _stronghold_move(text: str, view: View) -> str:
    """Two cards mean a move. One card means to remove if that is legal, and else to place."""
    if re.fullmatch("[0-9]+[ ,]+(to +)?[0-9]+", text):
        return f"move {text}"
    if text in (
        str(move.card) for move in view.legal_moves() if isinstance(move, RemoveStronghold)
    ):
        return f"remove {text}"
    return f"place {text}"
