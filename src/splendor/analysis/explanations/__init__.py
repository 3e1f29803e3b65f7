"""Moves with reasons, for any number of players. All of it comes from one seat's view."""

from splendor.analysis.explanations.contrast import advice_for
from splendor.analysis.explanations.deeds import Advice, explain
from splendor.analysis.explanations.hints import advise, hint

__all__ = ["Advice", "advice_for", "advise", "explain", "hint"]
