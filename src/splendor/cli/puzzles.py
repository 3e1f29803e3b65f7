import json
import sys
from collections.abc import Generator
from contextlib import closing
from functools import partial
from itertools import count, islice
from typing import TYPE_CHECKING, Annotated

import typer

from splendor import dumps
from splendor.cli.inputs import BadInput, Json
from splendor.cores import usable_cores

if TYPE_CHECKING:
    from splendor.analysis.puzzles.collection import Puzzle


def puzzles(
    as_json: Json = False,
    mine: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Find N new puzzles; print JSON lines."),
    ] = None,
    turns: Annotated[int | None, typer.Option(min=1, max=5, help="Only wins in N turns.")] = None,
    solo: Annotated[
        bool | None,
        typer.Option("--solo/--two-players", help="Only solo puzzles, or only the others."),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="With --mine: the first deal.")] = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="With --mine: the cores to use.")] = None,
) -> None:
    """List the puzzles, or mine more."""
    import msgspec

    from splendor.analysis.puzzles.collection import shipped

    if mine:
        with closing(_mined(turns or 2, bool(solo), seed or 0, jobs or usable_cores())) as found:
            for number, puzzle in enumerate(islice(found, mine), 1):
                print(msgspec.json.encode(puzzle).decode(), flush=True)
                if sys.stderr.isatty():
                    print(f"{number} of {mine}", end="\r", file=sys.stderr)
        return
    if seed is not None or jobs:
        raise BadInput("--seed and --jobs are for mining; add --mine with a number of puzzles")
    listed = [
        puzzle
        for puzzle in shipped().values()
        if turns in (None, puzzle.turns) and solo in (None, bool(puzzle.solo))
    ]
    if as_json:
        print(json.dumps({"puzzles": list(map(_as_json, listed))}))
        return
    for puzzle in listed:
        kind, themes = "solo" if puzzle.solo else "two players", ", ".join(puzzle.themes)
        line = f"{puzzle.id}  win in {puzzle.turns}  {kind:11}  {puzzle.difficulty:4}  {themes}"
        print(line.rstrip())


def _mined(turns: int, solo: bool, seed: int, jobs: int) -> "Generator[Puzzle, None, None]":
    from splendor.analysis.puzzles.mining import mine
    from splendor.arena.pool import Pool

    with closing(Pool(jobs)) as pool:
        yield from filter(None, pool.run_all(partial(mine, turns=turns, solo=solo), count(seed)))


def _as_json(puzzle: "Puzzle") -> dict[str, object]:
    return {
        "id": puzzle.id,
        "record": dumps(puzzle.game()),
        "turns": puzzle.turns,
        "solutions": puzzle.solutions,
        "themes": puzzle.themes,
        "difficulty": puzzle.difficulty,
    }
