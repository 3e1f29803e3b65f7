"""Refuses text that the importer would skip, if it might be a move or a rule.

These checks never decide what a move or a rule is. They can only refuse a record, with the cause.
"""

import re
from collections.abc import Sequence

from splendor.records.text import refusal
from splendor.rules.notation import words_in
from splendor.rules.spelling import LONGEST_MOVE, VERB, VERBS, fold, is_colour, plain_words
from splendor.rules.variant import Rules

SIGNATURE = "--"
"""By a convention of mail, whatever follows this line is a signature."""

Lines = Sequence[tuple[int, str]]
"""Holds the number and the text of each line."""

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


def holds_an_expansions_move(text: str) -> bool:
    """Says whether this line begins like a step that only a game with expansions has."""
    words = words_in(fold(text)[:LONGEST_MOVE], has_expansions=True)
    for verb, after in zip(words[:3], [*words[1:], ""]):
        if verb == "DECLINE" or (verb.isupper() and (after.isdigit() or _is_tokens(after or "?"))):
            return True
    return False


def names_only_tokens(text: str) -> bool:
    """Says whether this could be a take without its verb, as "red red" or "2 red" could."""
    words = plain_words(fold(text)[:LONGEST_MOVE])
    gems = [word for word in words if not word.isdigit()]
    return len(words) > 1 and bool(gems) and all(map(_is_tokens, gems))


def _is_tokens(word: str) -> bool:
    return is_colour(word) or (len(word) <= 3 and set(word) <= set("wugrky") and word != "guy")


def check_comment(line: int, text: str) -> None:
    if re.match(r"#[0-9]+[ |]", text) and holds_a_move(text):
        raise refusal("records.comment_or_turn", line, text=text)


def is_a_turn_above_the_headers(text: str) -> bool:
    """Refuses a move that has no number, because above the headers it could be a title."""
    is_a_turn = holds_a_move(text)
    if is_a_turn and not re.match(r"(?i)(?:turn |round )?[0-9]", text):
        raise refusal("records.may_be_a_turn", text=text)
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
            raise refusal("records.may_be_a_rule", number, text=text, header=wanted)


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
                raise refusal("records.may_name_starter", number, text=text)


def check_closing(lines: Lines, names: Sequence[str]) -> None:
    """Refuses text below an unfinished game, except an English greeting, a name or signature.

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
            raise refusal("records.may_be_a_move", number, text=text)
        is_greeted = True
