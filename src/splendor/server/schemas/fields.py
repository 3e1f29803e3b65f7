"""Plain strings and dicts to Python, which the OpenAPI document describes exactly.

Nothing is checked here: the rules refuse a wrong value, with a better message.
"""

from collections.abc import Sequence
from typing import Annotated

from pydantic import WithJsonSchema

from splendor.rules.pieces import GOLD, LETTERS
from splendor.rules.variant import GOALS, SOLO_LEVELS, TAKES

GEM_LETTERS = LETTERS[:GOLD]


def _one_of(names: Sequence[str]) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "enum": list(names)})


def counts_by(keys: Sequence[str], *, required: bool = True, **bounds: int) -> WithJsonSchema:
    return WithJsonSchema(
        {
            "type": "object",
            "properties": {key: {"type": "integer", **bounds} for key in keys},
            "required": list(keys) if required else [],
            "additionalProperties": False,
        }
    )


SoloLevel = Annotated[str, _one_of(SOLO_LEVELS)]
Goal = Annotated[str, _one_of(GOALS)]
Takes = Annotated[str, _one_of(TAKES)]
Gem = Annotated[str, _one_of(GEM_LETTERS)]
GemCounts = Annotated[dict[str, int], counts_by(GEM_LETTERS)]
TokenCounts = Annotated[dict[str, int], counts_by(LETTERS)]
LevelCounts = Annotated[dict[str, int], counts_by(SOLO_LEVELS)]
