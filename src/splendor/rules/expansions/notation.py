"""Reads the moves of the expansions."""

import re

from splendor.rules.moves import ALL_KINDS, KINDS, Buy, Move, ReserveBlind
from splendor.rules.pieces import LETTERS, ORIENT_DECKS, tokens_of

_KINDS = {kind.verb: kind for kind in ALL_KINDS if kind not in KINDS}


def expansion_move(text: str) -> Move | None:
    """Returns the move if the text is the canonical spelling of one that only expansions have."""
    if found := re.fullmatch(r"buy ([0-9]+)(?: pay ([WUGRKY]+))? discard((?: [0-9]+)+)", text):
        tokens = tokens_of(map(LETTERS.index, found[2])) if found[2] else None
        return Buy(int(found[1]), tokens, tuple(map(int, found[3].split())))
    for deck in ORIENT_DECKS:
        if text == f"reserve {deck.name}":
            return ReserveBlind(deck.id)
    verb, *words = text.split(" ")
    kind = _KINDS.get(verb)
    if kind and re.fullmatch(
        re.sub("[0-9]+", "[0-9]+", kind.examples[0]).replace("R", "[WUGRK]"), text
    ):
        return kind(*(int(word) if word.isdigit() else LETTERS.index(word) for word in words))
    return None
