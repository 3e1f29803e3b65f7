"""Reading moves as people type them: any case, order and spacing, letters or names."""

import re
import unicodedata

from splendor.rules.errors import IllegalMove
from splendor.rules.moves import (
    Box,
    Buy,
    ChooseNoble,
    Move,
    Pass,
    Reserve,
    ReserveBlind,
    Return,
    Take,
)
from splendor.rules.pieces import CARDS, LETTERS, LEVELS, NOBLES, Tokens, tokens_of
from splendor.rules.words import COLOUR_NAMES, NUMBERS, PLURAL, SINGULAR, listed, quoted

LONGEST_MOVE = 500
VERBS = ("take", "reserve", "buy", "pass", "return", "noble", "box")

_NAMES = {
    name + ending: colour
    for names in (SINGULAR, PLURAL, COLOUR_NAMES)
    for colour, name in enumerate(names)
    for ending in ("", "s", "es")
}
_COUNTS = {word: n for n, name in enumerate(NUMBERS) if n for word in (name, str(n))}
_FILLER = frozenset(["and", "a", "an", "card", "token", "tokens", "gem", "gems"])
_KEYWORD = re.compile(rf"({'|'.join(VERBS)}|pay)")
_WORD = re.compile(r"[a-z]+|[0-9]+|[^\s,;+&]")


def fold(text: str) -> str:
    """Lower case, with odd spaces and digits made plain and invisible characters dropped."""
    if not text.isascii():
        # One character at a time: normalizing a long run of accents takes quadratic time.
        visible = (char for char in text if unicodedata.category(char) != "Cf")
        text = "".join(unicodedata.normalize("NFKC", char) for char in visible)
    return text.lower()


def parse_move(text: str) -> Move:
    moves = parse_steps(text)
    if len(moves) > 1:
        raise IllegalMove(f"{quoted(text)} holds {len(moves)} moves; play one at a time")
    return moves[0]


def parse_steps(text: str) -> list[Move]:
    """The steps of one turn. A verb starts each, so commas may also stand between gems."""
    words = _words(text)
    if not words or words[0] not in VERBS:
        raise IllegalMove(f"{quoted(text)} is no move; a move starts with {listed(VERBS, 'or')}")
    steps: list[list[str]] = []
    for word in words:
        if word in VERBS:
            steps.append([])
        steps[-1].append(word)
    return [_move(*step) for step in steps]


def _words(text: str) -> list[str]:
    if len(text) > LONGEST_MOVE:
        raise IllegalMove(f"a move or turn is at most {LONGEST_MOVE} characters long")
    spaced = _KEYWORD.sub(r" \1 ", fold(text).strip().rstrip("."))
    return [word for word in _WORD.findall(spaced) if word not in _FILLER]


def _move(verb: str, *rest: str) -> Move:
    match verb, rest:
        case "take", (_, *_):
            return Take(_tokens(rest))
        case "return", (_, *_):
            return Return(_tokens(rest))
        case "box", (_, *_):
            tokens = _tokens(rest)
            if sum(tokens) != 1:
                raise IllegalMove(f"one token is boxed each turn, not {sum(tokens)}")
            return Box(tokens.index(1))
        case "reserve", ("deck", level):
            return ReserveBlind(_id(level, "deck", len(LEVELS)))
        case "reserve", (card,) if card != "deck":
            return Reserve(_id(card, "card", len(CARDS)))
        case "buy", (card,):
            return Buy(_id(card, "card", len(CARDS)))
        case "buy", (card, "pay", _, *_):
            return Buy(_id(card, "card", len(CARDS)), _tokens(rest[2:]))
        case "noble", (noble,):
            return ChooseNoble(_id(noble, "noble", len(NOBLES)))
        case "pass", ():
            return Pass()
    raise IllegalMove(f"cannot read {quoted(' '.join([verb, *rest]))}; write {_EXAMPLES[verb]}")


_EXAMPLES = {
    "take": "'take WUG' or 'take RR'",
    "reserve": "'reserve 47' or 'reserve deck2'",
    "buy": "'buy 47' or 'buy 47 pay WWY'",
    "pass": "'pass' alone",
    "return": "the tokens too, as in 'return KY'",
    "noble": "the noble's number, as in 'noble 3'",
    "box": "the token too, as in 'box G'",
}


def _id(word: str, kind: str, highest: int) -> int:
    if not (word.isascii() and word.isdigit() and 1 <= int(word) <= highest):
        raise IllegalMove(f"there is no {kind} {quoted(word)}; {kind}s go from 1 to {highest}")
    return int(word)


def _tokens(words: tuple[str, ...]) -> Tokens:
    colours: list[int] = []
    count = None
    for word in words:
        if word in _COUNTS and count is None:
            count = _COUNTS[word]
        else:
            named = _colours(word)
            if len(named) > 1 and count not in (None, len(named)):
                raise IllegalMove(f"{quoted(word.upper())} is {len(named)} tokens, not {count}")
            colours += named if len(named) > 1 else named * (count or 1)
            count = None
    if count:
        raise IllegalMove("a count goes before its gem, as in '2 rubies'")
    return tokens_of(colours)


def _colours(word: str) -> list[int]:
    if word in _NAMES:
        return [_NAMES[word]]
    letters = word.upper()
    if set(letters) <= set(LETTERS):
        return [LETTERS.index(letter) for letter in letters]
    if set(letters) <= set(LETTERS + "B"):
        raise IllegalMove("B could be blue or black: write U for blue sapphire, K for black onyx")
    key = ", ".join(f"{letter} {name}" for letter, name in zip(LETTERS, SINGULAR))
    raise IllegalMove(f"{quoted(word)} is no token; they are {key}")
