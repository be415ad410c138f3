"""The kernel against the machine's peak, and the genetic search against its peers."""

from collections.abc import Callable
from statistics import geometric_mean

import problems
import search_jax
import search_numba
import search_numpy
from problems import CHILDREN, TABLES, UNITS, Problem
from timing import fastest, heading, rbfnet, row, typical

PEERS = {"NumPy": search_numpy, "Numba": search_numba, "JAX": search_jax}


def scoring() -> None:
    peak = rbfnet("peak")
    flops = peak.value / peak.seconds
    title = f"Scoring, in billions of Gaussians a second; the FMA peak is {flops / 1e9:.0f} GFLOP/s in f32"
    heading(title, ["rows × inputs", "rbfnet", "% of peak", *PEERS, "rbfnet, f64 with gradient"])
    for rows, inputs in TABLES:
        problem = problems.synthetic(rows, inputs)
        ours, billions = rbfnet("score", problem), CHILDREN * UNITS * rows / 1e9
        speeds = []
        for name, module in PEERS.items():
            peer = module.Peer(problem)
            theirs = fastest(lambda _: float(peer.score(problem.networks).sum()))  # noqa: B023
            assert abs(theirs.value / ours.value - 1) < 1e-3, f"{name} disagrees on the scores"
            speeds.append(billions / theirs.seconds)
        speed, gradient = billions / ours.seconds, billions / CHILDREN / rbfnet("gradient", problem).seconds
        row([f"{rows}×{inputs}", speed, 1e11 * speed * (2 * inputs + 20) / flops, *speeds, gradient])


def _search(data: str, make: Callable[[int, int], Problem]) -> None:
    columns = ["rows × inputs", "rbfnet", *PEERS, "lead", "lead, scores finished", "final error over the peers'"]
    heading(f"A whole search on {data}, in milliseconds", columns)
    leads = []
    for rows, inputs in TABLES:
        problem = make(rows, inputs)
        ours, in_full = rbfnet("search", problem), rbfnet("search-in-full", problem)
        theirs = [typical(module.Peer(problem).search) for module in PEERS.values()]
        best = min(peer.seconds for peer in theirs)
        leads.append((best / ours.seconds, best / in_full.seconds))
        times = [f"{1e3 * run.seconds:.0f}" for run in (ours, *theirs)]
        row([f"{rows}×{inputs}", *times, *leads[-1], ours.value / geometric_mean(peer.value for peer in theirs)])
    row(["geometric mean", *[""] * 4, *map(geometric_mean, zip(*leads, strict=True)), ""])


def search() -> None:
    _search("the paper's tables", problems.real)


def search_synthetic() -> None:
    _search("standard normal inputs", problems.synthetic)


def scaling() -> None:
    def gain(work: str, problem: Problem | None = None) -> float:
        return rbfnet(work, problem, threads=1).seconds / rbfnet(work, problem, threads=2).seconds

    title = f"Two threads' speed over one's; the FMA peak gains {2 * gain('peak'):.2f}"
    heading(title, ["rows × inputs", "scoring", "whole search"])
    for rows, inputs in TABLES:
        problem = problems.real(rows, inputs)
        row([f"{rows}×{inputs}", gain("score", problem), gain("search", problem)])
