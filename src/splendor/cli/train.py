"""`splendor train` trains a network by self-play."""

import math
import sys
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from splendor.cli.inputs import BadInput, Ray, as_bad_input
from splendor.extras import require_extra
from splendor.rules.variant import Rules
from splendor.train.recipe import RECIPES

if TYPE_CHECKING:
    from splendor.train.checkpoint import Generation


def train(
    folder: Annotated[
        Path, typer.Argument(help="The folder of the run. Name it again to continue.")
    ],
    network: Annotated[
        str | None,
        typer.Option(help="table (2 to 4 players; the default), multiplayer (3 and 4) or solo."),
    ] = None,
    expansions: Annotated[
        str, typer.Option(metavar="NAME,...", help="Train for games with any of these expansions.")
    ] = "",
    generations: Annotated[int | None, typer.Option(min=1, help="[default: the recipe's]")] = None,
    scale: Annotated[
        float, typer.Option(min=0.01, max=100, help="Multiplies the recipe's games.")
    ] = 1,
    start: Annotated[Path | None, typer.Option(metavar="FILE", help="Weights to improve.")] = None,
    jobs: Annotated[
        int, typer.Option(min=0, max=1024, help="Processes; 0 is one for each core.")
    ] = 0,
    ray: Ray = None,
    seed: int = 0,
) -> None:
    """Train a network on its own games."""
    with as_bad_input():
        rules = Rules.from_json({"expansions": expansions})
    network = network or ("expansions" if rules.expansions else "table")
    if network not in RECIPES:
        raise BadInput(f"there is no network {network!r}; choose from {', '.join(RECIPES)}")
    if rules.expansions and not RECIPES[network].expansions:
        raise BadInput("the expansions have a network of their own, so leave out --network")
    if math.isnan(scale):
        raise BadInput("--scale is a number from 0.01 to 100")
    require_extra("train", "torch", "pytorch_optimizer", "matplotlib")
    from splendor.arena import cluster, pool
    from splendor.bots.ladder import warm_up, weights_in
    from splendor.train import run
    from splendor.train.checkpoint import Checkpoint

    recipe = RECIPES[network].scaled(scale, generations, warm=start is not None)
    recipe = recipe._replace(expansions=rules.expansions or recipe.expansions)
    try:
        with ExitStack() as stack, as_bad_input():
            if ray:
                cluster.connect(ray)
            weights = weights_in(start) if start else None
            checkpoint = Checkpoint(folder, network)
            stack.enter_context(checkpoint.held())
            checkpoint.start_from(weights)
            print(f"Training in {folder}. Ctrl-C stops; the same command goes on.", file=sys.stderr)
            warm_up(rules=Rules(expansions=recipe.expansions))
            run_all = cluster.run_all if ray else stack.enter_context(pool.on_cores(jobs))
            for generation in run.train(recipe, checkpoint, run_all, seed):
                count = f"{len(checkpoint.history)}/{recipe.generations}"
                print(f"{count}  {_progress(generation)}", file=sys.stderr)
    except BrokenExecutor as error:
        sys.exit(f"{error} The same command goes on from the last whole generation.")
    except OSError as error:
        raise BadInput(f"cannot keep the run in {folder}: {error.strerror}") from None
    best = folder / "best.npz"
    print(f"The best weights are in {best}" if best.exists() else "No weights passed a gate.")


def _progress(generation: "Generation") -> str:
    line = f"{generation.games} games in {generation.seconds:.0f} s"
    line += f"  policy {generation.policy_loss:.3f}  value {generation.value_loss:.4f}"
    if generation.gate_score is not None:
        verdict = "passed" if generation.promoted else "failed"
        line += f"  gate {generation.gate_score:.1%} ± {generation.gate_margin:.1%} ({verdict})"
        line += f"  Elo {generation.elo:+.0f}"
    return line
