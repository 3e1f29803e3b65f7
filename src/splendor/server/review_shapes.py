"""The JSON of a review. The page's copy is `web/src/review/types.ts`."""

from typing_extensions import TypedDict

from splendor.review.report import Decision, Mark, SeatReport


class Review(TypedDict):
    """`decisions` follow the `first` steps of the log. `seats` come once all are reviewed."""

    first: int
    decisions: list[Decision]
    seats: list[SeatReport] | None


class Attempt(TypedDict):
    accepted: bool
    mark: Mark
    loss: float
