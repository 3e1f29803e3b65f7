"""Plots a run's strength over time."""

from itertools import accumulate

from matplotlib.figure import Figure

from splendor.files import replacing
from splendor.train.checkpoint import Checkpoint


def plot_strength(checkpoint: Checkpoint) -> None:
    """Saves the Elo at each gate as `strength.svg` in the run's folder."""
    history = checkpoint.history
    # Runs of earlier releases did not record the processor's time.
    hours = accumulate((past.core_seconds or past.seconds) / 3600 for past in history)
    gates = [(hour, past) for hour, past in zip(hours, history) if past.elo is not None]
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for promoted, style, label in ((True, "o-", "passed its gate"), (False, "x", "failed")):
        points = [(hour, past.elo or 0) for hour, past in gates if past.promoted == promoted]
        axes.plot([x for x, _ in points], [y for _, y in points], style, label=label)
    axes.set(xlabel="Core-hours of training", ylabel="Elo above the start")
    axes.set_title(f"The {checkpoint.network} network")
    axes.grid(alpha=0.3)
    axes.legend()
    with replacing(checkpoint.folder / "strength.svg") as file:
        figure.savefig(file, format="svg")
