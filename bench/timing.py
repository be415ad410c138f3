"""Timing rbfnet and its peers by the same rules, and printing the results."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median

import numpy as np

from problems import ROOT, Problem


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
        "units": problem.networks.shape[2],
        "networks": matrix(problem.networks),
        "reach": problem.reach.ravel().tolist(),
    }
    return send(work, arrays, threads)


def cores() -> int:
    return len(os.sched_getaffinity(0))


def send(work: str, data: object, threads: int = 0) -> Timing:
    program = [str(ROOT / "target/release/rbfnet-bench"), f"--threads={threads or cores()}", *work.split()]
    result = json.loads(subprocess.check_output(program, input=json.dumps(data), text=True))
    return Timing(result["seconds"], result["value"])


def command(folder: Path, arguments: str, _: int = 0) -> float:
    """Runs `rbfnet` itself."""
    subprocess.run([ROOT / "target/release/rbfnet", *arguments.split()], cwd=folder, check=True, capture_output=True)
    return 0


def peak_megabytes(folder: Path, arguments: str) -> float:
    """A command's peak memory. It is polled, as the count kept for a child includes its parent's pages."""
    peak, program = 0, [str(ROOT / "target/release/rbfnet"), *arguments.split()]
    with subprocess.Popen(program, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text().splitlines()
            peak = max([peak, *(int(line.split()[1]) for line in status if line.startswith("VmHWM"))])
            time.sleep(0.001)
    return peak * 1024 / 1e6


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
