"""`splendor dataset` writes games to a Parquet file."""

import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Annotated, Any

import typer

from splendor.bots.ladder import weights_in
from splendor.bots.specs import MOST_SIMULATIONS, check_budget
from splendor.cli.inputs import BadInput, Jobs, as_bad_input
from splendor.cli.rule_options import RuleFlags, warn_of_unused, with_rule_flags
from splendor.extras import require_extra
from splendor.files import creating
from splendor.rules.words import counted

if TYPE_CHECKING:
    from splendor.dataset.rows import Rows

SIMULATIONS = 200


@with_rule_flags()
def dataset(
    out: Annotated[Path, typer.Argument(metavar="OUT.parquet", help="The file to write.")],
    records: Annotated[
        list[Path] | None, typer.Argument(help="Records, and folders of them such as a match's.")
    ] = None,
    self_play: Annotated[
        int | None,
        typer.Option(min=1, metavar="GAMES", help="Let the engine play this many games."),
    ] = None,
    players: Annotated[int | None, typer.Option(help="2 to 4. [default: 2]")] = None,
    *,
    flags: RuleFlags,
    simulations: Annotated[
        int | None, typer.Option(help=f"Simulations for each decision. [default: {SIMULATIONS}]")
    ] = None,
    values: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MOST_SIMULATIONS,
            metavar="SIMULATIONS",
            help="Add the engine's value of each decision, from a search of this size.",
        ),
    ] = None,
    weights: Annotated[
        str | None, typer.Option(metavar="FILE", help="Weights to play and to value with.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Seed of the first deal.")] = None,
    jobs: Jobs = 1,
) -> None:
    """Write games as a Parquet file, with a row for each decision."""
    if out.suffix.lower() != ".parquet" or out.is_dir():
        raise BadInput(f"the file to write comes first, and ends in .parquet; not {out}")
    if bool(records) == bool(self_play):
        raise BadInput("name records or their folders, or else give --self-play GAMES")
    if records and (flags or {players, simulations, seed} != {None}):
        raise BadInput("records have their own rules and moves; those options are for --self-play")
    if records and weights is not None and not values:
        raise BadInput("records have their own moves; --weights is for --self-play or --values")
    require_extra("data", "pyarrow")
    from splendor.dataset import rows

    with as_bad_input():
        if weights is not None:
            weights_in(weights)
        valuation = rows.Valuation(values, weights) if values else None
        if not self_play:
            found = [rows.Recorded(path, valuation) for path in rows.record_paths(records or [])]
            return _write(out, rows.recorded_rows, found, len(found), jobs)
        rules = flags.rules()
        rules.check_players(seats := (1 if rules.solo else 2) if players is None else players)
        warn_of_unused(rules)
        check_budget(None, simulations)
        first = SystemRandom().getrandbits(48) if seed is None else seed
        job = rows.SelfPlay(rules, seats, simulations or SIMULATIONS, weights, first, valuation)
        games = (job._replace(seed=first + n) for n in range(self_play))
        return _write(out, rows.played_rows, games, self_play, jobs)


def _write(
    out: Path, work: Callable[[Any], "Rows"], jobs: Iterable[Any], count: int, workers: int
) -> None:
    from concurrent.futures import BrokenExecutor

    from rich.console import Console
    from rich.progress import track

    from splendor.arena.pool import on_cores
    from splendor.dataset import parquet

    destination = parquet.Destination(out)
    errors, done = Console(stderr=True), 0

    def until_stopped(games: Iterable["Rows"]) -> Iterator["Rows"]:
        nonlocal done
        try:
            for rows in games:
                done += 1
                yield rows
        except (KeyboardInterrupt, BrokenExecutor) as error:
            if not done:
                raise KeyboardInterrupt from None
            print(f"{error} Stopped early; the games so far are kept.".strip(), file=sys.stderr)

    with on_cores(workers) as run_all:
        games, quiet = run_all(work, jobs), not errors.is_terminal
        games = track(games, "Games", count, console=errors, transient=True, disable=quiet)
        try:
            with creating(destination.spare) as file:
                decisions = parquet.write(file, until_stopped(games))
        except OSError as error:
            raise BadInput(f"cannot write {out}: {error.strerror}") from None
    saved = destination.move_in(is_whole=done == count)
    print(f"{counted(decisions, 'decision')} of {counted(done, 'game')} are in {saved}")
    if done < count:
        raise typer.Exit(130)
    if saved != out:
        raise BadInput(f"{out} was changed meanwhile or cannot be replaced, and stays as it is")
