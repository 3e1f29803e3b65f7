import hashlib

from splendor import CARDS, NOBLES


def test_the_cards_and_nobles_are_unchanged():
    """Records, deal codes and weights all depend on what each id means."""
    rows = [tuple(piece) for piece in (*CARDS.values(), *NOBLES.values())]
    assert (len(CARDS), len(NOBLES)) == (90, 10)
    assert hashlib.sha256(repr(rows).encode()).hexdigest()[:16] == "b9ac1367d56ace57"
