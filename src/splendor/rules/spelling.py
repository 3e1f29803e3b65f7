"""Turning typed text into plain words, whatever its case, spacing, punctuation and synonyms."""

import re
import unicodedata
from collections.abc import Sequence

from splendor.messages import Message
from splendor.rules.errors import IllegalMove
from splendor.rules.moves import KINDS
from splendor.rules.pieces import LETTERS, ONYX, Tokens, tokens_of
from splendor.rules.words import COLOUR_NAMES, NUMBERS, PLURAL, SINGULAR

LONGEST_MOVE = 500

# These map each plain word to the ways to say it. If two patterns match, the earlier one counts.
_VERBS = {
    "noble": "(?:(?:takes?|took|gets?|got|claims?|claimed|chooses?|chose|wins?|won) (?:a |the )?)?"
    "nobles?",
    "take": "takes?|took|taking|gets?|got|grabs?|grabbed|(?:picks?|picked)(?: up)?|collects?",
    "buy": "(?:buys?|bought|buying|purchases?|purchased|builds?|built)"
    "(?:(?: (?:a|the|my|his|her|their))? reserved?)?",
    "reserve": "reserves?|reserved|reserving|holds?",
    "pass": "pass|passes|passed",
    "return": "returns?|returned|returning|discards?|discarded|drops?|dropped"
    "|(?:puts?|gives?|gave) back",
    "box": "box|boxes|boxed|removes?|removed",
    "draw": "draws?|drew|refill|reveals?|revealed",
    "resign": "resigns?|resigned|concedes?|conceded",
}
_VERBS |= {kind.verb: kind.verb for kind in KINDS if kind.verb not in _VERBS}
_OTHERS = {
    "": r"from (?:(?:the|my|his|her|their) )?(?:hand|reserves?|bank|table)|to the bank",
    "pay": "pay|pays|paid|paying",
    "deck": "deck|pile|top|blind|unseen|face.?down",
    "level": "level|lvl|tier|row|t(?=[1-3])",
    "point": "points?|pts?|vp|prestige",
    "token": "tokens?|gems?|chips?|coins?|different",
    "gold": "jokers?|wilds?",
}
_PLAIN = [*_OTHERS, *_VERBS]
_SAID = re.compile(f"(?<![a-z])(?:({')|('.join([*_OTHERS.values(), *_VERBS.values()])}))(?![a-z])")
# These words are found even with no space after them, as in "takeWUG".
_JOINED = re.compile("(take|reserve|buy|pass|return|noble|box|pay|draw)")
_FILLER = re.compile("and|then|an?|the|of|from|each|cards?|cost(?:s|ing)?|that|gems?|tokens")
# A dash that touches only the next word could be a minus sign, so it is not ignored.
_PUNCTUATION = re.compile(
    r"""[\s,;:+&/|()\[\]{}"'`*_!?.#=>\u2018-\u201f\xab\xbb\u2192]"""
    r"|(?<=\w)[-\u2010-\u2015]|[-\u2010-\u2015](?!\w)"
)
_WORD = re.compile(r"[a-z]+|[A-Z]+|[0-9]+|\S")
_TIMES = re.compile(r"(?<=[0-9]) ?[x\xd7](?![0-9])|\b([a-z]+)(?: x| ?\xd7) ?([0-9])\b")

COLOUR_WORDS = {
    name + ending: colour
    for names in (SINGULAR, PLURAL, COLOUR_NAMES)
    for colour, name in enumerate(names)
    for ending in ("", "s", "es")
} | {"brown": ONYX, "browns": ONYX}
_EMOJI = {
    "white": "\u26aa\u2b1c\U0001f90d",
    "blue": "\U0001f535\U0001f7e6\U0001f499\U0001f537\U0001f539",
    "green": "\U0001f7e2\U0001f7e9\U0001f49a",
    "red": "\U0001f534\U0001f7e5\u2764",
    "black": "\u26ab\u2b1b\U0001f5a4\U0001f7e4\U0001f7eb\U0001f90e",
    "yellow": "\U0001f7e1\U0001f7e8\U0001f49b\U0001fa99",
}
"""These are the circles, squares and hearts of each colour, and the coin for gold."""
_NAMED_EMOJI = {ord(emoji): f" {name} " for name, all in _EMOJI.items() for emoji in all}
_APOSTROPHES = dict.fromkeys(map(ord, "\u2018\u2019\u02bc\xb4"), "'")
_EMOJI_STYLES = dict.fromkeys((0xFE0E, 0xFE0F))

_COUNT_AFTER = re.compile(rf"({'|'.join(COLOUR_WORDS)}|[wugrky]) *+[:(]? *+([1-9])(?![0-9]) *+")
# A count belongs to the colour before it if it touches it, or if no colour follows it.
_COUNTS_AFTER = re.compile(
    rf"\b(?:[wugrky][1-9])+\b|\b(?<![0-9] )(?:{_COUNT_AFTER.pattern}){{1,6}}"
    r"(?=[,;/+&)|.!?]|$|and\b|then\b|pay|return|box|noble|[A-Z])"
)
_CARD_IS_DUE = re.compile(
    f"(?:{_VERBS['buy']}|{_VERBS['reserve']}|{_VERBS['draw']}|[A-Z]|\\bto)"
    r"\W*+(?:(?:an?|the|level|tier|orient|double|[0-9])\W++)*$"
)
_POINTS_NOTED = re.compile(
    r"(?:\+|=|(?<=[0-9]) *+[(\[]\+?) *+([0-9]{1,2})(?![0-9]| *+(?!return|box|noble|draw)[a-z])"
)
_ORDINALS = ("1st|first", "2nd|second", "3rd|third")
_NTH_LEVEL = re.compile(rf"\b(?:({')|('.join(_ORDINALS)})) (level|tier|row|deck)\b")
COUNTS = {word: n for n, name in enumerate(NUMBERS) if n for word in (name, str(n))}
VERBS = tuple(_VERBS)


