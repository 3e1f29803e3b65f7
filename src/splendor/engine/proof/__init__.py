"""Proves that a seat can force a win, by an AND/OR search. Start with `prover.py`."""
