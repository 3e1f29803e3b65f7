"""The JSON that the server accepts."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from splendor.rules.variant import STANDARD_TARGET
from splendor.server.schemas.fields import Goal, SoloLevel, Takes


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")  # A slip must not change the game.


class MySeat(Strict):
    kind: Literal["me"]
    name: str


class FriendSeat(Strict):
    kind: Literal["friend"]


class BotSeat(Strict):
    kind: Literal["bot"]
    bot: str


class Clock(Strict):
    """Either `seconds` for each player's whole game, or `days` for each turn."""

    seconds: float | None = Field(None, ge=5, le=36_000)
    increment: float = Field(0, ge=0, le=3_600, description="Seconds added after each turn.")
    days: int | None = Field(None, ge=1, le=30)


class NewTable(Strict):
    seats: list[Annotated[MySeat | FriendSeat | BotSeat, Field(discriminator="kind")]]
    first: int | Literal["random"] = Field(
        0, description="A place in `seats`; their order is turned so that it starts."
    )
    solo: SoloLevel | None = None
    goal: Goal | None = None
    target: int = STANDARD_TARGET
    takes: Takes = "three"
    extra_nobles: bool = Field(False, description="Nobles 11 and 12 join the draw. Not in solo.")
    seed: int | None = Field(None, description="Only where one person plays.")
    winnable: bool = Field(False, description="In solo, a deal that is proven winnable.")
    clock: Clock | None = None
    rated: bool = Field(False, description="With no `clock`, it has three days for each turn.")
    listed: bool = Field(False, description="The lobby shows it while a seat is open.")


class PlayDaily(Strict):
    level: SoloLevel
    day: str = Field(description="The player's own date, like 2027-01-31.")


class Retry(Strict):
    turn: int = Field(1, description="The moves before this turn are played again.")


class AskHint(Strict):
    version: int


class AdvanceReview(Strict):
    known: int = Field(0, ge=0, description="How many decisions the caller has already.")
    afresh: bool = Field(False, description="Replace what an earlier release has stored.")


class TryMove(Strict):
    at: int = Field(description="How many steps were played before the moment.")
    move: str


class SolvePuzzle(Strict):
    moves: list[str] = Field(max_length=20, description="The solver's steps, from the start.")
    give_up: bool = False


class AnswerExercise(Strict):
    move: str | None = Field(description="Null gives up.")


class Sit(Strict):
    name: str


class Play(Strict):
    move: str
    version: int


class Undo(Strict):
    version: int


class Resign(Strict):
    seat: int


class HandOver(Strict):
    bot: str


class Claim(Strict):
    key: str
