"""`View` is defined beside `State`, since each makes the other."""

from splendor.rules.state import View

__all__ = ["View"]
