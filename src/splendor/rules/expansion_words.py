"""The words that only a game with expansions knows.

Some of them mean something else in the base game: there "discard" is a return, "remove" is a box
and "gem" is any token. So they are found first, by the words and punctuation around them, and are
written in capitals, which `spelling.words_of` leaves alone.
"""

import re
from functools import cache

from splendor.rules.spelling import COLOUR_WORDS, verb_pattern

_ARTICLE = "(?:(?:an?|the|one|my|his|her|their) )?"
_GETS = rf"(?:(?:takes?|took|gets?|got|gains?|gained|claims?|claimed) {_ARTICLE})?"
_COLOUR = rf"(?:{'|'.join(COLOUR_WORDS)}|[wugrkyb])\b"
_STRONGHOLD = rf"{_ARTICLE}(?:\w{{1,64}}'s )?(?:strongholds?|towers?)"
_NOT_A_TOKEN = "".join(
    rf"(?<!\b{before} gem)"
    for before in (
        *COLOUR_WORDS,
        *(f"{verb}{count}" for verb in ("take", "return", "pay") for count in ("", " 1", " one")),
    )
)
"""In "red gem" and "take 1 gem red", the word "gem" starts no step."""

# These map each verb to the ways to say it. If two patterns match, the earlier one counts.
_VERBS = {
    "post": f"{_GETS}(?:trading )?post",
    "keep": "keeps?|kept|keeping",
    # Elsewhere the word is part of a card's face, as in "buy copy card (3 white, 2 red)".
    "copy": rf"cop(?:y|ies|ied|ying)(?: as)?(?=[ :]*+{_ARTICLE}{_COLOUR})|^ *+copy",
    "gem": rf"(?:{_GETS}(?:extra|free) )?gem{_NOT_A_TOKEN}(?=[ :]*+{_COLOUR})|^ *+gem",
    "free": rf"{_GETS}free(?<!for free)(?=[ :]*+(?!and |then )[\w#(])|^ *+free",
    "place": rf"(?:plac(?:es?|ed|ing)(?: {_STRONGHOLD})?|(?:puts?|builds?|built) {_STRONGHOLD})"
    r"(?: on(?:to)?)?|(?:stronghold|tower) on",
    "move": rf"mov(?:es?|ed|ing)(?: {_STRONGHOLD})?",
    "remove": rf"remov(?:es?|ed|ing)(?: {_STRONGHOLD})?(?: on)?",
    "decline": "declin(?:es?|ed|ing)(?: (?:the )?conquest)?|no conquest",
    "buy": r"conquer(?:s|ed|ing)?|conquest(?::? buys?)?",
}
VERBS = tuple(_VERBS)

# The patterns are compiled at their first use, so that `import splendor` stays instant.
_SAID = f"(?<![a-z])(?:({')|('.join(_VERBS.values())}))(?![a-z])"
_MOVE_AS_A_VERB = r"(?<!'s )mov\w+(?! *+(?:[:|]|$|#?[0-9]++(?!\W*+to\b|[-\s>,#\u2192]++[0-9])))"
_JOINED = r"\b(copy|gem)([wugrky])\b"
_SOURCE_OF_A_GEM = r"\b(?:from|by|for|with) (?:trading )?post ?[12]\b"
_GIVES_UP = r"\b(?:discard(?:s|ed|ing)?|box(?:es|ed|ing)?|giv(?:es?|ing) up|gave up)"
_ID = rf"[0-9]++(?! *+(?:[x\xd7] ?)?(?:{_COLOUR}|[wugrky]+\b|tokens?|gems|points?|pts?|vp))"
_GIVES_UP_IDS = rf"{_GIVES_UP}(?:[\s:#(]|cards?)*+({_ID}(?:(?:[\s,+&/#]|and|card)++{_ID})*)"
_GIVES_UP_FACES = (
    rf"{_GIVES_UP}(?= (?:\w+ ){{1,4}}cards?\b| (?:[a-z]+ ){{0,3}}[a-z]+ ?\([0-9] ?[a-z])"
)


@cache
def any_verb() -> re.Pattern[str]:
    """Returns `spelling.VERB` with these verbs added. "Move 3:" and "Ann's move" hold no verb."""
    guarded = _VERBS | {"move": f"(?={_MOVE_AS_A_VERB}){_VERBS['move']}"}
    return verb_pattern(*guarded.values())


def marked(text: str) -> str:
    """Returns folded text with the words of the expansions in their plain form, in capitals."""
    text = re.sub(_JOINED, r"\1 \2", " ".join(text.split()))
    text = re.sub(_SOURCE_OF_A_GEM, " ", text)
    text = re.sub(_GIVES_UP_IDS, lambda ids: f" DISCARD {re.sub('[^0-9]', ' ', ids[1])} ", text)
    text = re.sub(_GIVES_UP_FACES, " DISCARD ", text)
    text = re.sub(r"\bgold cards?\b", " GOLDCARD ", text)
    return re.sub(_SAID, lambda said: f" {VERBS[(said.lastindex or 0) - 1].upper()} ", text)
