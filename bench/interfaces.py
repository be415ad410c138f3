"""Whole commands, as users run them."""

import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.metrics.pairwise import rbf_kernel

from problems import UNITS
from timing import command, fastest, heading, row


def _peer_fit(folder: Path, seed: int) -> float:
    table = pd.read_csv(folder / "data.csv")
    y, x = table.pop("y").to_numpy(), table.to_numpy()
    mean, sd = x.mean(0), x.std(0)
    x = (x - mean) / sd
    clusters = KMeans(UNITS, init="random", n_init=1, tol=1e-6 * x.shape[1], random_state=seed).fit(x)
    gamma = 0.5 / (UNITS * clusters.inertia_ / len(x))
    weights = np.linalg.lstsq(rbf_kernel(x, clusters.cluster_centers_, gamma), y)[0]
    np.savez(folder / "model.npz", mean=mean, sd=sd, centres=clusters.cluster_centers_, gamma=gamma, weights=weights)
    return 0


def _peer_predict(folder: Path, _: int) -> float:
    model, x = np.load(folder / "model.npz"), pd.read_csv(folder / "data.csv").drop(columns="y").to_numpy()
    activations = rbf_kernel((x - model["mean"]) / model["sd"], model["centres"], float(model["gamma"]))
    pd.DataFrame({"prediction": activations @ model["weights"]}).to_csv(folder / "out.csv", index=False)
    return 0


def command_line() -> None:
    title = "`rbf-kmeans` from a CSV file, in milliseconds; the peer's time leaves out starting Python"
    heading(title, ["command", "rows × inputs", "rbfnet", "pandas and scikit-learn", "lead"])
    for rows, inputs in [(1000, 10), (20_000, 50), (200_000, 20)]:
        rng = np.random.default_rng(0)
        x = rng.normal(size=(rows, inputs)) + 2 * rng.normal(size=(25, inputs))[rng.integers(25, size=rows)]
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            table = pd.DataFrame(x).add_prefix("x").assign(y=np.sin(x[:, 0]))
            table.to_csv(folder / "data.csv", index=False, float_format="%.6g")
            for arguments, peer in [
                ("fit data.csv --target y --method rbf-kmeans -o model", _peer_fit),
                ("predict model data.csv -o out.csv", _peer_predict),
            ]:
                ours, theirs = fastest(partial(command, folder, arguments)), fastest(partial(peer, folder))
                times = [f"{1e3 * run.seconds:.1f}" for run in (ours, theirs)]
                row([arguments.split()[0], f"{rows}×{inputs}", *times, theirs.seconds / ours.seconds])


def pipeline() -> None:
    heading("The quick profile, in seconds", ["from an empty cache", "again"])
    with tempfile.TemporaryDirectory() as name:
        command(Path(name), "init")
        run, start = partial(command, Path(name), "run --profile quick"), time.perf_counter()
        run()
        row([time.perf_counter() - start, fastest(run).seconds])
