"""Analyses positions, reviews games and solves solo deals with the engine.

The engine itself is loaded by the first call.
"""

from splendor.analysis.lines import Line
from splendor.analysis.position import analyse
from splendor.analysis.reviews.game_review import Review, review
from splendor.analysis.solving import solve, winnable_game

__all__ = ["Line", "Review", "analyse", "review", "solve", "winnable_game"]
