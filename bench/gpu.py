"""The GPU's kernels against JAX on the same card, and a study on the GPU against the same on every core."""

import subprocess
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

import jax

import problems
import search_jax
from problems import CHILDREN, UNITS
from timing import command, fastest, heading, rbfnet, row

SHAPES = [(256, 13), (512, 30), (3840, 8), (13824, 59)]
# Ten folds' populations, as a study keeps in flight.
POPULATIONS = 10


def _is_there() -> bool:
    try:
        return rbfnet("--gpu score", problems.synthetic(*SHAPES[0])).seconds > 0
    except subprocess.CalledProcessError:
        print("\nUnmeasured: this needs a GPU, and `make bench-gpu`.")
        return False


def scoring() -> None:
    if not _is_there():
        return
    title = (
        f"Billions of Gaussians a second, with genes sent and scores fetched; JAX is on: {jax.devices()[0].device_kind}"
    )
    heading(title, ["rows × inputs", "rbfnet", "JAX", "lead"])
    leads = []
    for rows, inputs in SHAPES:
        problem = problems.synthetic(rows, inputs)
        problem.networks = problem.networks.repeat(POPULATIONS, axis=0)
        ours, peer = rbfnet("--gpu score", problem), search_jax.Peer(problem)
        theirs = fastest(lambda _: float(peer.score(problem.networks).sum()))  # noqa: B023
        assert abs(theirs.value / ours.value - 1) < 1e-2, "JAX disagrees on the scores"
        billions = POPULATIONS * CHILDREN * UNITS * rows / 1e9
        leads.append(theirs.seconds / ours.seconds)
        row([f"{rows}×{inputs}", billions / ours.seconds, billions / theirs.seconds, leads[-1]])
    row(["geometric mean", "", "", geometric_mean(leads)])


def study() -> None:
    if not _is_there():
        return
    heading("Seconds for the genetic stage of `three-stage`, on the bundled sets", ["GPU", "every core", "lead"])
    changes = ["datasets=[bundled-classification,bundled-regression]", "methods.proposed.refine=none"]
    run = "run three-stage --only method=proposed --until train" + "".join(
        f" --set studies.three-stage.{c}" for c in changes
    )
    seconds = []
    with tempfile.TemporaryDirectory() as name:
        command(Path(name), "init")
        for device in ["gpu", "cpu"]:
            start = time.perf_counter()
            command(Path(name), f"{run} --device {device}")
            seconds.append(time.perf_counter() - start)
    row([*seconds, seconds[1] / seconds[0]])
