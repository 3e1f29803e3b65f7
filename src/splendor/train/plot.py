"""A run's strength over time, as a picture."""

from itertools import accumulate

from matplotlib.figure import Figure

from splendor.files import replacing
from splendor.train.checkpoint import Checkpoint


def plot_strength(checkpoint: Checkpoint) -> None:
    history = checkpoint.history
    minutes = accumulate(generation.seconds / 60 for generation in history)
    gates = [(minute, past) for minute, past in zip(minutes, history) if past.elo is not None]
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for promoted, style, label in ((True, "o-", "passed its gate"), (False, "x", "failed")):
        points = [(minute, past.elo or 0) for minute, past in gates if past.promoted == promoted]
        axes.plot([x for x, _ in points], [y for _, y in points], style, label=label)
    axes.set(xlabel="Minutes of training", ylabel="Elo above the start")
    axes.set_title(f"The {checkpoint.network} network")
    axes.grid(alpha=0.3)
    axes.legend()
    with replacing(checkpoint.folder / "strength.svg") as file:
        figure.savefig(file, format="svg")
