"""What to type at each step, and the short ways to type it."""

from splendor import View
from splendor.rules.spelling import VERB, fold
from splendor.rules.variant import TOKEN_LIMIT
from splendor.rules.words import counted, listed

HELP = """\
Gems: W diamond, U sapphire, G emerald, R ruby, K onyx. Y is gold, a joker.
A turn is one of:
  take WUG   take RR         three different gems, or two from a pile of four
  buy 47     buy 47 pay WWY  a card from the table or your hand
  reserve 47 reserve deck2   keep a card for later (three at most), get a gold
Each bought card is a bonus: it makes later cards cheaper by one of its gem.
A noble (3 points) visits when your bonuses match its needs.
Short forms: WUG alone takes, returns or boxes; 47 or b 47 buys; r 47 reserves.
A card also goes by its face: buy red (2 white, 2 red), or reserve level 3 red.
Commands: moves, board, hint (in solo), undo, save [FILE], resign, quit, help
Following a real table: correct 27 to 28 puts a wrongly named card right."""

_SHORT = {"t": "take", "b": "buy", "r": "reserve"}


def instruction(view: View) -> str:
    moves = view.legal_moves()
    match view.step:
        case "return":
            excess = counted(sum(view.players[view.mover].tokens) - TOKEN_LIMIT, "token")
            return f"You may keep ten tokens. Return {excess}, as in '{moves[0]}'."
        case "noble":
            return f"Choose who visits: {listed(moves, 'or')}."
        case "box":
            source = "the bank" if any(view.bank) else "your own"
            return f"One token of {source} leaves the game: {listed(moves, 'or')}."
    if str(moves[0]) == "pass":
        return "No action is possible; type 'pass'."
    return f"Take, buy or reserve, as in '{moves[0]}'. 'help' explains."


def spelled_out(typed: str, view: View) -> str:
    """A short form as a whole move; anything else as it was typed."""
    text = fold(typed).replace("#", "")
    verb, _, rest = text.partition(" ")
    if VERB.match(text) or text.startswith(("reserve", "buy", "noble")):
        return text
    if view.step != "action":
        return f"{view.step} {text}"
    if verb in _SHORT and (verb == "t" or any(char.isdigit() for char in rest)):
        return f"{_SHORT[verb]} {rest}"
    if verb.isdigit():
        return f"buy {text}"
    return f"take {text}" if set(text) <= set("wugrkyb ,") else typed
