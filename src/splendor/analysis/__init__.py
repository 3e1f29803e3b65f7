"""The engine from Python: the best moves of a position, a game's review, and solo's solver.

The engine itself is loaded by the first call.
"""

from splendor.analysis.lines import Line
from splendor.analysis.position import analyse
from splendor.analysis.reviews.game_review import Review, review
from splendor.analysis.solving import solve, winnable_game

__all__ = ["Line", "Review", "analyse", "review", "solve", "winnable_game"]
