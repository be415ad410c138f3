"""Timing rbfnet and its peers by the same rules, and printing the results."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import fmean, median

import numpy as np

from problems import ROOT, UNITS, Problem


@dataclass
class Timing:
    seconds: float
    value: float


def rbfnet(work: str, problem: Problem | None = None, threads: int = 0) -> Timing:
    """Times a piece of work in `rbfnet-bench`, by default on the cores that this process may use."""

    def matrix(array: np.ndarray) -> dict[str, object]:
        return {"v": 1, "dim": [len(array), array[0].size], "data": array.ravel().tolist()}

    arrays = problem and {
        "x": matrix(problem.x),
        "y": matrix(problem.y),
        "units": UNITS,
        "networks": matrix(problem.networks),
        "reach": problem.reach.ravel().tolist(),
    }
    command = [
        str(ROOT / "target/release/rbfnet-bench"),
        f"--threads={threads or len(os.sched_getaffinity(0))}",
        *work.split(),
    ]
    result = json.loads(subprocess.check_output(command, input=json.dumps(arrays), text=True))
    return Timing(result["seconds"], result["value"])


def _runs(work: Callable[[int], float]) -> list[Timing]:
    """Up to five runs, or as many as begin within three seconds. A first short run only warms up."""
    runs: list[Timing] = []
    while len(runs) < 6 and sum(run.seconds for run in runs[1:]) < 3 and not (runs and runs[0].seconds > 10):
        start = time.perf_counter()
        value = work(len(runs))
        runs.append(Timing(time.perf_counter() - start, value))
    return runs[1:] or runs


def fastest(work: Callable[[int], float]) -> Timing:
    """For work that is the same every time."""
    return min(_runs(work), key=lambda run: run.seconds)


def typical(work: Callable[[int], float]) -> Timing:
    """The median time and the mean value, for work that depends on its seed."""
    runs = _runs(work)
    return Timing(median(run.seconds for run in runs), fmean(run.value for run in runs))


def heading(title: str, columns: list[str]) -> None:
    print(f"\n### {title}\n")
    row(columns)
    row(["---"] + ["---:"] * (len(columns) - 1))


def row(cells: Iterable[str | float]) -> None:
    print("|", " | ".join(cell if isinstance(cell, str) else f"{cell:.3g}" for cell in cells), "|", flush=True)