def verb_pattern(*more_verbs: str) -> re.Pattern[str]:
    verbs = "|".join([*more_verbs, *_VERBS.values()])
    return re.compile(
        f"{_OTHERS['']}|(?<![a-z])(?P<verb>(?:{verbs})(?![a-z])"
        r"|(?:take|return|box)(?=[wugrky]+\b))"
    )


VERB = verb_pattern()
"""In folded text, each match with a `verb` starts a step."""


def fold(text: str) -> str:
    """Returns lower case with plain spaces, digits and apostrophes, and nothing invisible."""
    if not text.isascii():
        text = text.translate(_APOSTROPHES | _EMOJI_STYLES)
        # Each character is normalized alone, because a long run of accents takes quadratic time.
        visible = (char for char in text if unicodedata.category(char) != "Cf")
        text = "".join(unicodedata.normalize("NFKC", char) for char in visible)
    return text.lower()


def plain_words(text: str) -> list[str]:
    """Returns the words that matter, with each synonym replaced and counts before their gems."""
    return words_of(plain_text(text))


def plain_text(text: str) -> str:
    """Returns a move folded, and with the names of colours in place of emoji."""
    if len(text) > LONGEST_MOVE:
        raise IllegalMove(Message("notation.too_long", limit=LONGEST_MOVE))
    return fold(text).translate(_NAMED_EMOJI)


def words_of(text: str) -> list[str]:
    """Returns the plain words of a `plain_text`. A word in capitals is plain already."""
    text = _NTH_LEVEL.sub(lambda nth: f"{nth[4]} {1 if nth[1] else 2 if nth[2] else 3}", text)
    text = _COUNTS_AFTER.sub(_counts_first, text)
    text = _POINTS_NOTED.sub(r" \1 points ", text)
    text = " ".join(_PUNCTUATION.sub(" ", text).split())
    text = _SAID.sub(lambda said: f" {_PLAIN[(said.lastindex or 0) - 1]} ", text)
    text = _TIMES.sub(lambda times: f" {times[2]} {times[1]} " if times[1] else " ", text)
    words = _WORD.findall(_JOINED.sub(r" \1 ", text))
    words = [word for word in words if not _FILLER.fullmatch(word)]
    return [word for place, word in enumerate(words) if word != "token" or _is_total(words, place)]


def _counts_first(run: re.Match[str]) -> str:
    """Turns "red 2" into "2 red", but not in "buy red 2", where the number is ambiguous."""
    if _CARD_IS_DUE.search(run.string, 0, run.start()):
        return run[0]
    return _COUNT_AFTER.sub(r" \2 \1 ", run[0])


def _is_total(words: list[str], place: int) -> bool:
    """Says whether the word "token" follows a total, as in "take 3 tokens"."""
    return place > 1 and words[place - 2] in ("take", "return") and words[place - 1] in COUNTS


def is_colour(word: str) -> bool:
    """Says whether a word is the name or the letter of a single colour."""
    return word in COLOUR_WORDS or (len(word) == 1 and word.upper() in LETTERS)


def tokens_in(words: Sequence[str]) -> Tokens:
    """Reads tokens. A count belongs to the next colour, unless it is a total: "3 gems WUG"."""
    if len(words) > 2 and words[0] in COUNTS and words[1] == "token":
        listed = _counted(words[2:])
        total = COUNTS[words[0]]
        if sum(listed) == total:
            return listed
        if max(listed) < sum(listed):
            raise IllegalMove(Message("notation.wrong_total", count=sum(listed), total=total))
    return _counted(words)


def _counted(words: Sequence[str]) -> Tokens:
    colours: list[int] = []
    count = None
    for word in words:
        if word in COUNTS and count is None:
            count = COUNTS[word]
        elif word != "token":
            named = _colours(word)
            if len(named) > 1 and count and count != len(named):
                raise IllegalMove(
                    Message(
                        "notation.wrong_count", letters=word.upper(), tokens=len(named), given=count
                    )
                )
            colours += named if len(named) > 1 else named * (count or 1)
            count = None
    if count:
        raise IllegalMove(Message("notation.count_first"))
    if not colours:
        raise IllegalMove(Message("notation.no_tokens"))
    return tokens_of(colours)


def _colours(word: str) -> list[int]:
    if word in COLOUR_WORDS:
        return [COLOUR_WORDS[word]]
    letters = word.upper()
    if set(letters) <= set(LETTERS):
        return [LETTERS.index(letter) for letter in letters]
    if set(letters) <= set(LETTERS + "B"):
        raise IllegalMove(Message("notation.blue_or_black", letter="B"))
    raise IllegalMove(Message("notation.no_token", text=word.lower()))
