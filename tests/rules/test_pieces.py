import hashlib

from splendor import CARDS, NOBLES
from splendor.rules.pieces import BASE_NOBLES


def test_the_cards_and_nobles_are_unchanged():
    """Records, deal codes and weights all depend on what each id means."""
    rows = [tuple(piece) for piece in (*CARDS.values(), *map(NOBLES.get, BASE_NOBLES))]
    assert (len(CARDS), list(NOBLES)) == (90, [*BASE_NOBLES, 11, 12])
    assert hashlib.sha256(repr(rows).encode()).hexdigest()[:16] == "b9ac1367d56ace57"
