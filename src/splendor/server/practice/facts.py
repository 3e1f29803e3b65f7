"""What the first event of a table stores about practice. Scores are counted from these."""

from msgspec import Struct

from splendor.analysis.reviews.decision import Mark


class PlayedOn(Struct, frozen=True):
    """The table was opened at a position of the analysis board."""

    position: str
    """This is the same for all tables that start from one position in one seat."""
    seat: int
    bot: str
    shuffle: int | None
    """If the unseen cards were reshuffled, this is the seed."""


class Drilled(Struct, frozen=True):
    """The table holds the moves of a finished drill."""

    seed: int
    accuracy: float
    marks: tuple[Mark, ...]
