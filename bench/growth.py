"""The singular-region paper's methods: the gradient against the peak, BFGS, and newrb."""

import time
from collections.abc import Callable
from statistics import median

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import OptimizeResult, minimize

import problems
from problems import Problem
from timing import heading, rbfnet, row

Doubles = NDArray[np.float64]
Objective = Callable[[Doubles], tuple[float, Doubles]]

jax.config.update("jax_enable_x64", True)
STARTS, REFERENCE_ITERATIONS, PATIENCE = 3, 300, 4


def gradient() -> None:
    peak = rbfnet("peak")
    flops = peak.value / peak.seconds / 2
    heading(
        f"Value with gradient in f64, whose FMA peak is {flops / 1e9:.0f} GFLOP/s",
        ["rows × inputs", "units", "ms", "% of peak"],
    )
    for rows, inputs, units in [(5288, 18, 50), (5288, 18, 10), (2000, 2, 50), (50_000, 40, 100)]:
        seconds = rbfnet("gradient", problems.at_rows(*problems.wavy(rows, inputs), units, 0)).seconds
        row([f"{rows}×{inputs}", str(units), 1e3 * seconds, 100 * rows * units * (4 * inputs + 30) / seconds / flops])


def _numpy(x: Doubles, y: Doubles) -> Objective:
    """One matrix product forward and one back, on rows that carry their squared norm and a 1."""
    rows = np.vstack([x.T, (x * x).sum(1), np.ones(len(x))])

    def objective(point: Doubles) -> tuple[float, Doubles]:
        network = point[:-1].reshape(len(rows), -1)
        centres, widths, weights = network[:-2], network[-2], network[-1]
        gamma, norms = widths**-2, (centres * centres).sum(0)
        h = (np.vstack([2 * centres, -np.ones_like(norms), -norms]) * gamma).T @ rows
        np.exp(np.maximum(h, -130, out=h), out=h)
        residuals = weights @ h + point[-1] - y
        sums = (rows * residuals) @ h.T
        moments, squares, total = sums[:-2], sums[-2], sums[-1]
        spread = squares - 2 * (centres * moments).sum(0) + norms * total
        slopes = np.vstack(
            [4 * gamma * weights * (moments - centres * total), 4 * gamma * weights * spread / widths, 2 * total]
        )
        return float(residuals @ residuals), np.append(slopes, 2 * residuals.sum())

    return objective


def _jax(x: Doubles, y: Doubles) -> Objective:
    @jax.jit
    @jax.value_and_grad
    def error(point: jax.Array) -> jax.Array:
        network = point[:-1].reshape(x.shape[1] + 2, -1)
        centres, widths, weights = network[:-2], network[-2], network[-1]
        squared = (x * x).sum(1)[:, None] - 2 * x @ centres + (centres * centres).sum(0)
        return jnp.sum((jnp.exp(-squared / widths**2) @ weights + point[-1] - y) ** 2)

    def objective(point: Doubles) -> tuple[float, Doubles]:
        value, slopes = error(point)
        return float(value), np.asarray(slopes)

    return objective


def _descend(objective: Objective, method: str, start: Doubles, target: float, iterations: int) -> tuple[float, float]:
    """The seconds to reach the target, which are infinite if it is not reached, and the last error."""

    def watch(intermediate_result: OptimizeResult) -> None:
        if intermediate_result.fun <= target:
            raise StopIteration

    objective(start)
    options = {"maxiter": iterations, "gtol": 0} | ({"ftol": 0, "maxfun": 10**9} if method == "L-BFGS-B" else {})
    began = time.perf_counter()
    error = minimize(objective, start, jac=True, method=method, callback=watch, options=options).fun
    return time.perf_counter() - began if error <= target else np.inf, error


def bfgs() -> None:
    peers = [(method, library) for method in ("L-BFGS-B", "BFGS") for library in ("NumPy", "JAX")]
    title = f"Milliseconds to the error that L-BFGS-B has after {REFERENCE_ITERATIONS} iterations, from the same start"
    heading(title, ["data", "units", "rbfnet", *(f"{method}, {library}" for method, library in peers), "lead"])
    for name, (x, y), units in [
        ("concrete, 1030×8", problems.table("concrete.csv", 1), 10),
        ("waves, 2000×2", problems.wavy(2000, 2), 30),
        ("waves, 5288×18", problems.wavy(5288, 18), 10),
        ("waves, 5288×18", problems.wavy(5288, 18), 50),
    ]:
        objectives = {"NumPy": _numpy(x.astype(float), y.astype(float)), "JAX": _jax(x.astype(float), y.astype(float))}
        runs = []
        for seed in range(STARTS):
            problem = problems.at_rows(x, y, units, seed)
            start = np.append(problem.networks[0].astype(float), 0)
            target = _descend(objectives["NumPy"], "L-BFGS-B", start, 0, REFERENCE_ITERATIONS)[1]
            most = PATIENCE * REFERENCE_ITERATIONS
            theirs = [_descend(objectives[library], method, start, target, most)[0] for method, library in peers]
            runs.append([rbfnet(f"descend {target}", problem).seconds, *theirs])
        ours, *theirs = (median(times) for times in zip(*runs, strict=True))
        row([name, str(units), *(f"{1e3 * seconds:.1f}" for seconds in (ours, *theirs)), min(theirs) / ours])


def _numpy_newrb(problem: Problem, units: int) -> float:
    x, y = problem.x.astype(float), problem.y.astype(float)
    design, residuals, used = np.ones((len(x), units + 1), order="F"), y - y.mean(), np.zeros(len(x), bool)
    for unit in range(1, units + 1):
        worst = np.where(used, -1, np.abs(residuals)).argmax()
        used[worst], design[:, unit] = True, np.exp(-((x - x[worst]) ** 2).sum(1))
        residuals = y - design[:, : unit + 1] @ np.linalg.lstsq(design[:, : unit + 1], y)[0]
    return float(residuals @ residuals)


def newrb() -> None:
    heading("newrb, in seconds", ["rows × inputs", "units", "rbfnet", "NumPy", "lead", "final error over NumPy's"])
    for rows, inputs, units in [(500, 8, 100), (2000, 2, 500), (5288, 18, 500)]:
        problem = problems.at_rows(*problems.wavy(rows, inputs), 1, 0)
        ours, began = rbfnet(f"fit newrb units={units} width={0.5**0.5}", problem), time.perf_counter()
        error, seconds = _numpy_newrb(problem, units), time.perf_counter() - began
        row([f"{rows}×{inputs}", str(units), ours.seconds, seconds, seconds / ours.seconds, ours.value / error])
