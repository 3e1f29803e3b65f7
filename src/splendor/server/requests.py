"""The JSON that the server accepts. The page's copy is `web/src/api/types.ts`."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from splendor.rules.variant import GOALS, SOLO_LEVELS, STANDARD_TARGET, TAKES
from splendor.rules.words import listed


class _Request(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")  # A slip must not change the game.


class MySeat(_Request):
    kind: Literal["me"]
    name: str


class FriendSeat(_Request):
    kind: Literal["friend"]


class BotSeat(_Request):
    kind: Literal["bot"]
    bot: str


class NewTable(_Request):
    seats: list[Annotated[MySeat | FriendSeat | BotSeat, Field(discriminator="kind")]]
    first: int | Literal["random"] = Field(0, description="A place in `seats`.")
    solo: str | None = Field(None, description=listed(SOLO_LEVELS, "or"))
    goal: str | None = Field(None, description=listed(GOALS, "or"))
    target: int = STANDARD_TARGET
    takes: str = Field("three", description=listed(TAKES, "or"))
    seed: int | None = Field(None, description="Only where one person plays.")
    winnable: bool = Field(False, description="In solo, a deal that is proven winnable.")


class PlayDaily(_Request):
    level: str = Field(description=listed(SOLO_LEVELS, "or"))
    day: str = Field(description="The player's own date, like 2027-01-31.")


class Retry(_Request):
    turn: int = Field(1, description="The moves before this turn are played again.")


class AskHint(_Request):
    version: int


class AdvanceReview(_Request):
    known: int = Field(0, ge=0, description="How many decisions the caller has already.")


class TryMove(_Request):
    at: int = Field(description="How many steps were played before the moment.")
    move: str


class Sit(_Request):
    name: str


class Play(_Request):
    move: str
    version: int


class Undo(_Request):
    version: int


class Resign(_Request):
    seat: int


class HandOver(_Request):
    bot: str


class Claim(_Request):
    key: str
