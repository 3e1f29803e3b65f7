import math
import sys
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from splendor.cli.inputs import BadInput, Ray, as_bad_input
from splendor.cores import usable_cores
from splendor.extras import require_extra
from splendor.train.recipe import RECIPES, Recipe


def train(
    folder: Annotated[Path, typer.Argument(help="Holds the run. Name it again to go on.")],
    network: Annotated[
        str, typer.Option(help="table (2 to 4 players), multiplayer (3 and 4) or solo.")
    ] = "table",
    generations: Annotated[int | None, typer.Option(min=1, help="[default: the recipe's]")] = None,
    scale: Annotated[float, typer.Option(min=0.01, max=100, help="Times the recipe's games.")] = 1,
    start: Annotated[Path | None, typer.Option(metavar="FILE", help="Weights to improve.")] = None,
    jobs: Annotated[int, typer.Option(min=0, max=1024, help="0 is one for each core.")] = 0,
    ray: Ray = None,
    seed: int = 0,
) -> None:
    """Train a network on its own games."""
    if network not in RECIPES:
        raise BadInput(f"there is no network {network!r}; choose from {', '.join(RECIPES)}")
    if math.isnan(scale):
        raise BadInput("--scale is a number from 0.01 to 100")
    require_extra("train", "torch", "pytorch_optimizer", "matplotlib")
    from splendor.train.checkpoint import DamagedExamples

    recipe = RECIPES[network].scaled(scale, generations, warm=start is not None)
    try:
        with ExitStack() as stack:
            _run(stack, folder, network, recipe, start, jobs or usable_cores(), ray, seed)
    except BrokenExecutor as error:
        sys.exit(f"{error} The same command goes on from the last whole generation.")
    except DamagedExamples as error:
        raise BadInput(str(error)) from None
    except OSError as error:
        raise BadInput(f"cannot keep the run in {folder}: {error.strerror}") from None


def _run(
    stack: ExitStack,
    folder: Path,
    network: str,
    recipe: Recipe,
    start: Path | None,
    jobs: int,
    ray: str | None,
    seed: int,
) -> None:
    import torch

    from splendor.arena import cluster, pool
    from splendor.engine.network.weights import load_weights
    from splendor.engine.precompile import warm_up
    from splendor.train import run
    from splendor.train.checkpoint import Checkpoint
    from splendor.train.plot import plot_strength

    with as_bad_input():
        if ray:
            cluster.connect(ray)
        weights = load_weights(start) if start else None
        checkpoint = Checkpoint(folder, network)
        stack.enter_context(checkpoint.held())
        checkpoint.weights("best")  # A damaged file is refused now, and not after hours of play.
        if checkpoint.weights("latest") is None and weights is not None:
            checkpoint.keep_weights("best", weights)
            checkpoint.keep_weights("latest", weights)
    print(f"Training in {folder}. Ctrl-C stops; the same command goes on.", file=sys.stderr)
    torch.set_num_threads(1)  # The batches are small, and on a busy machine threads only spin.
    warm_up()
    mapper: run.Mapper = cluster.run_all if ray else map
    if jobs > 1 and not ray:
        mapper = stack.enter_context(closing(pool.Pool(jobs))).run_all
    for generation in run.train(recipe, checkpoint, mapper, seed):
        line = (
            f"{len(checkpoint.history)}/{recipe.generations}  {generation.seconds:.0f} s  "
            f"policy {generation.policy_loss:.3f}  value {generation.value_loss:.4f}"
        )
        if generation.gate_score is not None:
            verdict = "passed" if generation.promoted else "failed"
            line += f"  gate {generation.gate_score:.1%} ({verdict})  Elo {generation.elo:+.0f}"
            plot_strength(checkpoint)
        print(line, file=sys.stderr)
    best = folder / "best.npz"
    print(f"The best weights are in {best}" if best.exists() else "No weights passed a gate.")
