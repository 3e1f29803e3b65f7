"""Reasons not to skip a line of typed text.

Nothing here decides a move or a rule. These checks can only refuse a record, with the cause.
"""

import re
from collections.abc import Sequence

from splendor.rules.errors import RecordError
from splendor.rules.spelling import LONGEST_MOVE, VERB, VERBS, fold, is_colour, plain_words
from splendor.rules.variant import Rules
from splendor.rules.words import quoted

SIGNATURE = "--"
"""By a convention of mail, whatever follows this line is a signature."""

Lines = Sequence[tuple[int, str]]
"""Each line's number and text."""

_ADVICE = "or put # before this line to make it a comment"
_NUMBER = r"(?<![\w#/.:-])([0-9]{1,2}|twenty(?:[ -]one)?)(?![0-9]|[-:/.][0-9])"
_TARGETS = [
    # "We played to 21", "ends at 21", "the target was 21"
    re.compile(
        r"\b(?:(?:play\w*|game|race|first|went|going|splendor)(?: \w+)? (?:to|until|till)"
        rf"|(?:ends?|wins?) at|(?:target|goal) (?:is|was|of)|target)\W{{0,3}}{_NUMBER}"
    ),
    # "a 21-point game", "21 to win"
    re.compile(rf"{_NUMBER}[ -]?(?:points?|pts|vp|prestige|to win)\b"),
    # A header whose every word is one for a target: "Points to win: 21", not "Games to win: 2".
    re.compile(
        r"^(?:(?:target|goal|score|points?|prestige|victory|to|win|winning|end|game|limit|max"
        rf"|needed|house|rules?|variant|condition)[ -]?){{1,5}}: ?{_NUMBER}\W*$"
    ),
    # The usual other target, in whatever language: "Ziel: 21", but not "Table 21".
    re.compile(r"^(?!.*\b(?:game|table|board|room|round|week)\W+21\W?$).*[:( ](21)\W?$"),
]
_UP_TO_THREE = re.compile(r"(?:\btak\w{1,3}|:) up.to.(?:three|3)\b(?! players)")
_FIRST = r"(?:first|1st|start\w*|begins|began|opens|opened|leads|order)\b"
_OTHER_ROLES = r"\b(?:winner|won|loser|host|by|from|to(?=:)|author|annotator|second|last)\b"
"""A header that only names a later player is doubted, unless it has one of these words."""
_NAME = re.compile(r"[- ]*(?:[A-Z][a-z\xe0-\xff]++\.? ?){1,3}")
_ENGLISH = re.compile(
    r"\b(?:take care|get outlook|the|you|your|i|we|my|our|it|for|from|game|well|good|best"
    r"|thanks|cheers|regards|bye|gg|continued)\b"
)


def holds_a_move(text: str) -> bool:
    """Says whether a verb of the notation is followed by something to play."""
    plain = " ".join(fold(text[:LONGEST_MOVE]).split())
    for found in filter(lambda found: found["verb"], VERB.finditer(plain)):
        verb, *rest = plain_words(plain[found.start() : found.start() + 50])
        names_a_piece = any(word.isdigit() or word in ("deck", "level") for word in rest[:3])
        if (
            verb == "resign"
            or (verb == "pass" and (not rest or rest[0] in VERBS or "turn" in rest[:3]))
            or (verb in ("buy", "reserve", "noble") and names_a_piece)
            or any(map(_is_tokens, rest[:3]))
        ):
            return True
    return False


def _is_tokens(word: str) -> bool:
    return is_colour(word) or (len(word) <= 3 and set(word) <= set("wugrky") and word != "guy")


def check_comment(line: int, text: str) -> None:
    if re.match(r"#[0-9]+[ |]", text) and holds_a_move(text):
        reason = "could be a comment or a turn; write '# ' before a comment, '1.' before a turn"
        raise RecordError(f"{quoted(text)} {reason}", line)


def is_a_turn_above_the_headers(text: str) -> bool:
    """Without a number, such a line could as well be a title."""
    is_a_turn = holds_a_move(text)
    if is_a_turn and not re.match(r"(?i)(?:turn |round )?[0-9]", text):
        raise ValueError(f"{quoted(text)} may be a turn; give it its number, {_ADVICE}")
    return is_a_turn


def check_house_rules(lines: Lines, rules: Rules) -> None:
    """Refuses a title or remark that seems to state a rule which the headers lack."""
    for number, text in lines:
        plain, wanted = " ".join(fold(text).split()), None
        for found in (found for pattern in _TARGETS for found in pattern.finditer(plain)):
            target = int(found[1]) if found[1].isdigit() else 20 + found[1].endswith("one")
            wanted = wanted if target == rules.target else f"Target: {target}"
        if _UP_TO_THREE.search(plain) and rules.takes != "up-to-three":
            wanted = "Takes: up-to-three"
        if wanted:
            reason = f"{quoted(text)} sounds like a house rule; add '{wanted}', {_ADVICE}"
            raise RecordError(reason, number)


def check_starter(lines: Lines, names: Sequence[str]) -> None:
    """Refuses a title or remark that seems to say that a later player starts."""
    for seat, name in enumerate(names[1:], 2):
        who = rf"(?:{re.escape(' '.join(fold(name[:100]).split()) or '?')}|(?:player|p) ?{seat})"
        says_so = re.compile(
            rf"\b{_FIRST}[^:]*: ?(?:{who}(?!\w)|{seat}$)"
            rf"|^(?!.*{_OTHER_ROLES})[^:]*: ?{who}$"
            rf"|(?<!\w){who}:?(?: \w+){{0,2}} {_FIRST}"
            rf"|\b{_FIRST} (?:by|with|(?:\w+ ){{0,2}}(?:is|was)) {who}(?!\w)"
        )
        for number, text in lines if name != names[0] else ():
            if says_so.search(" ".join(fold(text[:LONGEST_MOVE]).split())):
                reason = "seems to say who starts; give that player the first 'Player:' line"
                raise RecordError(f"{quoted(text)} {reason}, {_ADVICE}", number)


def check_closing(lines: Lines, names: Sequence[str]) -> None:
    """Below an unfinished game, only a greeting in English, a name or a signature is skipped.

    Any other line might be a turn, in shorthand or in another language.
    """
    players, is_greeted = [fold(name) for name in names if name], False
    for number, text in lines:
        if text == SIGNATURE:
            return
        plain = fold(text)
        words = plain_words(_ENGLISH.sub("", plain)[:LONGEST_MOVE])
        has_a_step = any(word.isdigit() or word in (*VERBS, "deck", "level") for word in words)
        gems = [*filter(_is_tokens, words)]
        is_by_a_player = any(plain.startswith((f"{name} ", f"{name}:")) for name in players)
        is_a_greeting = _ENGLISH.search(plain) and not gems and not is_by_a_player
        is_a_name = _NAME.fullmatch(text) and len(gems) < 2 and (is_greeted or " " in text)
        if plain not in players and (has_a_step or not (is_a_greeting or is_a_name)):
            reason = f"{quoted(text)} is no move that can be read, but may be meant as one"
            raise RecordError(f"{reason}; write it as in 'take WUG' or 'buy 47', {_ADVICE}", number)
        is_greeted = True
