"""Explains moves to a player, for hints, the analysis board, reviews and exercises.

`explainer.py` chooses the reason. It draws on `differences.py` and `standings.py`, which compare
two lines, and on `effects.py` and `expansion_effects.py`, which look at one move alone.
`descriptions.py` words the move itself, and `voice.py` names the players and the cards. The English
is in `messages/en/reason.po`. Only `hint` needs the engine, and nothing sees a hidden card.
"""

from splendor.analysis.explanations.explainer import Explainer, Explanation
from splendor.analysis.position import analyse
from splendor.rules.state import View

__all__ = ["Advice", "Explainer", "Explanation", "hint"]

Advice = Explanation

HINT_SIMULATIONS = 18_000


def hint(view: View, ids: bool = False) -> Explanation:
    """Searches a position with the engine, and explains its best move to the mover."""
    lines = analyse(view, simulations=HINT_SIMULATIONS, lines=4)
    return Explainer(view, ids=ids).explain(*lines[:2])
